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

// ride is how a Body stands on something.
type ride struct {
	base      vec // the motion of the solid, or the Body of mass 0, at the foot of its stack
	slope     vec // the normal of what it stands on
	rider     int32
	floor     int32 // the Body that it stands on, plus 1
	supported bool  // its stack has such a foot
	mounted   bool  // base is known
}

func (d *dynamics) rideOf(i int32) *ride {
	r := &d.rigids[i]
	if r.ride == 0 {
		d.rides = append(d.rides, ride{rider: i})
		r.ride = int32(len(d.rides))
	}
	return &d.rides[r.ride-1]
}

// baseOf is the motion that carries a Body.
func (d *dynamics) baseOf(r *rigid) vec {
	if r.ride == 0 {
		return vec{}
	}
	return d.rides[r.ride-1].base
}

// stands reports whether the Body rests on what is under it. One that does not fall is seen from above.
func (r *rigid) stands() bool {
	return r.collider.Walks || r.steered&spatial.AxisY == 0 && (r.body.Gravity.Y > 0 || r.velocity.Y > 0 && r.body.Gravity == spatial.Vec{} && r.body.Drag == 0)
}

func (r *rigid) restsOn(p plane) bool {
	return math.Abs(p.gap) <= solver.Slop && (p.normal.Y < -flatCosine || r.collider.Walks && isFloor(p.normal))
}

func (d *dynamics) standOn(i, floor int32, p plane) {
	r := &d.rigids[i]
	if r.ride == 0 && r.restsOn(p) && (r.collider.Walks || r.body.Gravity.Y > 0) && !d.rigids[floor].collider.Slippery {
		ride := d.rideOf(i)
		ride.floor, ride.slope = floor+1, p.normal
	}
}

// standOnSolid takes the place of standing on a Body.
func (d *dynamics) standOnSolid(i int32, solid *proxy, p plane, motion vec) {
	r := &d.rigids[i]
	if math.Abs(p.gap) > contactDistance || !isFloor(p.normal) || !r.stands() {
		return
	}
	if ride := d.rideOf(i); !ride.supported {
		if ride.supported, ride.slope, ride.floor = r.restsOn(p), p.normal, 0; !solid.collider.Slippery {
			ride.base = motion
		}
	}
}

// mount adds what carries each Body to its plan, and lists the riders of Bodies, the lowest first.
func (d *dynamics) mount() {
	d.riders = d.riders[:0]
	for i := range d.rides {
		d.mountOne(&d.rides[i])
	}
}

func (d *dynamics) mountOne(ride *ride) {
	if ride.mounted {
		return
	}
	if ride.mounted = true; ride.floor != 0 {
		floor := &d.rigids[ride.floor-1]
		if floor.ride != 0 {
			below := &d.rides[floor.ride-1]
			d.mountOne(below)
			ride.base, ride.supported = below.base, below.supported
		}
		if floor.weight == 0 {
			ride.base, ride.supported = floor.planned, true
		}
		if ride.supported {
			d.riders = append(d.riders, ride.rider)
		}
	}
	r, body := &d.rigids[ride.rider], &d.solver.Bodies[ride.rider]
	if r.wasCrushed {
		return
	}
	if r.collider.Walks && ride.slope.X != 0 && dot(r.planned, ride.slope) < 0 && r.velocity.Y >= 0 {
		r.planned.Y, r.velocity.Y = -r.planned.X*ride.slope.X/ride.slope.Y, 0
	}
	r.planned = r.planned.Add(pick(r.steered&^r.controlled, vec{}, ride.base))
	if body.Motion = solver.Vec(r.planned); ride.base != (vec{}) {
		body.Fall = solver.Vec32{}
	}
}

// carryRiders moves each along with the Body under it, now that it is known how far that goes.
func (d *dynamics) carryRiders() {
	for _, i := range d.riders {
		r := &d.rigids[i]
		ride := &d.rides[r.ride-1]
		by := d.solver.Bodies[ride.floor-1].Motion.X - ride.base.X
		// One that was thrown along with its floor keeps up by itself.
		if own := d.solver.Bodies[i].Motion.X - ride.base.X; r.steered&spatial.AxisX == 0 && own*by > 0 {
			by = math.Copysign(math.Max(math.Abs(by)-math.Abs(own), 0), by)
		}
		if math.Abs(by) > 1e-9 && r.weight > 0 {
			d.solver.Carry(i, solver.Vec{X: by})
		}
	}
}
