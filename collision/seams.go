package collision

import (
	"math"

	"github.com/flintecs/flint/collision/internal/solver"
)

// A Body that slides along one crate or tile would catch on the corner of the next. So what lies behind a face that it
// touches is taken for more of that face.

// faces are up to two flat sides that a Body touches.
type faces [2]struct {
	plane
	advance float64 // of that side, along its normal
}

// isFace reports whether two parts touch, and at more than their corners.
func (p plane) isFace(a, b *figure, at vec) bool {
	if math.Abs(p.gap) > solver.Slop {
		return false
	}
	tangent := p.normal.Perp()
	return a.project(at, tangent).Overlap(b.project(vec{}, tangent)) > 2*solver.Slop
}

// lean notes that a Body touches a face, which has some motion.
func (d *dynamics) lean(i int32, p plane, motion vec) {
	known := &d.faces[i]
	if r := &d.rigids[i]; !r.leaning {
		r.leaning, *known = true, faces{}
	}
	for k := range known {
		f := &known[k]
		if alike := dot(f.normal, p.normal) > 0.9; f.normal == (vec{}) || alike && p.gap < f.gap {
			f.plane, f.advance = p, dot(motion, p.normal)
			return
		} else if alike {
			return
		}
	}
}

// maxSeamStep is by how much two surfaces may move apart in a tick, and still count as one. It is more than gravity moves a crate.
const maxSeamStep = 0.6

// smooth returns the plane to use between a Body's part a, and a part b that has some motion, and how badly
// that fits the face that it continues.
func (d *dynamics) smooth(i int32, p plane, a, b *figure, at, motion vec) (best plane, least float64) {
	r := &d.rigids[i]
	best, least = p, math.Inf(1)
	for k := 0; r.leaning && k < len(faces{}); k++ {
		f := &d.faces[i][k]
		if f.normal == (vec{}) || dot(r.planned, f.normal) > f.advance+maxSeamStep {
			continue
		}
		gap, step := gapAlong(a, b, at, f.normal), math.Abs(dot(motion, f.normal)-f.advance)
		if gap <= -solver.Slop || step > maxSeamStep && p.gap+dot(r.planned.Sub(motion), p.normal) >= 0 {
			continue
		}
		// In the corner between two faces, it goes with the one that moves as it does, and rather with the floor.
		if isFloor(f.normal) && r.stands() {
			step -= maxSeamStep
		}
		if step < least {
			best, least = plane{f.normal, gap}, step
		}
	}
	return best, least
}
