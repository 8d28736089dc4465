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
	// Each of two that is against a wall makes it swing by this share, once in wrigglePeriod ticks.
	wriggleShare, wrigglePeriod = 1.0 / 6, 32
	// One at a wall that has the right of way shoves others this far in a tick. Its turn comes once in shovePeriod ticks.
	maxShove, shovePeriod = 0.2, 64
	// maxSeparation is how far an overlap moves a Body in a tick.
	maxSeparation = 0.25
	// Beyond its own step, a Body looks this far for what it may be pushed into.
	steeredLookout, freeLookout = 0.1, 0.5
)

// rigid is a proxy with a Body, for one tick. Its number is that of its body in the solver. A horde goes through
// all of them several times in a tick, so what few need is kept elsewhere.
type rigid struct {
	*proxy
	body     *Body
	shape    *figure
	planned  vec     // its motion if nothing were in the way
	velocity vec     // as it sets out
	half     float64 // of its narrowest width
	lookout  float64 // how near another must be for the solver to hear of it
	reach    float64 // how far its box in the grid goes beyond its bounds
	weight   float64 // 1 over its mass, or 0 if nothing moves it
	bounce   float64

	key     int32 // its proxy's
	lastHit int32 // in the list of hits, plus 1
	record  int32 // in the bodyRecords, plus 1
	ride    int32 // in the list of rides, plus 1
	rigidFlags
}

type rigidFlags struct {
	steered  spatial.Axes // by a controller or a glide
	group    uint8
	soft     bool // it is steered on both axes
	jammed   bool
	meetsAll bool
	leaning  bool // it touches a face
	blocked  bool // solids are near that only a slider can deal with
	solved   bool // the solver has set its motion, with what it is carried by
	clear    bool // no solid is in the way of its motion
	fast     bool // the solver's contacts do not cover its path
	crushed  bool
	// wasCrushed is its Body's Crushed as the tick began.
	wasCrushed bool
}

func (r *rigid) centre() vec { return r.from.Add(r.shape.centre) }

