package tiled

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif" // Tiled reads these formats, and the player only PNG.
	_ "image/jpeg"
	"image/png"
	"strings"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"github.com/flintecs/flint/view"
)

// picture is an image that a map names.
type picture struct {
	// path is that of the file, or of the PNG that is made from it.
	path string
	size image.Point
	// problem is why it cannot be used, if so.
	problem string
}

// A PNG that is made from another image has its recipe in its name, so a server needs no memory to make it again:
// art.bmp.tiled.png is art.bmp, and art.bmp.tiled-ff00ff.png is the same with magenta made transparent.
const madeMark, madeEnd = ".tiled", ".png"

// recipe reads such a name.
func recipe(name string) (from, transparent string, ok bool) {
	rest, isPNG := strings.CutSuffix(name, madeEnd)
	i := strings.LastIndex(rest, madeMark)
	if !isPNG || i <= 0 {
		return "", "", false
	}
	from, rest = rest[:i], rest[i+len(madeMark):]
	transparent, keyed := strings.CutPrefix(rest, "-")
	_, isColor := parseColor(transparent)
	return from, transparent, rest == "" || keyed && isColor
}

// picture looks at the image that an <image> names.
func (c *converter) picture(at place) *picture {
	if at.attr("source") == "" {
		return &picture{problem: "an image that is embedded in the file cannot be used; save it as a PNG file"}
	}
	name, err := c.resolve(at.file, at.attr("source"))
	if err != nil {
		return &picture{problem: "the image " + err.Error()}
	}
	made := name + madeMark
	if at.attr("trans") != "" {
		made += "-" + c.color(at, "trans", white()).String()[1:7]
	}
	if known := c.pictures[made]; known != nil {
		return known
	}
	p := &picture{path: name}
	c.pictures[made] = p
	data, err := c.files.Fetch(c.ctx, name)
	var format string
	if err == nil {
		p.size, format, err = measure(data)
	}
	if err != nil {
		p.problem = fmt.Sprintf("the image %s: %v", name, err)
	} else if format != "png" || at.attr("trans") != "" {
		p.path = made + madeEnd
	}
	return p
}

func measure(data []byte) (size image.Point, format string, err error) {
	header, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		err = errors.New("not a PNG, JPEG, GIF, BMP or WebP file")
	case err != nil:
		err = fmt.Errorf("the image is damaged: %w", err)
	case header.Width < 1 || header.Height < 1 || header.Width > view.MaxImageSize || header.Height > view.MaxImageSize:
		err = fmt.Errorf("it is %d by %d pixels; the limit is %d a side", header.Width, header.Height, view.MaxImageSize)
	}
	return image.Pt(header.Width, header.Height), format, err
}

// makePNG follows a recipe.
func makePNG(data []byte, transparent string) ([]byte, error) {
	if _, _, err := measure(data); err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the image is damaged: %w", err)
	}
	pixels, ok := decoded.(*image.NRGBA)
	if !ok {
		pixels = image.NewNRGBA(decoded.Bounds())
		draw.Draw(pixels, pixels.Rect, decoded, pixels.Rect.Min, draw.Src)
	}
	if parts, keyed := parseColor(transparent); keyed {
		key := color.NRGBA{R: uint8(parts[0]*255 + 0.5), G: uint8(parts[1]*255 + 0.5), B: uint8(parts[2]*255 + 0.5), A: 255}
		for i := 0; i < len(pixels.Pix); i += 4 {
			if p := pixels.Pix[i : i+4]; (color.NRGBA{R: p[0], G: p[1], B: p[2], A: p[3]}) == key {
				clear(p)
			}
		}
	}
	var out bytes.Buffer
	err = png.Encode(&out, pixels)
	return out.Bytes(), err
}
