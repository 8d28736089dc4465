package picture

import (
	"image"
	"image/color"
)

// FromLossyWebP converts what package webp decodes from a lossy file as libwebp does, and returns any other image as
// it is. WebP's luma runs from 16 to 235, which package image would read as a JPEG's 0 to 255.
func FromLossyWebP(decoded image.Image) image.Image {
	planes, _ := decoded.(*image.YCbCr)
	withAlpha, _ := decoded.(*image.NYCbCrA)
	if withAlpha != nil {
		planes = &withAlpha.YCbCr
	} else if planes == nil {
		return decoded
	}
	pixels, last := image.NewNRGBA(planes.Rect), planes.Rect.Max.Sub(image.Pt(1, 1))
	channel := func(sum int) uint8 { return uint8(max(0, min(255, sum>>6))) }
	for y := range last.Y + 1 {
		for x := range last.X + 1 {
			// There is one colour sample for each 2 by 2 pixels. The four nearest are blended.
			farX, farY := max(0, min(last.X, x+x&1*2-1)), max(0, min(last.Y, y+y&1*2-1))
			chroma := func(plane []uint8) int {
				at := func(x, y int) int { return int(plane[planes.COffset(x, y)]) }
				return (9*at(x, y) + 3*at(farX, y) + 3*at(x, farY) + at(farX, farY) + 8) >> 4
			}
			luma, u, v := int(planes.Y[planes.YOffset(x, y)])*19077>>8, chroma(planes.Cb), chroma(planes.Cr)
			c := color.NRGBA{channel(luma + v*26149>>8 - 14234), channel(luma - u*6419>>8 - v*13320>>8 + 8708), channel(luma + u*33050>>8 - 17685), 255}
			if withAlpha != nil {
				c.A = withAlpha.A[withAlpha.AOffset(x, y)]
			}
			pixels.SetNRGBA(x, y, c)
		}
	}
	return pixels
}