// dynamics moves the Bodies.
type dynamics struct {
	*Space
	rigids []rigid // in creation order
	byKey  []int32 // by the proxy's key
	solver solver.Solver
	bodyGroups
	contactFinder
	impactQueue
	hits   []bodyHit
	rides  []ride
	riders []int32
	// shortfall is the most by which the box of a Body in a crowd falls short of its lookout.
	shortfall           float64
	anyFast, anyCrushed bool
	listening           bool // some Body wants to know its hits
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
	d.hits, d.rides, d.listening, d.anyFast, d.anyCrushed = d.hits[:0], d.rides[:0], false, false, false
	d.solver.Discs = resize(d.solver.Discs, len(d.awakeRigid))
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

// list calls nothing, which in wasm would make all of it slow.
//
//go:noinline
func (d *dynamics) list() {
	n, proxies, shortfall := 0, d.proxies, 0.0
	rigids, bodies, discs := d.rigids, d.solver.Bodies[:len(d.rigids)], d.solver.Discs[:len(d.rigids)]
	for _, slot := range d.awakeRigid {
		p := &proxies[slot]
		if !p.slides() {
			continue
		}
		r, b, f := &rigids[n], p.body, &p.figure
		// Pointers are stored only if they differ, since that may take a call.
		if r.proxy != p || r.body != b || r.shape != f {
			r.proxy, r.body, r.shape = p, b, f
		}
		r.planned, r.velocity, r.key, r.lastHit, r.record, r.ride = p.at.Sub(p.from), vec(*p.velocity), p.key, 0, 0, 0
		r.rigidFlags = rigidFlags{steered: p.controlled, meetsAll: b.CollidesWith == nil, jammed: b.jammed, wasCrushed: b.Crushed}
		if g := d.glides.find(p.entity); g != nil {
			r.steered |= g.axes & bothAxes
		}
		if r.half, _ = ordered(f.half.X, f.half.Y); f.kind == compoundFigure {
			r.half, _ = ordered(f.reach.X, f.reach.Y)
		}
		if r.weight, r.bounce = 0, 0; b.Crushed {
			r.planned, d.anyCrushed = vec{}, true
		} else if b.Mass > 0 {
			r.weight = 1 / (b.Mass + 1e-30)
		}
		if b.jammed {
			b.jammed = false
		} else if b.Bounce > 0 {
			r.bounce, _ = ordered(b.Bounce, 1)
		}
		step, spare := length(r.planned), freeLookout
		if r.soft = r.steered == bothAxes; r.soft {
			spare = steeredLookout
		}
		slow, _ := ordered(step, r.half)
		r.lookout, r.reach, r.fast = slow+float64(spare*r.half), step+float64(spare*r.half), step > r.half || r.bounce > 0

		body, disc := &bodies[n], &discs[n]
		*body = solver.Body{}
		body.Motion, body.Fixed = solver.Vec(r.planned), r.weight == 0
		if fall := scale(vec(b.Gravity), ecs.TickSeconds*ecs.TickSeconds); step < 2*span(fall) {
			body.Fall = solver.Vec32{X: float32(fall.X), Y: float32(fall.Y)}
		}
		disc.Centre, disc.Radius, disc.Paired = solver.Vec(p.from.Add(f.centre)), 0, false
		if d.listening = d.listening || b.listens(); r.soft && f.kind == circleFigure && r.bounce == 0 && r.weight > 1e-30 {
			disc.Radius, disc.Weight, disc.Lookout = float32(r.half), float32(r.weight), float32(r.lookout)
			if !r.fast && !b.listens() {
				// Two of a crowd need not hear of each other until they would use up their give.
				_, r.reach = ordered(step-float64(crowdGive/2*r.half), 0)
				_, shortfall = ordered(shortfall, r.lookout-r.reach)
				disc.Lookout = float32(r.reach)
			}
		}
		d.byKey[p.key] = int32(n)
		n++
	}
	d.rigids, d.solver.Bodies, d.solver.Discs, d.shortfall = rigids[:n], bodies[:n], discs[:n], shortfall
}

// wriggle varies the give of a Body at a wall. A crowd would otherwise form an arch across a door, and stay so.
func (r *rigid) wriggle(tick uint64) float32 {
	phase := float64((tick + 13*uint64(r.order)) % wrigglePeriod)
	return float32(wriggleShare * (math.Abs(float64(phase*(4.0/wrigglePeriod))-2) - 1))
}

// hasRightOfWay comes to each Body in turn, for a quarter of the time.
func (r *rigid) hasRightOfWay(tick uint64) bool {
	return (tick+25*uint64(r.order))%shovePeriod < shovePeriod/4
}

// wallLookout is how near a solid must be for the solver to hear of it.
func (r *rigid) wallLookout() float64 { return r.lookout + float64(maxSeparation*r.half) }

// apply gives the proxies what the solver found.
//
//go:noinline
func (d *dynamics) apply() {
	bodies, discs := d.solver.Bodies[:len(d.rigids)], d.solver.Discs[:len(d.rigids)]
	for i := range d.rigids {
		r, b := &d.rigids[i], &bodies[i]
		p, motion, reach := r.proxy, r.planned, r.wallLookout()
		if r.solved = discs[i].Paired && !r.wasCrushed; r.solved {
			motion = vec(b.Motion)
		}
		if r.clear = !r.blocked && !r.wasCrushed && dot(motion, motion) <= reach*reach; !r.soft {
			reach = r.lookout
		}
		r.fast = r.fast || dot(motion, motion) > reach*reach
		if d.anyFast = d.anyFast || r.fast; !r.solved {
			continue
		}
		v := along(r.velocity, vec(b.Velocity).Sub(r.planned), ecs.TicksPerSecond)
		// What is left of a velocity that was taken away is only rounding.
		if math.Abs(v.X) < restingSpeed {
			v.X = 0
		}
		if math.Abs(v.Y) < restingSpeed || r.ride != 0 && d.rides[r.ride-1].supported && v.Y < 0 && r.velocity.Y >= 0 {
			v.Y = 0
		}
		r.velocity = pick(r.steered&^p.controlled, r.velocity, v)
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
