package sheets

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"image"
	"image/draw"
	"image/png"
	"math"
	"slices"

	"github.com/flintecs/flint/internal/asset/sheet"
)

// gap keeps a frame's neighbours out of it when pixels are blended.
const gap = 1

// cutout is a picture that is stored once, however many frames show it.
type cutout struct {
	pixels *image.NRGBA
	page   int
	place  image.Rectangle
}

// pack lays the frames out on pages, notes their places in the index, and returns the sheet's file.
func pack(frames []Frame, index *sheet.Index) ([]byte, error) {
	var distinct []*cutout
	cutouts, byContent, area := make([]*cutout, len(frames)), map[content]*cutout{}, 0
	for i, f := range frames {
		pixels, whole := Trim(f.Pixels), image.Rectangle{Max: f.Size}
		// A lone frame is then its page, which the player need not copy.
		if len(frames) == 1 || !f.Center.Empty() {
			if area += f.Size.X * f.Size.Y; area > MaxPixels {
				return nil, ErrTooLarge
			}
			pixels = Crop(pixels, whole, image.Point{})
		}
		index.Frames = append(index.Frames, sheet.Frame{Offset: pixels.Rect.Min, Size: f.Size, Pivot: f.Pivot, Center: f.Center, Milliseconds: f.Milliseconds})
		if pixels.Rect.Empty() {
			continue
		}
		key := contentOf(pixels)
		if byContent[key] == nil {
			byContent[key] = &cutout{pixels: pixels}
			distinct = append(distinct, byContent[key])
		}
		cutouts[i] = byContent[key]
	}
	sizes := shelve(distinct)
	if len(sizes) > sheet.MaxPages {
		return nil, ErrTooLarge
	}
	for i, c := range cutouts {
		if c != nil {
			index.Frames[i].Page, index.Frames[i].Stored = c.page, c.place
		}
	}
	var pages [][]byte
	for n, size := range sizes {
		page, err := encodePage(distinct, n, size)
		if err != nil {
			return nil, err
		}
		pages = append(pages, page)
	}
	return sheet.Encode(index, pages)
}

// OnePage lays pictures out in one PNG file, and returns their corners. It fails with [ErrTooLarge] if they need more.
func OnePage(pictures []*image.NRGBA) (file []byte, corners []image.Point, err error) {
	cutouts := make([]*cutout, len(pictures))
	for i, pixels := range pictures {
		cutouts[i] = &cutout{pixels: pixels}
	}
	sizes := shelve(slices.Clone(cutouts))
	if len(sizes) > 1 {
		return nil, nil, ErrTooLarge
	}
	for _, c := range cutouts {
		corners = append(corners, c.place.Min)
	}
	file, err = encodePage(cutouts, 0, sizes[0])
	return file, corners, err
}

func encodePage(cutouts []*cutout, number int, size image.Point) ([]byte, error) {
	page := image.NewNRGBA(image.Rectangle{Max: size})
	for _, c := range cutouts {
		if c.page == number {
			draw.Draw(page, c.place, c.pixels, c.pixels.Rect.Min, draw.Src)
		}
	}
	var file bytes.Buffer
	err := png.Encode(&file, page)
	return file.Bytes(), err
}

type content struct {
	size image.Point
	sum  [sha256.Size]byte
}

func contentOf(p *image.NRGBA) content {
	hash := sha256.New()
	for y := range p.Rect.Dy() {
		hash.Write(p.Pix[y*p.Stride:][:4*p.Rect.Dx()])
	}
	return content{p.Rect.Size(), [sha256.Size]byte(hash.Sum(nil))}
}

// shelve places the cutouts in rows, tallest first, and returns the sizes of the pages.
func shelve(cutouts []*cutout) []image.Point {
	slices.SortStableFunc(cutouts, func(a, b *cutout) int { return cmp.Compare(b.pixels.Rect.Dy(), a.pixels.Rect.Dy()) })
	area, widest := 0, 1
	for _, c := range cutouts {
		size := c.pixels.Rect.Size()
		area, widest = area+(size.X+gap)*(size.Y+gap), max(widest, size.X)
	}
	width := min(sheet.MaxSide, widest+int(math.Sqrt(float64(area))))
	pages, at, nextRow := []image.Point{{1, 1}}, image.Point{}, 0
	for _, c := range cutouts {
		size := c.pixels.Rect.Size()
		if at.X+size.X > width {
			at = image.Pt(0, nextRow)
		}
		if at.Y+size.Y > sheet.MaxSide {
			pages, at, nextRow = append(pages, image.Pt(1, 1)), image.Point{}, 0
		}
		c.page, c.place = len(pages)-1, image.Rectangle{Min: at, Max: at.Add(size)}
		pages[c.page] = image.Pt(max(pages[c.page].X, c.place.Max.X), max(pages[c.page].Y, c.place.Max.Y))
		at.X, nextRow = c.place.Max.X+gap, max(nextRow, c.place.Max.Y+gap)
	}
	return pages
}
