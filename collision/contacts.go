package collision

import (
	"math"
	"slices"

	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/collision/internal/solver"
	"github.com/flintecs/flint/ecs"
)

// contactFinder turns what is near each Body into the solver's contacts.
type contactFinder struct {
	probes     [blockSize]grid.Probe
	candidates []candidate
	faces      []faces // by rigid; it counts only if the rigid is leaning
}

// candidate is a contact in which a flat side takes part, and that may turn out to be a seam.
type candidate struct {
	plane
	body, other int32 // other is a rigid, or the slot of a wall
	wall        bool
	a, b        *figure // the convex parts
	at          vec     // the body as seen from the other
	motion      vec     // of a wall
}

// faces are up to two flat sides that a Body touches.
type faces [2]struct {
	plane
	wall bool
}

func (d *dynamics) findContacts(pairs []grid.Pair) {
	d.candidates, d.faces = d.candidates[:0], resize(d.faces, len(d.rigids))
	d.solver.Soft = resize(d.solver.Soft, len(pairs)+1)
	for _, pair := range d.crowdContacts(pairs) {
		d.addPair(pair.A, pair.B)
	}
	d.findWalls()
	// Which faces a Body touches is known only now.
	for i := range d.candidates {
		if c := &d.candidates[i]; c.wall {
			d.admitWall(c)
		} else if a, b := &d.rigids[c.body], &d.rigids[c.other]; !d.hidden(c.body, c.normal, c.a, c.b, c.at, false) &&
			!d.hidden(c.other, negate(c.normal), c.b, c.a, negate(c.at), false) {
			d.addContact(c.body, c.other, c.plane, a.soft && b.soft)
		}
	}
}

// crowdContacts deals with the pairs of steered circles, which a horde is made of, and returns the others.
// It calls nothing, which in wasm would make all of it slow.
//
//go:noinline
func (d *dynamics) crowdContacts(pairs []grid.Pair) (others []grid.Pair) {
	rigids, contacts, n, left := d.rigids, d.solver.Soft, 0, 0
	for _, pair := range pairs {
		a, b := &rigids[pair.A], &rigids[pair.B]
		a.paired, b.paired = true, true
		apart, reach := b.centre.Sub(a.centre), a.half+b.half
		distance := length(apart)
		if !a.disc || !b.disc || !a.soft || !b.soft || a.weight*b.weight == 0 || distance < 1e-9 {
			pairs[left] = pair
			left++
			continue
		}
		// The give is more than what a normal that is taken at the start can be out by, so no sweep is needed.
		c, smaller := &contacts[n], float64((reach-math.Abs(a.half-b.half))*0.5)
		c.A, c.B, c.Normal, c.Gap = pair.A, pair.B, solver.Vec(scale(apart, 1/distance)), distance-reach
		c.Share, c.Give, c.Pressed = a.weight/(a.weight+b.weight), crowdGive*smaller, 0
		if c.Gap < a.lookout+b.lookout {
			n++
		}
	}
	d.solver.Soft = contacts[:n]
	return pairs[:left]
}

func (d *dynamics) addPair(i, j int32) {
	a, b := &d.rigids[i], &d.rigids[j]
	if a.weight+b.weight == 0 {
		return
	}
	at, motion, within := a.from.Sub(b.from), a.planned.Sub(b.planned), a.lookout+b.lookout
	eachPair(&a.figure, &b.figure, at, vec{}, within, func(k, l int) bool {
		f, g := a.figure.part(k), b.figure.part(l)
		p, found, _ := planeBetween(f, g, at, motion, within, a.order*7919+b.order)
		switch {
		case !found || max(a.bounce, b.bounce) > 0 && p.bounces(motion, max(a.restingStep(p.normal), b.restingStep(p.normal))):
		case f.kind == circleFigure && g.kind == circleFigure:
			d.addContact(i, j, p, a.soft && b.soft)
		default:
			d.candidates = append(d.candidates, candidate{plane: p, body: i, other: j, a: f, b: g, at: at})
			if p.isFace(f, g, at) {
				d.lean(i, p, false)
				d.lean(j, plane{negate(p.normal), p.gap}, false)
			}
		}
		return true
	})
}

// bounces reports whether a meeting is left to the sweep, which times a bounce exactly.
func (p plane) bounces(motion vec, resting float64) bool {
	closing := -dot(motion, p.normal)
	return p.gap > -solver.Slop && (closing > resting || p.gap > resting+solver.Slop)
}

// walkerRest is the slowest landing from which a walker bounces, in pixels a second. Its gravity is its controller's.
const walkerRest = 60

// restingStep is the closing motion that gravity alone gives a Body that lies on something.
func (r *rigid) restingStep(normal vec) float64 {
	speed := float64(math.Abs(dot(vec(r.body.Gravity), normal))*(1.5/ecs.TicksPerSecond)) + restingSpeed
	if r.collider.Walks {
		speed += float64(walkerRest * math.Abs(normal.Y))
	}
	return speed / ecs.TicksPerSecond
}

// addContact takes a normal that points out of the second Body.
func (d *dynamics) addContact(i, j int32, p plane, soft bool) {
	a, b := &d.rigids[i], &d.rigids[j]
	c := solver.Contact{A: j, B: i, Normal: solver.Vec(p.normal), Gap: p.gap, Share: b.weight / (a.weight + b.weight)}
	if soft && a.weight*b.weight > 0 {
		c.Give, _ = ordered(crowdGive*a.half, crowdGive*b.half)
		d.solver.Soft = append(d.solver.Soft, c)
		return
	}
	d.solver.Rigid = append(d.solver.Rigid, c)
	a.standOn(j, b, p)
	b.standOn(i, a, plane{negate(p.normal), p.gap})
}

