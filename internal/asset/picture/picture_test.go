//go:build !js

package picture_test

import (
	"image"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/asset/picture"
	"github.com/flintecs/flint/internal/testkit/testart"
)

func samples() [][]byte {
	return [][]byte{testart.JPEG(6, "RG"), testart.GIF([]string{"RG"}), testart.WebP(2, 1, testart.Color('R'))}
}

func TestAPhotographIsTurnedUpright(t *testing.T) {
	for orientation, want := range []string{"RGB YCM", "RGB YCM", "BGR MCY", "MCY BGR", "YCM RGB", "RY GC BM", "YR CG MB", "MB CG YR", "BM GC RY"} {
		data, rows := testart.JPEG(byte(orientation), "RGB", "YCM"), strings.Fields(want)
		h, err := picture.Measure(data)
		if err != nil || h.Size != image.Pt(16*len(rows[0]), 16*len(rows)) {
			t.Fatal(orientation, h, err)
		}
		pixels, err := picture.Decode(h, data)
		if err != nil {
			t.Fatal(err)
		}
		for y, row := range rows {
			for x := range len(row) {
				if got, c := pixels.RGBAAt(16*x+8, 16*y+8), testart.Color(row[x]); got.R>>7 != c.R>>7 || got.G>>7 != c.G>>7 || got.B>>7 != c.B>>7 {
					t.Errorf("orientation %d has %v at %d, %d", orientation, got, x, y)
				}
			}
		}
	}
}

// A browser would show what there is of such a file, so the header must tell.
func TestAFileThatIsCutShortIsFoundWithoutDecoding(t *testing.T) {
	for _, data := range samples() {
		if _, err := picture.Measure(data); err != nil {
			t.Error(err)
		}
		for n := 12; n < len(data)-1; n++ {
			if _, err := picture.Measure(data[:n]); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Fatalf("%q, %d of %d bytes: %v", data[:4], n, len(data), err)
			}
		}
	}
}

func TestAnimation(t *testing.T) {
	one := []string{"RG"}
	still, _ := picture.Measure(testart.GIF(one))
	moving, _ := picture.Measure(testart.GIF(one, one))
	_, err := picture.Measure([]byte("RIFF\x16\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00"))
	if still.Animated || !moving.Animated || err == nil || !strings.Contains(err.Error(), "animated") {
		t.Error(still, moving, err)
	}
}

func FuzzTheHeaderGivesTheDecodedSize(f *testing.F) {
	for _, data := range samples() {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if h, err := picture.Measure(data); err == nil && max(h.Size.X, h.Size.Y) <= 256 {
			if pixels, err := picture.Decode(h, data); err == nil && pixels.Rect.Size() != h.Size {
				t.Error(h, pixels.Rect)
			}
		}
	})
}
