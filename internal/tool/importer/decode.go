package importer

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif" // Editors read these formats.
	_ "image/jpeg"
	"slices"

	_ "golang.org/x/image/webp"

	"github.com/flintecs/flint/internal/asset/picture"
	"github.com/flintecs/flint/internal/tool/importer/bmp"
	"github.com/flintecs/flint/view"
)

// MeasureImage reads an image's header. It fails if the image could not be converted.
func MeasureImage(data []byte) (size image.Point, format string, err error) {
	if bmp.Is(data) {
		format = "bmp"
		size, err = bmp.Measure(data)
	} else {
		var header image.Config
		header, format, err = image.DecodeConfig(bytes.NewReader(data))
		size = image.Pt(header.Width, header.Height)
	}
	switch {
	case errors.Is(err, image.ErrFormat):
		err = errors.New("not a PNG, JPEG, GIF, BMP or WebP file")
	case err != nil:
		err = damaged(format, err)
	case size.X < 1 || size.Y < 1 || size.X > view.MaxImageSize || size.Y > view.MaxImageSize:
		err = fmt.Errorf("it is %d by %d pixels; the limit is %d a side", size.X, size.Y, view.MaxImageSize)
	}
	return size, format, err
}

func damaged(format string, err error) error {
	if format == "bmp" { // whose errors say what is wrong
		return err
	}
	return fmt.Errorf("the image is damaged: %w", err)
}

// DecodeImage reads any image that [MeasureImage] takes. Of a GIF it gives the first frame, in its place on the screen.
func DecodeImage(data []byte) (*image.NRGBA, error) {
	size, format, err := MeasureImage(data)
	if err != nil {
		return nil, err
	} else if format == "bmp" {
		return bmp.Decode(data)
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(format, err)
	} else if format == "webp" {
		decoded = picture.FromLossyWebP(decoded)
	}
	if pixels, ok := decoded.(*image.NRGBA); ok {
		return pixels, nil
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	if frame, ok := decoded.(*image.Paletted); ok && format == "gif" {
		draw.Draw(pixels, pixels.Rect, image.NewUniform(gifBackground(data, frame)), image.Point{}, draw.Src)
	}
	draw.Draw(pixels, decoded.Bounds(), decoded, decoded.Bounds().Min, draw.Src)
	return pixels, nil
}

// gifBackground is what Tiled shows round a first frame: the file's background colour, unless the frame has a clear one.
func gifBackground(data []byte, frame *image.Paletted) color.Color {
	const flags, background, hasTable = 10, 11, 0x80
	isClear := func(c color.Color) bool { _, _, _, alpha := c.RGBA(); return alpha == 0 }
	if data[flags]&hasTable == 0 || int(data[background]) >= len(frame.Palette) || slices.ContainsFunc(frame.Palette, isClear) {
		return color.Transparent
	}
	return frame.Palette[data[background]]
}
