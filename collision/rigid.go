package collision

import (
	"math"

	"github.com/flintecs/flint/collision/internal/solver"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Sizes here are shares of a Body's half width.
const (
	// crowdGive is how far two steered Bodies may overlap, which lets a crowd flow round corners and through doors.
	crowdGive = 0.3
	// Against a wall it swings by this much, once in wrigglePeriod ticks.
	wriggleGive, wrigglePeriod = 0.1, 32
	// maxSeparation is how far an overlap moves a Body in a tick.
	maxSeparation = 0.25
	// Beyond its own step, a Body looks this far for what it may be pushed into.
	steeredLookout, freeLookout = 0.1, 0.5
)

// rigid is a proxy with a Body, for one tick. Its number is that of its body in the solver.
type rigid struct {
	// Most pairs need only what comes first.
	centre  vec     // as the tick begins
	planned vec     // its motion if nothing were in the way
	half    float64 // of its narrowest width
	lookout float64 // how near another must be for the solver to hear of it
	weight  float64 // 1 over its mass, or 0 if nothing moves it
	give    float64
	crowds  bool // it is soft, a circle, has a mass and does not bounce
	soft    bool // it is steered on both axes
	paired  bool // another is near

	solved   bool // the solver has set its motion, with what it is carried by
	clear    bool // no solid is in the way of that
	blocked  bool // solids are near that only a slider can deal with
	fast     bool // the solver's contacts do not cover its path
	crushed  bool
	jammed   bool
	steered  spatial.Axes
	group    uint8
	bounce   float64
	reach    float64 // how far its box in the grid goes beyond its bounds
	lastHit  int32   // in the list of hits, plus 1
	record   int32   // in the bodyRecords, plus 1
	velocity vec     // as it sets out
	*proxy
	body *Body
	riding
	rerouting
}

// dynamics moves the Bodies.
type dynamics struct {
	*Space
	rigids []rigid // in creation order
	byKey  []int32 // by the proxy's key
	solver solver.Solver
	bodyGroups
	contactFinder
	impactQueue
	hits      []bodyHit
	riders    []int32
	listening bool // some Body wants to know its hits
}

// rigidOf is nil unless p takes part in this tick.
func (d *dynamics) rigidOf(p *proxy) *rigid {
	if p.rigid && p.slides() {
		return &d.rigids[d.byKey[p.key]]
	}
	return nil
}

// plan works out how far each Body gets among the others. Sliders then take them along the solids.
func (d *dynamics) plan() {
	d.solver.Reset()
	d.hits, d.listening = d.hits[:0], false
	d.rigids, d.solver.Bodies, d.byKey = resize(d.rigids, len(d.awakeRigid)), resize(d.solver.Bodies, len(d.awakeRigid)), resize(d.byKey, d.keys)
	if d.list(); len(d.rigids) == 0 {
		return
	}
	d.findContacts(d.findPairs())
	d.mount()
	d.solver.Solve()
	d.solver.Limit()
	d.solver.Land()
	d.carryRiders()
	d.solver.Separate(func(i int32) float64 { return maxSeparation * d.rigids[i].half })
	for i := range d.solver.Walls {
		if w := &d.solver.Walls[i]; d.solver.LeftAt(w) < -toleranceFor(0)/4 {
			d.rigids[w.Body].blocked = true
		}
	}
	if d.listening {
		d.noteSolvedHits()
	}
	d.apply()
}

//go:noinline
func (d *dynamics) list() {
	n, proxies := 0, d.proxies
	for _, slot := range d.awakeRigid {
		p := &proxies[slot]
		if !p.slides() {
			continue
		}
		r, b, f := &d.rigids[n], d.bodies.Read(p.entity), &p.figure
		r.proxy, r.body, r.centre, r.planned, r.velocity, r.steered = p, b, p.from.Add(f.centre), p.at.Sub(p.from), vec(*p.velocity), p.controlled
		r.paired, r.solved, r.clear, r.blocked, r.crushed, r.lastHit, r.record = false, false, false, false, false, 0, 0
		r.riding.reset()
		if g := d.glides.find(p.entity); g != nil {
			r.steered |= g.axes & bothAxes
		}
		if r.half, _ = ordered(f.half.X, f.half.Y); f.kind == compoundFigure {
			r.half, _ = ordered(f.reach.X, f.reach.Y)
		}
		if r.weight, r.bounce = 0, 0; b.Crushed {
			r.planned = vec{}
		} else if b.Mass > 0 {
			r.weight = 1 / (b.Mass + 1e-100)
		}
		if r.jammed, b.jammed = b.jammed, false; b.Bounce > 0 && !r.jammed {
			r.bounce, _ = ordered(b.Bounce, 1)
		}
		r.soft, r.give = r.steered == bothAxes, crowdGive
		r.crowds = r.soft && f.kind == circleFigure && r.bounce == 0 && r.weight > 0
		step, spare := length(r.planned), freeLookout
		if r.soft {
			spare = steeredLookout
		}
		slow, _ := ordered(step, r.half)
		r.lookout, r.reach, r.fast = slow+float64(spare*r.half), step+float64(spare*r.half), step > r.half || r.bounce > 0
		d.solver.Bodies[n], d.byKey[p.key] = solver.Body{Motion: solver.Vec(r.planned), Fixed: r.weight == 0}, int32(n)
		if fall := scale(vec(b.Gravity), ecs.TickSeconds*ecs.TickSeconds); step < 2*span(fall) {
			d.solver.Bodies[n].Fall = solver.Vec(fall)
		}
		d.listening = d.listening || b.listens()
		n++
	}
	d.rigids, d.solver.Bodies = d.rigids[:n], d.solver.Bodies[:n]
}

// wriggle varies the give of a Body at a wall. A crowd would otherwise form an arch across a door, and stay so.
func (r *rigid) wriggle(tick uint64) {
	phase := float64((tick + 13*uint64(r.order)) % wrigglePeriod)
	r.give = crowdGive + float64(wriggleGive*(math.Abs(float64(phase*(4.0/wrigglePeriod))-2)-1))
}

// wallLookout is how near a solid must be for the solver to hear of it.
func (r *rigid) wallLookout() float64 { return r.lookout + float64(maxSeparation*r.half) }

// apply gives the proxies what the solver found.
//
//go:noinline
func (d *dynamics) apply() {
	for i := range d.rigids {
		r, b := &d.rigids[i], &d.solver.Bodies[i]
		motion := vec(b.Motion)
		if r.solved = r.paired && !r.body.Crushed; !r.solved {
			motion = r.at.Sub(r.from)
		}
		reach := r.wallLookout()
		r.clear = !r.blocked && !r.body.Crushed && dot(motion, motion) <= reach*reach
		if !r.solved {
			continue
		}
		if !r.soft {
			reach = r.lookout
		}
		r.fast = r.fast || dot(motion, motion) > reach*reach
		if change := vec(b.Velocity).Sub(r.planned); change != (vec{}) {
			v := along(r.velocity, change, ecs.TicksPerSecond)
			// What is left of a velocity that was taken away is only rounding.
			if math.Abs(v.X) < restingSpeed {
				v.X = 0
			}
			if math.Abs(v.Y) < restingSpeed || r.supported && v.Y < 0 && r.velocity.Y >= 0 {
				v.Y = 0
			}
			if g := d.glides.find(r.entity); g != nil {
				v = pick(g.axes, r.velocity, v)
			}
			r.velocity = v
		}
		p := r.proxy
		if *p.velocity = spatial.Velocity(r.velocity); motion != p.at.Sub(p.from) {
			p.at = p.from.Add(motion)
			p.transform.X, p.transform.Y = p.at.X, p.at.Y
			p.markStale()
		}
	}
}

// restingSpeed is the least that counts as motion, in pixels a second.
const restingSpeed = 1e-6

// resize leaves room to spare, so that a count that wavers does not allocate.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return append(make([]T, 0, n+n/2+8), s...)[:n]
	}
	return s[:n]
}
