package bmp_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/internal/tool/importer/bmp"
)

func longs(values ...int64) (text string) {
	for _, v := range values {
		text += string(binary.LittleEndian.AppendUint32(nil, uint32(v)))
	}
	return text
}

func file(header, table, pixels string) []byte {
	return []byte("BM" + longs(0, 0, int64(14+len(header)+len(table))) + header + table + pixels)
}

// info is the header of a picture that is 3 wide.
func info(height, depth, compression int64, more string) string {
	return longs(40+int64(len(more)), 3, height, 1|depth<<16, compression, 0, 0, 0, 0, 0) + more
}

type sample struct {
	data []byte
	want string
}

func samples() map[string]sample {
	palette := longs(0xff0000, 0xff00, 0xff)
	return map[string]sample{
		"1 bit":            {file(info(2, 1, 0, ""), palette[:8], "\xa0...\x40..."), "RGR GRG"},
		"4 bits, OS/2":     {file(longs(12, 3|1<<16, 1|4<<16), "\x00\x00\xff\x00\xff\x00\xff\x00\x00", "\x21\x00.."), "BGR"},
		"8 bits, top down": {file(info(-2, 8, 0, ""), palette, "\x00\x01\x02.\x02\x02\x00."), "RGB BBR"},
		"runs of 8":        {file(info(3, 8, 1, ""), palette, "\x03\x01\x00\x00\x00\x03\x02\x00\x01\x00\x00\x00\x00\x02\x02\x00\x01\x02\x00\x01"), "RRB BRG GGG"},
		"runs of 4":        {file(info(2, 4, 2, ""), palette, "\x03\x12\x00\x00\x00\x03\x20\x10"), "BRG GBG"},
		"16 bits":          {file(info(1, 16, 0, ""), "", "\x00\x7c\xe0\x03\x1f\x00.."), "RGB"},
		"565":              {file(info(1, 16, 3, ""), longs(0xf800, 0x7e0, 0x1f), "\x00\xf8\xe0\x07\xff\xff.."), "RGW"},
		"24 bits":          {file(info(1, 24, 0, ""), "", "\x00\x00\xff\x00\xff\xff\xff\x00\x00..."), "RYB"},
		"32 bits":          {file(info(1, 32, 0, ""), "", palette), "RGB"},
		"alpha":            {file(info(1, 32, 3, longs(0xff000000, 0xff0000, 0xff00, 0xff)), "", longs(0xff0000ff, 0, 0xffff)), "R.B"},
	}
}

func TestEveryKind(t *testing.T) {
	for name, c := range samples() {
		var want []byte
		for _, letter := range []byte(strings.ReplaceAll(c.want, " ", "")) {
			color := testart.Color(letter)
			want = append(want, color.R, color.G, color.B, color.A)
		}
		if got, err := bmp.Decode(c.data); err != nil || !slices.Equal(got.Pix, want) {
			t.Errorf("%s: got %v, %v, want %s", name, got, err, c.want)
		}
		if _, err := bmp.Decode(c.data[:len(c.data)-4]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("%s, without its end: %v", name, err)
		}
	}
	if _, err := bmp.Measure(file(info(1, 0, 4, ""), "", "")); err == nil || !strings.Contains(err.Error(), "save it as a PNG") {
		t.Errorf("a JPEG in a BMP: %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range samples() {
		f.Add(c.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		size, err := bmp.Measure(data)
		if err != nil || min(size.X, size.Y) < 1 || max(size.X, size.Y) > 64 {
			return
		}
		if picture, err := bmp.Decode(data); err == nil && picture.Rect.Size() != size {
			t.Errorf("a picture of %v was measured as %v", picture.Rect, size)
		}
	})
}
