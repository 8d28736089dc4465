package importer_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/gif"
	"testing"

	"github.com/flintecs/flint/internal/tool/importer"
)

func wantPixels(t *testing.T, data []byte, size image.Point, want map[image.Point]color.NRGBA) {
	t.Helper()
	pixels, err := importer.DecodeImage(data)
	if err != nil || pixels.Rect != (image.Rectangle{Max: size}) {
		t.Fatalf("got %v, %v", pixels, err)
	}
	for at, c := range want {
		if got := pixels.NRGBAAt(at.X, at.Y); got != c {
			t.Errorf("%v is %v, want %v", at, got, c)
		}
	}
}

func TestAGIFsFirstFrameKeepsItsPlace(t *testing.T) {
	red := color.NRGBA{R: 255, A: 255}
	for _, around := range []color.NRGBA{{}, {B: 255, A: 255}} {
		palette := color.Palette{red, around}
		var file bytes.Buffer
		if err := gif.EncodeAll(&file, &gif.GIF{
			Image: []*image.Paletted{image.NewPaletted(image.Rect(3, 2, 5, 4), palette)}, Delay: []int{0},
			Config: image.Config{ColorModel: palette, Width: 8, Height: 6}, BackgroundIndex: 1,
		}); err != nil {
			t.Fatal(err)
		}
		wantPixels(t, file.Bytes(), image.Pt(8, 6), map[image.Point]color.NRGBA{{0, 0}: around, {3, 2}: red, {4, 3}: red, {5, 3}: around})
	}
}

// The files have squares of red, black, white and blue, made by "cwebp -q 90". The values are dwebp's.
func TestLossyWebPKeepsItsContrast(t *testing.T) {
	for file, alpha := range map[string]uint8{
		"UklGRkAAAABXRUJQVlA4IDQAAABwAQCdASoQABAAAMASJaACdAF1AAD+76f//8MI//6syf/9fKN/7u6M/8my//rQZr/gggAA":                                                                 255,
		"UklGRnAAAABXRUJQVlA4WAoAAAAQAAAADwAADwAAQUxQSBUAAAABD/DA/4iIIBZM8pfunEJE/ycgXwAAVlA4IDQAAABwAQCdASoQABAAAMASJaACdAF1AAD+76f//8MI//6syf/9fKN/7u6M/8my//rQZr/gggAA": 128,
	} {
		data, _ := base64.StdEncoding.DecodeString(file)
		wantPixels(t, data, image.Pt(16, 16), map[image.Point]color.NRGBA{
			{2, 2}: {255, 1, 0, 255}, {13, 2}: {0, 0, 0, 255}, {2, 13}: {255, 255, 255, 255}, {13, 13}: {31, 120, 201, alpha},
			{7, 8}: {255, 244, 255, 255}, {8, 7}: {21, 0, 4, 255},
		})
	}
}

func TestARunLengthBMPIsRead(t *testing.T) {
	data, _ := base64.StdEncoding.DecodeString("Qk0+AAAAAAAAADoAAAAoAAAAAgAAAAEAAAABAAgAAQAAAAQAAAAAAAAAAAAAAAEAAAAAAAAAAAD/AAIAAAE=")
	wantPixels(t, data, image.Pt(2, 1), map[image.Point]color.NRGBA{{1, 0}: {255, 0, 0, 255}})
}
