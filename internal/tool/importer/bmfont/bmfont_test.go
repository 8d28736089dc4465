package bmfont_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"regexp"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/asset/fonts/bitmapfont"
	"github.com/flintecs/flint/internal/asset/sheet"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/internal/testkit/testfont"
	"github.com/flintecs/flint/internal/testkit/testsheet"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/formats"
	"github.com/flintecs/flint/internal/tool/site"
)

// read describes what the player gets, or else gives the fault. Warnings follow.
func read(t *testing.T, files map[string][]byte, name string) string {
	t.Helper()
	source := importer.NewSource(site.Files(files), "game.json", formats.All(), nil)
	data, err := source.Fetch(t.Context(), sheet.FileOfFont(name))
	if err != nil {
		return err.Error()
	}
	font, err := bitmapfont.Decode(data, testsheet.Decode)
	if font == nil {
		t.Fatalf("it became no font: %v", err)
	}
	got := fmt.Sprint(font.Size, font.Face.LineHeight, font.Face.Baseline, font.Face.Kern('A', 'B'))
	for _, char := range " AB" {
		if g := font.Face.Own(char); g != nil {
			part := image.NewRGBA(image.Rectangle{Max: g.Source.Size()})
			for i := range part.Rect.Dx() * part.Rect.Dy() {
				x, y := i%part.Rect.Dx(), i/part.Rect.Dx()
				part.Set(x, y, font.Picture.At(g.Source.Min.X+x, g.Source.Min.Y+y))
			}
			got += fmt.Sprintf(" [%s]%v%v", testsheet.Letters(part), g.Offset, g.Advance)
		}
	}
	return got + source.Warnings().Error()
}

const whole = "4 4 3 -1 [](0,0)2 [WW WW](0,0)3 [W W](0,1)2"

func asXML() string {
	quoted := regexp.MustCompile(`=([^"\s]+)`).ReplaceAllString(testfont.BMFont, `="$1"`)
	return "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?><font>" + regexp.MustCompile(`(?m)^(.+)$`).ReplaceAllString(quoted, "<$1/>") + "</font>"
}

func asBinary() string {
	file := []byte("BMF\x03")
	for kind, values := range [][]any{
		{int16(-4), [12]byte{0xc0}, []byte("Two Words\x00")},
		{[]uint16{4, 3, 3, 2, 2}, [5]byte{}},
		{[]byte("first page.png\x00second.png\x00")},
		{[]int16{32, 0, 0, 0, 0, 0, 0, 0, 2, 15 << 8}, []int16{65, 0, 1, 0, 2, 2, 0, 0, 3, 15 << 8}, []int16{66, 0, 0, 0, 1, 2, 0, 1, 2, 15<<8 | 1}},
		{[]int16{65, 0, 66, 0, -1}},
	} {
		var block []byte
		for _, value := range values {
			block, _ = binary.Append(block, binary.LittleEndian, value)
		}
		file = append(binary.LittleEndian.AppendUint32(append(file, byte(kind+1)), uint32(len(block))), block...)
	}
	return string(file)
}

func changed(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(testfont.BMFont) }

func TestEachFormGivesTheSameFont(t *testing.T) {
	for name, description := range map[string]string{
		"text": testfont.BMFont, "XML": asXML(), "binary": asBinary(),
		"Windows":           "\ufeff" + changed("\n", "\r\n", `"second.png"`, `"C:\art\second.png"`),
		"letters":           changed("page=0 chnl", `page=0 letter=""" chnl`, "page=1 chnl", `letter="=" page=1 chnl`),
		"unescaped letters": strings.NewReplacer(`id="65"`, `id="65" letter="""`, `id="66"`, `id="66" letter="<"`, `id="32"`, `id="32" letter=""`).Replace(asXML()),
		"fractions":         changed("xadvance=3", "xadvance=2.8"),
		"overhang":          changed("x=1 y=0 width=2", "x=1 y=0 width=3"),
	} {
		if got := read(t, testfont.Pages(description), "a.fnt"); got != whole {
			t.Errorf("%s: got %s", name, got)
		}
	}
	files := testfont.Pages("")
	if files["b.XML"] = []byte(asXML()); read(t, files, "b.XML") != whole {
		t.Errorf("as .xml: got %s", read(t, files, "b.XML"))
	}
}

func TestPagesWithNoAlpha(t *testing.T) {
	for _, c := range []struct{ description, want string }{
		{testfont.BMFont, "[W. RC]"},
		{changed("packed=0", "packed=1", "chnl=15", "chnl=4"), "[W. W.]"},
		{changed("packed=0", "packed=1", "chnl=15", "chnl=1"), "[W. .W]"},
	} {
		files := testfont.Pages(c.description)
		files["first page.png"] = testart.PNG("KWK", "KRC")
		if got := read(t, files, "a.fnt"); !strings.Contains(got, c.want) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestFaultsAndWarningsHaveTheirLine(t *testing.T) {
	for description, want := range map[string]string{
		"":                                         `a.fnt: this is not a BMFont file`,
		changed("xadvance=3", "xadvance=wide"):     `a.fnt:7:1: the xadvance of this char must be a number from -4096 to 4096, not "wide"`,
		changed("lineHeight=4", ""):                "a.fnt:2:1: this common has no lineHeight",
		changed("second", "gone"):                  "a.fnt:4:1: gone.png: ",
		changed("second.png", "a.fnt"):             "a.fnt:4:1: a.fnt: not a PNG",
		changed("page=1", "page=2"):                "a.fnt:8:1: this char is on page 2",
		changed("x=1 y=0", "x=3 y=0"):              "a.fnt:7:1: this char lies outside first page.png, which is 3 by 2",
		changed("kernings", "distanceField"):       "a.fnt:9:1: a distance field",
		changed("char id", "chr id"):               "a.fnt: the font has no characters",
		asXML()[:400]:                              "a.fnt:7:1: bad XML",
		asBinary()[:120]:                           "a.fnt: the file is cut short",
		"BMF\x02":                                  "only version 3",
		changed("count=3", "count=9"):              whole + "a.fnt:5:1: this counts 9 chars, and the file has 3",
		changed(`"" unicode=1`, `"OEM" unicode=0`): whole + "a.fnt:1:1: characters beyond ASCII",
	} {
		if got := read(t, testfont.Pages(description), "a.fnt"); !strings.Contains(got, want) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestALonePageMayHaveBeenRenamed(t *testing.T) {
	files := testfont.Pages(changed(`page id=1 file="second.png"`, "", "page=1", "page=0", "first page", "font"))
	files["a.png"] = files["first page.png"]
	if got := read(t, files, "a.fnt"); !strings.Contains(got, "[WW WW]") || !strings.Contains(got, "a.fnt:3:1: font.png is missing, so a.png is used") {
		t.Error(got)
	}
}

func FuzzConvert(f *testing.F) {
	for _, description := range []string{testfont.BMFont, asXML(), asBinary()} {
		f.Add([]byte(description))
	}
	files := testfont.Pages("")
	f.Fuzz(func(t *testing.T, description []byte) {
		files["a.fnt"] = bytes.Clone(description)
		read(t, files, "a.fnt") // It fails if the player could not decode the result.
	})
}
