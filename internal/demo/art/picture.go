package art

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strings"
)

// An ink is a letter of the palette. The full stop is no ink, and erases.
type ink = byte

func colorOf(i ink) color.NRGBA {
	const letters = "kdpmlw" + "GghH" + "BbcC" + "NntTs" + "Rroy"
	values := [len(letters)]uint32{
		0x1a1228, 0x2e2244, 0x453459, 0x6f5a85, 0xa79bb8, 0xfff4dc, // night to cream
		0x24484c, 0x35665a, 0x4f8a62, 0x86b86e, // leaves
		0x25407a, 0x3a78c2, 0x6cc6ea, 0xd2f6f6, // water
		0x4a2c32, 0x7c4a3a, 0xa87a58, 0xe0bc8a, 0xf6b88e, // wood, earth and skin
		0x8e2340, 0xdc4434, 0xf68a2e, 0xffd654, // fire
	}
	if i == '.' {
		return color.NRGBA{}
	}
	at := strings.IndexByte(letters, i)
	if at < 0 {
		panic(fmt.Sprintf("art: the palette has no %q; add it to colorOf", i))
	}
	return color.NRGBA{uint8(values[at] >> 16), uint8(values[at] >> 8), uint8(values[at]), 255}
}

func faint(i ink, alpha int) color.NRGBA {
	if alpha <= 0 {
		return color.NRGBA{}
	}
	c := colorOf(i)
	c.A = uint8(min(alpha, 255))
	return c
}

type picture struct{ *image.NRGBA }

func blank(width, height int) picture {
	return picture{image.NewNRGBA(image.Rect(0, 0, width, height))}
}

func (p picture) dot(x, y int, i ink)     { p.SetNRGBA(x, y, colorOf(i)) }
func (p picture) has(x, y int) bool       { return p.NRGBAAt(x, y).A == 255 }
func (p picture) is(x, y int, i ink) bool { return p.NRGBAAt(x, y) == colorOf(i) }

func (p picture) each(visit func(x, y int)) {
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			visit(x, y)
		}
	}
}

func (p picture) box(left, top, width, height int, i ink) {
	draw.Draw(p.NRGBA, image.Rect(left, top, left+width, top+height), image.NewUniform(colorOf(i)), image.Point{}, draw.Src)
}

// reach is how far a pixel is from a point between pixels, as the squared share of an oval's radii, in hundredths.
func reach(x, y, centreX, centreY, radiusX, radiusY int) int {
	dx, dy := 2*(x-centreX)+1, 2*(y-centreY)+1
	return 25*dx*dx/(radiusX*radiusX) + 25*dy*dy/(radiusY*radiusY)
}

func (p picture) oval(centreX, centreY, radiusX, radiusY int, i ink) {
	p.each(func(x, y int) {
		if reach(x, y, centreX, centreY, radiusX, radiusY) < 100 {
			p.dot(x, y, i)
		}
	})
}

// lump is an oval lit from the top left, in three inks from dark to light.
func (p picture) lump(centreX, centreY, radiusX, radiusY int, inks string) {
	p.each(func(x, y int) {
		if reach(x, y, centreX, centreY, radiusX, radiusY) < 100 {
			shade := reach(x, y, centreX-radiusX/3, centreY-radiusY/2, radiusX, radiusY) + noise(x/2, y, 1)%24
			p.dot(x, y, inks[2-min(2, (shade+35)/75)])
		}
	})
}

// stamp draws q over p.
func (p picture) stamp(q picture, left, top int) picture {
	q.each(func(x, y int) {
		if c := q.NRGBAAt(x, y); c.A > 0 {
			p.SetNRGBA(left+x, top+y, c)
		}
	})
	return p
}

func (p picture) clone() picture { return blank(p.Rect.Dx(), p.Rect.Dy()).stamp(p, 0, 0) }

// recolored returns a copy in which each ink of from has become the one at its place in to.
func (p picture) recolored(from, to string) picture {
	q := p.clone()
	p.each(func(x, y int) {
		for i := range len(from) {
			if p.is(x, y, from[i]) {
				q.dot(x, y, to[i])
			}
		}
	})
	return q
}

func (p picture) outlined(i ink) picture {
	q := p.clone()
	p.each(func(x, y int) {
		if !p.has(x, y) && (p.has(x-1, y) || p.has(x+1, y) || p.has(x, y-1) || p.has(x, y+1)) {
			q.dot(x, y, i)
		}
	})
	return q
}

// shadowed puts an oval of shade on the ground under p.
func (p picture) shadowed(centreY, radiusX, radiusY int) picture {
	q := blank(p.Rect.Dx(), p.Rect.Dy())
	q.each(func(x, y int) {
		if reach(x, y, p.Rect.Dx()/2, centreY, radiusX, radiusY) < 100 {
			q.SetNRGBA(x, y, faint('k', 90))
		}
	})
	return q.stamp(p, 0, 0)
}

// strip lays frames of one size side by side.
func strip(frames ...picture) picture {
	size := frames[0].Rect.Size()
	sheet := blank(size.X*len(frames), size.Y)
	for i, frame := range frames {
		sheet.stamp(frame, i*size.X, 0)
	}
	return sheet
}

func animate(count int, frame func(n int) picture) picture {
	frames := make([]picture, count)
	for n := range frames {
		frames[n] = frame(n)
	}
	return strip(frames...)
}

// noise is a fixed random number from 0 to 65535 for each place and seed.
func noise(x, y, seed int) int {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ uint32(seed)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return int(h >> 16)
}

// swell is smooth noise from 0 to 99, whose features are about size pixels across.
func swell(x, y, size, seed int) int {
	column, row, u, v := x/size, y/size, x%size, y%size
	along := func(row int) int { return noise(column, row, seed)%100*(size-u) + noise(column+1, row, seed)%100*u }
	return (along(row)*(size-v) + along(row+1)*v) / (size * size)
}

// dither is the ordered threshold of a pixel, from 0 to 15.
func dither(x, y int) int {
	return [4][4]int{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}[y&3][x&3]
}

func abs(n int) int { return max(n, -n) }
