//go:build !js

package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/jpeg"

	"golang.org/x/image/webp"
)

// Decode returns the pixels of a file whose size the caller has accepted.
func Decode(h Header, data []byte) (*image.RGBA, error) {
	measure, decode := jpeg.DecodeConfig, jpeg.Decode
	switch h.Format {
	case GIF:
		measure, decode = gif.DecodeConfig, gif.Decode
	case WebP:
		measure, decode = webp.DecodeConfig, webp.Decode
	case JPEG:
	}
	var decoded image.Image
	config, err := measure(bytes.NewReader(data))
	if err == nil && config.Width*config.Height != h.Size.X*h.Size.Y {
		err = errors.New("it gives two sizes")
	}
	if err == nil {
		decoded, err = decode(bytes.NewReader(data))
	}
	if err != nil {
		return nil, fmt.Errorf("the image is damaged: %w", err)
	} else if h.Format == WebP {
		decoded = FromLossyWebP(decoded)
	}
	stored := image.NewRGBA(image.Rect(0, 0, config.Width, config.Height))
	draw.Draw(stored, stored.Rect, decoded, image.Point{}, draw.Src)
	return upright(stored, h), nil
}

func upright(stored *image.RGBA, h Header) *image.RGBA {
	if h.orientation <= 1 {
		return stored
	}
	to, last := image.NewRGBA(image.Rectangle{Max: h.Size}), stored.Rect.Max.Sub(image.Pt(1, 1))
	for y := range h.Size.Y {
		for x := range h.Size.X {
			from := image.Pt(x, y)
			if h.orientation >= 5 {
				from = image.Pt(y, x)
			}
			if o := h.orientation; o == 2 || o == 3 || o >= 7 {
				from.X = last.X - from.X
			}
			if o := h.orientation; o == 3 || o == 4 || o == 6 || o == 7 {
				from.Y = last.Y - from.Y
			}
			to.SetRGBA(x, y, stored.RGBAAt(from.X, from.Y))
		}
	}
	return to
}
