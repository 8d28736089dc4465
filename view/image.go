package view

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"image/png"

	"github.com/flintecs/flint/internal/asset/picture"
	"github.com/flintecs/flint/internal/asset/sheet"
)

// MaxImageSize is the most pixels that an image may have on a side. Every
// device that has WebGL 2 in practice takes textures of this size.
const MaxImageSize = 4096

// decodeImage is the decoder of the asset kind "image". It yields an *image.RGBA or a *sheet.Sheet.
func decodeImage(_ string, data []byte) (any, error) {
	if !bytes.HasPrefix(data, []byte("\x89PNG")) {
		return decodePicture(data)
	} else if s, err := sheet.Decode(data, decodePNG); s != nil || err != nil {
		return s, err
	}
	return decodePNG(data)
}

func decodePicture(data []byte) (*image.RGBA, error) {
	header, err := picture.Measure(data)
	if err = cmp.Or(err, checkImageSize(header.Size.X, header.Size.Y)); err != nil {
		return nil, err
	}
	return picture.Decode(header, data)
}

func checkImageSize(width, height int) error {
	if width > MaxImageSize || height > MaxImageSize {
		return fmt.Errorf("the image is %d by %d pixels; the limit is %d a side", width, height, MaxImageSize)
	}
	return nil
}

func decodePNG(data []byte) (*image.RGBA, error) {
	header, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the image is damaged: %w", err)
	}
	if err := checkImageSize(header.Width, header.Height); err != nil {
		return nil, err
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the image is damaged: %w", err)
	}
	if rgba, ok := decoded.(*image.RGBA); ok {
		return rgba, nil
	}
	rgba := image.NewRGBA(decoded.Bounds())
	draw.Draw(rgba, rgba.Rect, decoded, image.Point{}, draw.Src)
	return rgba, nil
}

// imageSize returns the size of an image asset, and false for any other asset or none.
func imageSize(asset any) (image.Point, bool) {
	if pixels := sheet.Picture(asset); pixels != nil {
		return pixels.Rect.Size(), true
	}
	return image.Point{}, false
}

// cellsAcross counts the cells that fit in one direction of a sheet.
func cellsAcross(length, cell, margin, spacing int) int {
	if cell <= 0 || spacing < 0 || margin < 0 {
		return 0
	}
	return max(0, (length-margin+spacing)/(cell+spacing))
}
