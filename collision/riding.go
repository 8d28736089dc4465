package collision

import (
	"math"

	"github.com/flintecs/flint/collision/internal/solver"
	"github.com/flintecs/flint/spatial"
)

// A Body's Velocity is relative to what it stands on, as any rider's is. So a stack goes along with its lift, and
// a hero with the crate under him.

// flatCosine is that of the steepest slope on which a Body that does not walk is carried by another.
const flatCosine = 0.99

type riding struct {
	base      vec   // the motion of the solid, or the Body of mass 0, at the foot of its stack
	slope     vec   // the normal of what it stands on
	floor     int32 // the Body that it stands on, plus 1
	supported bool  // its stack has such a foot
	mounted   bool  // base is known
	leaning   bool  // it touches a face
}

func (r *riding) reset() {
	r.base, r.slope, r.floor, r.supported, r.mounted, r.leaning = vec{}, vec{}, 0, false, false, false
}

// stands reports whether the Body rests on what is under it. One that does not fall is seen from above.
func (r *rigid) stands() bool {
	return r.collider.Walks || r.steered&spatial.AxisY == 0 && (r.body.Gravity.Y > 0 || r.velocity.Y > 0 && r.body.Gravity == spatial.Vec{} && r.body.Drag == 0)
}

func (r *rigid) restsOn(p plane) bool {
	return math.Abs(p.gap) <= solver.Slop && (p.normal.Y < -flatCosine || r.collider.Walks && isFloor(p.normal))
}

func (r *rigid) standOn(i int32, floor *rigid, p plane) {
	if r.floor == 0 && r.restsOn(p) && (r.collider.Walks || r.body.Gravity.Y > 0) && !floor.collider.Slippery {
		r.floor, r.slope = i+1, p.normal
	}
}

func (r *rigid) standOnSolid(solid *proxy, p plane, motion vec) {
	if r.supported || math.Abs(p.gap) > contactDistance || !isFloor(p.normal) || !r.stands() {
		return
	}
	if r.supported, r.slope, r.floor = r.restsOn(p), p.normal, 0; !solid.collider.Slippery {
		r.base = motion
	}
}

// mount adds what carries each Body to its plan, and lists the riders of Bodies, the lowest first.
func (d *dynamics) mount() {
	d.riders = d.riders[:0]
	for i := range d.rigids {
		if d.rigids[i].slope != (vec{}) {
			d.mountOne(int32(i))
		}
	}
}

func (d *dynamics) mountOne(i int32) {
	r := &d.rigids[i]
	if r.mounted {
		return
	}
	if r.mounted = true; r.floor != 0 {
		d.mountOne(r.floor - 1)
		floor := &d.rigids[r.floor-1]
		if r.base, r.supported = floor.base, floor.supported || floor.weight == 0; floor.weight == 0 {
			r.base = floor.planned
		}
		if r.supported {
			d.riders = append(d.riders, i)
		}
	}
	if r.body.Crushed {
		return
	}
	if r.collider.Walks && r.slope.X != 0 && dot(r.planned, r.slope) < 0 && r.velocity.Y >= 0 {
		r.planned.Y, r.velocity.Y = -r.planned.X*r.slope.X/r.slope.Y, 0
	}
	r.planned = r.planned.Add(pick(r.steered&^r.controlled, vec{}, r.base))
	if d.solver.Bodies[i].Motion = solver.Vec(r.planned); r.base != (vec{}) {
		d.solver.Bodies[i].Fall = solver.Vec{}
	}
}

// carryRiders moves each along with the Body under it, now that it is known how far that goes.
func (d *dynamics) carryRiders() {
	for _, i := range d.riders {
		r := &d.rigids[i]
		by := d.solver.Bodies[r.floor-1].Motion.X - r.base.X
		// One that was thrown along with its floor keeps up by itself.
		if own := d.solver.Bodies[i].Motion.X - r.base.X; r.steered&spatial.AxisX == 0 && own*by > 0 {
			by = math.Copysign(math.Max(math.Abs(by)-math.Abs(own), 0), by)
		}
		if math.Abs(by) > 1e-9 && r.weight > 0 {
			d.solver.Carry(i, solver.Vec{X: by})
		}
	}
}
