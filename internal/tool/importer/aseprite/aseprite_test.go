package aseprite_test

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/internal/testkit/testsheet"
)

func still(width, height int, chunks ...[]byte) testart.Aseprite {
	return testart.Aseprite{Width: width, Height: height, Frames: []testart.Frame{{Chunks: chunks}}}
}

func files(a testart.Aseprite) testsheet.Files { return testsheet.Files{"a.aseprite": a.Bytes()} }

func plain() []byte { return testart.Layer(1, 0, 0, 0, 255) }

func tiled() testart.Aseprite {
	const x, y, diagonal = 1 << 31, 1 << 30, 1 << 29
	tiles := testart.Deflate(testart.RGBA("..", "..", "RG", "BY"))
	cells := testart.Chunk(0, []uint32{1, 0, 1 | x, 1 | y, 1 | diagonal, 1 | diagonal | x})[6:]
	return still(12, 2, testart.Chunk(0x2023, []uint32{0, 6, 2}, 2, 2, [16]byte{}, "set", uint32(len(tiles)), tiles), testart.Layer(1, 2, 0, 0, 255),
		testart.CelOf(0, 0, 0, 3, 0, 6, 1, 32, []uint32{diagonal - 1, x, y, diagonal}, [10]byte{}, testart.Deflate(cells)))
}

func animation(more ...[]byte) testart.Aseprite {
	return testart.Aseprite{Width: 4, Height: 2, Frames: []testart.Frame{
		{Milliseconds: 50, Chunks: append([][]byte{plain(), testart.Cel(0, 1, 0, "RG", "BY")}, more...)},
		{Milliseconds: 200},
		{Milliseconds: 100, Chunks: [][]byte{testart.CelOf(0, 2, 0, 1, 0, 0)}},
	}}
}

