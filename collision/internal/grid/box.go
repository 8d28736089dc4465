// Package grid is the broad phase: it finds the boxes that touch a box, with no bounds on the world.
//
// Which boxes a search reports depends only on the boxes. The order does not, so callers sort.
package grid

import (
	"math"

	"github.com/flintecs/flint/internal/data/cheap"
)

// Box is an axis-aligned box. Its edges belong to it.
type Box struct{ MinX, MinY, MaxX, MaxY float64 }

// Nowhere is a box that touches none.
func Nowhere() Box { return Box{math.MaxFloat32, math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32} }

// Grown is b with a margin all round.
func (b Box) Grown(by float64) Box { return Box{b.MinX - by, b.MinY - by, b.MaxX + by, b.MaxY + by} }

// Holds reports whether o lies within b.
func (b *Box) Holds(o *Box) bool {
	return b.MinX <= o.MinX && b.MinY <= o.MinY && o.MaxX <= b.MaxX && o.MaxY <= b.MaxY
}

// Touches rounds as a search does.
func (b Box) Touches(o Box) bool {
	x, y := b.narrow(), o.narrow()
	return x.touches(&y)
}

// box32 halves the memory that a search reads. Rounding keeps order, so boxes that touch still do.
type box32 struct{ minX, minY, maxX, maxY float32 }

func (b Box) narrow() box32 {
	return box32{float32(b.MinX), float32(b.MinY), float32(b.MaxX), float32(b.MaxY)}
}

func (b *box32) wide() Box {
	return Box{float64(b.minX), float64(b.minY), float64(b.maxX), float64(b.maxY)}
}

// nowhere touches no box, not even an infinite one.
func nowhere() box32 {
	nan := float32(math.NaN())
	return box32{nan, nan, nan, nan}
}

// touches makes one branch of four comparisons, whose outcomes no processor could predict.
func (b *box32) touches(o *box32) bool { return b.touching(o) != 0 }

func (b *box32) touching(o *box32) uint8 {
	return cheap.Bit(b.minX <= o.maxX) & cheap.Bit(o.minX <= b.maxX) & cheap.Bit(b.minY <= o.maxY) & cheap.Bit(o.minY <= b.maxY)
}

func (b *box32) include(o *box32) {
	if o.minX < b.minX {
		b.minX = o.minX
	}
	if o.minY < b.minY {
		b.minY = o.minY
	}
	if o.maxX > b.maxX {
		b.maxX = o.maxX
	}
	if o.maxY > b.maxY {
		b.maxY = o.maxY
	}
}

// search is a box, or the band that a box covers on a diagonal way.
type search struct {
	box   box32
	visit func(id int32)

	diagonal            bool
	x, y, dx, dy, reach float64 // the band's middle line, and its half width times the line's length
}

func searchAlong(box Box, dx, dy float64, visit func(id int32)) search {
	width, height, across, down := box.MaxX-box.MinX, box.MaxY-box.MinY, math.Abs(dx), math.Abs(dy)
	margin := 1e-12 * (across + down)
	whole := Box{box.MinX + (dx-across)/2, box.MinY + (dy-down)/2, box.MaxX + (dx+across)/2, box.MaxY + (dy+down)/2}
	s := search{box: whole.Grown(margin).narrow(), visit: visit}
	if across > width+16 && down > height+16 {
		s.diagonal, s.x, s.y, s.dx, s.dy = true, box.MinX+width/2, box.MinY+height/2, dx, dy
		rounding := 1e-6 * (math.Abs(s.x) + math.Abs(s.y) + across + down)
		s.reach = (width/2+rounding)*down + (height/2+rounding)*across
	}
	return s
}

// misses reports whether a box lies beside the band.
func (s *search) misses(b *box32) bool {
	w := b.wide()
	const half = 0.5 + 1e-6
	off := ((w.MinX+w.MaxX)/2-s.x)*s.dy - ((w.MinY+w.MaxY)/2-s.y)*s.dx
	return math.Abs(off) > s.reach+half*((w.MaxX-w.MinX)*math.Abs(s.dy)+(w.MaxY-w.MinY)*math.Abs(s.dx))
}

// resize leaves room to spare, so that a count that wavers does not allocate.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/2+8)
	}
	return s[:n]
}
