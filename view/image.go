package view

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"

	"github.com/flintecs/flint/internal/asset/sheet"
)

// MaxImageSize is the most pixels that an image may have on a side. Every
// device that has WebGL 2 in practice takes textures of this size.
const MaxImageSize = 4096

// decodeImage is the decoder of the asset kind "image". It yields an *image.RGBA or a *sheet.Sheet.
func decodeImage(_ string, data []byte) (any, error) {
	if s, err := sheet.Decode(data, decodePNG); s != nil || err != nil {
		return s, err
	}
	return decodePNG(data)
}

func decodePNG(data []byte) (*image.RGBA, error) {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xd8\xff")):
		return nil, errors.New("this is a JPEG file; save it as PNG")
	case !bytes.HasPrefix(data, []byte("\x89PNG")):
		return nil, errors.New("not a PNG file")
	}
	header, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the image is damaged: %w", err)
	}
	if header.Width > MaxImageSize || header.Height > MaxImageSize {
		return nil, fmt.Errorf("the image is %d by %d pixels; the limit is %d a side", header.Width, header.Height, MaxImageSize)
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
	if picture := sheet.Picture(asset); picture != nil {
		return picture.Rect.Size(), true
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