func TestLayersAreFlattened(t *testing.T) {
	layer, cel := testart.Layer, testart.Cel
	grouped := still(2, 1, plain(), layer(1, 1, 0, 1, 255), layer(1, 0, 1, 0, 255), cel(0, 0, 0, "YY"), cel(2, 0, 0, "C."))
	blended := grouped
	blended.Flags = 2
	grey := still(3, 1, plain(), testart.CelOf(0, 0, 0, 0, 0, 3, 1, []byte{255, 255, 0, 255, 255, 0}))
	grey.Bits = 16
	indexed := func(flags int) testart.Aseprite {
		a := still(2, 1, testart.Chunk(0x0011, 1, []byte{0, 2, 63, 0, 0, 0, 0, 63}), layer(flags, 0, 0, 0, 255), testart.CelOf(0, 0, 0, 0, 0, 2, 1, []byte{0, 1}))
		a.Bits = 8
		return a
	}
	for name, c := range map[string]struct {
		file testart.Aseprite
		want string
	}{
		"order and clipping":           {still(3, 1, plain(), plain(), cel(1, -1, 0, "WG."), cel(0, 0, 0, "RRRR")), "GRR"},
		"hidden and reference":         {still(2, 1, layer(0, 0, 0, 0, 255), layer(65, 0, 0, 0, 255), cel(0, 0, 0, "R"), cel(1, 1, 0, "R")), ".."},
		"a hidden group":               {still(2, 1, layer(0, 1, 0, 0, 0), layer(1, 0, 1, 0, 255), plain(), cel(1, 0, 0, "R"), cel(2, 1, 0, "G")), ".G"},
		"z-index":                      {still(1, 1, plain(), plain(), testart.CelOf(0, 0, 0, 0, 1, 1, 1, testart.RGBA("R")), cel(1, 0, 0, "G")), "R"},
		"a group that is only a list":  {grouped, "CY"},
		"a group with a mode":          {blended, "GY"},
		"greyscale":                    {grey, "WK."},
		"indexed":                      {indexed(1), ".B"},
		"an indexed background":        {indexed(9), "RB"},
		"a tilemap with flipped tiles": {tiled(), "RG..GRBYRBBR BY..YBRGGYYG"},
	} {
		if got := testsheet.Letters(files(c.file).Must(t, "a.aseprite").Picture); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestBlendModes(t *testing.T) {
	// 200, 100, 50 under 50, 150, 250, by the formulas of the W3C.
	for mode, want := range [][3]int{
		{50, 150, 250}, {39, 59, 49}, {211, 191, 251}, {167, 118, 98}, {50, 100, 50}, {200, 150, 250}, {249, 243, 255}, {0, 0, 46},
		{78, 127, 247}, {174, 111, 111}, {150, 50, 200}, {172, 132, 202}, {64, 139, 214}, {225, 92, 25}, {43, 143, 243}, {206, 106, 56},
		{250, 250, 255}, {150, 0, 0}, {255, 170, 51},
	} {
		dot := func(layer int, rgba ...byte) []byte { return testart.CelOf(layer, 0, 0, 0, 0, 1, 1, rgba) }
		got := files(still(1, 1, plain(), testart.Layer(1, 0, 0, mode, 255), dot(0, 200, 100, 50, 255), dot(1, 50, 150, 250, 255))).Must(t, "a.aseprite").Picture.Pix
		for i, channel := range want {
			if off := int(got[i]) - channel; off < -1 || off > 1 {
				t.Errorf("mode %d: got %v, want %v", mode, got, want)
			}
		}
	}
}

func TestFramesTagsAndSlices(t *testing.T) {
	tag := testart.Tag
	f := files(animation(tag("on", 0, 2, 0, 0), tag("back", 1, 2, 1, 2), tag("swing", 0, 2, 2, 0), tag("thrice", 0, 2, 3, 3), tag("one", 1, 1, 2, 0),
		testart.Slice("foot", 2, 1, 1, 2, 1, 0, 1), testart.Slice("box/1", 1, 1, 0, 3, 2, 1, 0, 1, 1)))
	s := f.Must(t, "a.aseprite")
	var got []string
	for _, frame := range s.Frames {
		got = append(got, fmt.Sprint(testsheet.Letters(s.Untrimmed(&frame)), " ", frame.Milliseconds, frame.Pivot))
	}
	if want := []string{".RG. .BY. 50 [-1 1]", ".... .... 200 [-1 1]", "..RG ..BY 100 [-1 1]", "BY 0 [-1 0.5]", "RG. BY. 0 [0 0]"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if s.Frames[0].Stored != s.Frames[2].Stored {
		t.Error("a linked cel is stored twice")
	}
	if got := fmt.Sprint(s.Clips); got != "map[back:{[2 1 2 1] true} on:{[0 1 2] false} one:{[1] false} swing:{[0 1 2 1] false} thrice:{[2 1 0 1 2 1 0] true}]" {
		t.Error(got)
	}
	if box := f.Must(t, "a.aseprite#box/1"); testsheet.Letters(box.Picture) != "RG. BY." || box.NineSlice().Center != image.Rect(1, 0, 2, 1) {
		t.Errorf("the slice alone: %+v", box.Index)
	}
	if _, _, err := f.Read(t, "a.aseprite#fot"); err == nil || !strings.Contains(err.Error(), `did you mean "foot"`) {
		t.Error(err)
	}
	if got := fmt.Sprint(files(animation()).Must(t, "a.aseprite").Clips); got != "map[all:{[0 1 2] false}]" {
		t.Error("with no tags:", got)
	}
	if _, warnings, _ := files(animation(tag("a", 0, 0, 0, 0), tag("a", 1, 1, 0, 0))).Read(t, "a.aseprite"); !strings.Contains(warnings.Error(), `two tags are named "a"`) {
		t.Error(warnings)
	}
}

func TestBadFilesAreRefusedCheaply(t *testing.T) {
	huge := func(side int) []byte { return testart.CelOf(0, 0, 0, 2, 0, side, side, testart.Deflate(nil)) }
	linked := still(1, 1, plain(), huge(8000))
	linked.Frames = append(linked.Frames, slices.Repeat([]testart.Frame{{Chunks: [][]byte{testart.CelOf(0, 0, 0, 1, 0, 0)}}}, 20)...)
	flipped := still(1, 1, plain(), testart.Cel(0, 0, 0, "R")).Bytes()
	flipped[len(flipped)-1]++
	cases := map[string][]byte{
		"not an Aseprite file":   testart.PNG("R"),
		"5000 by 1":              still(5000, 1).Bytes(),
		"134,217,728":            testart.Aseprite{Width: 4096, Height: 4096, Frames: make([]testart.Frame, 9)}.Bytes(),
		"65535 by 65535":         still(1, 1, plain(), huge(65535)).Bytes(),
		"pixels are cut short":   still(1, 1, plain(), huge(8000)).Bytes(),
		"1,073,741,824":          linked.Bytes(),
		"checksum":               flipped,
		"layer 3":                still(1, 1, plain(), testart.Cel(3, 0, 0, "R")).Bytes(),
		"linked to frame 0":      still(1, 1, plain(), testart.CelOf(0, 0, 0, 1, 0, 0)).Bytes(),
		"blend mode 19":          still(1, 1, testart.Layer(1, 0, 0, 19, 255)).Bytes(),
		"in no group":            still(1, 1, plain(), testart.Layer(1, 0, 1, 0, 255)).Bytes(),
		"the frames are 0 to 2":  animation(testart.Tag("a", 0, 3, 0, 0)).Bytes(),
		`slice "a": it is 90000`: animation(testart.Slice("a", 0, 0, 0, 90000, 1)).Bytes(),
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for want, data := range cases {
		if _, _, err := (testsheet.Files{"a.ase": data}).Read(t, "a.ase"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got: %v", want, err)
		}
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 4<<20 {
		t.Errorf("refusing them took %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
	whole := animation().Bytes()
	for n := 6; n < len(whole); n++ {
		if _, _, err := (testsheet.Files{"a.ase": whole[:n]}).Read(t, "a.ase"); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("the first %d bytes: %v", n, err)
		}
	}
}

func FuzzConvert(f *testing.F) {
	f.Add(tiled().Bytes())
	f.Add(animation(testart.Tag("a", 0, 2, 2, 3), testart.Slice("s", 3, 0, 0, 3, 2, 1, 1, 1, 1, 1, 1), testart.Layer(1, 1, 0, 12, 9)).Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(data) > 12 && data[9]|data[11] != 0 {
			t.Skip("a large canvas is only slow")
		}
		// Read fails the test if the player would refuse what the importer made.
		if _, _, err := (testsheet.Files{"a.ase": data}).Read(t, "a.ase"); err != nil && err.Error() == "" {
			t.Error("an error with no message")
		}
	})
}

// A PNG beside a file is Aseprite's own picture of it, or with _01 of its first frame.
func TestAsepritesOwnPictures(t *testing.T) {
	names, _ := filepath.Glob("../../../../../shared/art/asefile/*.aseprite")
	if len(names) == 0 {
		t.Skip("other people's art is not in the repository, and ../shared/art/asefile is absent")
	}
	compared := 0
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		s, _, err := testsheet.Files{"a.ase": data}.Read(t, "a.ase")
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		for i := range s.Numbered {
			stem := strings.TrimSuffix(name, ".aseprite")
			file, err := os.ReadFile(fmt.Sprintf("%s_%02d.png", stem, i+1))
			if err != nil && i == 0 {
				file, err = os.ReadFile(stem + ".png")
			}
			if err != nil {
				continue
			}
			compared++
			if want, err := testsheet.Decode(file); err != nil || !bytes.Equal(s.Untrimmed(&s.Frames[i]).Pix, want.Pix) {
				t.Errorf("%s: frame %d differs (%v)", name, i, err)
			}
		}
	}
	if t.Log(compared, "pictures of", len(names), "files"); compared == 0 {
		t.Error("no file has a picture beside it")
	}
}