// findWalls lists the solids that each Body could be pushed into.
func (d *dynamics) findWalls() {
	for first := 0; first < len(d.rigids) && d.anySolids(); first += blockSize {
		block := d.rigids[first:min(first+blockSize, len(d.rigids))]
		probes, start := d.probes[:len(block)], len(d.candidates)
		aimAtWalls(probes, block)
		for _, c := range d.solids {
			if c.index.Len() == 0 || d.solidsOverLimit() {
				continue
			}
			matches := d.indexOf(c).Track(probes, d.keys, maxSolidsMet)
			for _, m := range matches {
				d.addWall(int32(first)+m.Probe, m.ID)
			}
			d.solidsMet += 16 * len(matches)
		}
		// The order of a search is no part of the state.
		slices.SortStableFunc(d.candidates[start:], func(a, b candidate) int {
			if a.body != b.body {
				return int(a.body - b.body)
			}
			return int(d.proxies[a.other].order) - int(d.proxies[b.other].order)
		})
		for i := start; i < len(d.candidates); i++ {
			if c := &d.candidates[i]; c.isFace(c.a, c.b, c.at) {
				d.lean(c.body, c.plane, c.motion == vec{})
			}
		}
	}
}

//go:noinline
func aimAtWalls(probes []grid.Probe, block []rigid) {
	for i := range block {
		r := &block[i]
		reach := r.wallLookout() + contactDistance
		probes[i].Aim(r.key, boxAround(r.centre, r.figure.reach.X+reach, r.figure.reach.Y+reach))
	}
}

func (d *dynamics) addWall(i, slot int32) {
	r, solid := &d.rigids[i], &d.proxies[slot]
	if !r.blockedBy(solid) {
		return
	}
	// Planes are all that a steered Body needs of a plain wall. The rest is for a slider.
	plain := r.soft && r.bounce == 0 && !r.collider.Walks && !solid.mobile && !solid.moved() && !solid.turned && !solid.collider.OneWay
	if r.blocked = r.blocked || !plain; r.blocked && !r.paired {
		return
	}
	start := d.startFor(solid, r.centre)
	at, motion, within := r.from.Sub(start), solid.at.Sub(start), r.wallLookout()
	relative := r.planned.Sub(motion)
	eachPair(&r.figure, &solid.figure, at, vec{}, within+span(motion), func(k, l int) bool {
		f, g := r.figure.part(k), solid.figure.part(l)
		p, found, clear := planeBetween(f, g, at, relative, within+span(motion), 0)
		inside := found && p.gap < -toleranceFor(span(r.from)+span(start)+g.size)
		r.blocked = r.blocked || !clear || inside || found && !r.paired && p.gap+dot(relative, p.normal) < 0
		switch {
		case !found || !r.paired || inside || solid.collider.OneWay && !solid.isTop(p.normal):
		case d.bounceOff(r, solid) > 0 && p.bounces(relative, r.restingStep(p.normal)):
		default:
			d.candidates = append(d.candidates, candidate{p, i, slot, true, f, g, at, motion})
		}
		return true
	})
}

// bounceOff takes in the Body that a solid may have.
func (s *Space) bounceOff(r *rigid, solid *proxy) float64 {
	if b := s.bodies.Read(solid.entity); b != nil && b.Bounce > r.bounce {
		return math.Min(b.Bounce, 1)
	}
	return r.bounce
}

func (d *dynamics) admitWall(c *candidate) {
	r := &d.rigids[c.body]
	if d.hidden(c.body, c.normal, c.a, c.b, c.at, true) {
		return
	}
	d.solver.Walls = append(d.solver.Walls, solver.Wall{Body: c.body, Solid: c.other, Normal: solver.Vec(c.normal), Gap: c.gap, Advance: dot(c.motion, c.normal)})
	r.standOnSolid(&d.proxies[c.other], c.plane, c.motion)
}

// isFace reports whether two parts touch, and at more than their corners.
func (p plane) isFace(a, b *figure, at vec) bool {
	if math.Abs(p.gap) > solver.Slop {
		return false
	}
	tangent := p.normal.Perp()
	return a.project(at, tangent).Overlap(b.project(vec{}, tangent)) > 2*solver.Slop
}

func (d *dynamics) lean(i int32, p plane, wall bool) {
	known := &d.faces[i]
	if r := &d.rigids[i]; !r.leaning {
		r.leaning, *known = true, faces{}
	}
	for k := range known {
		f := &known[k]
		if alike := dot(f.normal, p.normal) > 0.9; f.normal == (vec{}) || alike && p.gap < f.gap {
			f.plane, f.wall = p, wall
			return
		} else if alike {
			return
		}
	}
}

// hidden reports whether the part b lies wholly behind a face that the Body slides along, so that its corner is only a seam.
func (d *dynamics) hidden(i int32, normal vec, a, b *figure, at vec, wall bool) bool {
	r := &d.rigids[i]
	for k := 0; r.leaning && k < len(faces{}); k++ {
		f := &d.faces[i][k]
		if f.normal == (vec{}) || f.normal == normal {
			continue
		}
		if gap := gapAlong(a, b, at, f.normal); gap > -solver.Slop && dot(r.planned, f.normal) <= 0 {
			r.blocked = r.blocked || wall && (!f.wall || gap < f.gap-toleranceFor(0)/4)
			return true
		}
	}
	return false
}
