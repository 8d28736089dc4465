package collision

import (
	"math"
	"slices"

	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/collision/internal/solver"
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
	motion      vec     // of the other
}

func (d *dynamics) findContacts(pairs []grid.Pair) {
	d.candidates, d.faces = d.candidates[:0], resize(d.faces, len(d.rigids))
	others := d.solver.AddCrowd(pairs, crowdGive, d.tick%2 == 1)
	d.findWalls()
	for _, pair := range others {
		d.addPair(pair.A, pair.B)
	}
	// Which faces a Body touches is known only now.
	for i := range d.candidates {
		c := &d.candidates[i]
		r := &d.rigids[c.body]
		p, misfit := d.smooth(c.body, c.plane, c.a, c.b, c.at, c.motion)
		if c.wall {
			d.solver.Walls = append(d.solver.Walls, solver.Wall{Body: c.body, Solid: c.other, Normal: solver.Vec(p.normal), Gap: p.gap, Advance: dot(c.motion, p.normal)})
			if r.soft && p.gap <= steeredLookout*r.half && r.hasRightOfWay(d.tick) {
				d.solver.Shove(c.body, solver.Vec(scale(unit(r.planned), math.Min(length(r.planned), maxShove*r.half))))
			}
			d.standOnSolid(c.body, &d.proxies[c.other], p, c.motion)
			continue
		}
		if other, its := d.smooth(c.other, c.reversed(), c.b, c.a, negate(c.at), r.planned); its < misfit {
			p = other.reversed()
		}
		d.addContact(c.body, c.other, p)
	}
}

func (d *dynamics) addPair(i, j int32) {
	a, b := &d.rigids[i], &d.rigids[j]
	if a.weight+b.weight == 0 {
		return
	}
	at, motion, within := a.from.Sub(b.from), a.planned.Sub(b.planned), a.lookout+b.lookout
	eachPair(&a.figure, &b.figure, at, vec{}, within, func(k, l int) bool {
		f, g := a.figure.part(k), b.figure.part(l)
		p, found, clear := planeBetween(f, g, at, motion, within, a.order*7919+b.order)
		a.fast = a.fast || !clear
		switch {
		case !found || bounceBetween(a, b) > 0 && p.bounces(motion, max(a.restingStep(p.normal), b.restingStep(p.normal))):
		case f.kind == circleFigure && g.kind == circleFigure:
			d.addContact(i, j, p)
		default:
			d.candidates = append(d.candidates, candidate{plane: p, body: i, other: j, a: f, b: g, at: at, motion: b.planned})
			if p.isFace(f, g, at) {
				d.lean(i, p, b.planned)
				d.lean(j, p.reversed(), a.planned)
			}
		}
		return true
	})
}

// addContact takes a normal that points out of the second Body.
func (d *dynamics) addContact(i, j int32, p plane) {
	a, b := &d.rigids[i], &d.rigids[j]
	c := solver.Contact{A: j, B: i, Normal: solver.Vec(p.normal), Gap: p.gap, Share: b.weight / (a.weight + b.weight)}
	if a.soft && b.soft && a.weight*b.weight > 0 {
		c.Give = float64(crowdGive * math.Min(a.half, b.half))
		d.solver.Soft = append(d.solver.Soft, c)
		return
	}
	d.solver.Rigid = append(d.solver.Rigid, c)
	d.standOn(i, j, p)
	d.standOn(j, i, p.reversed())
}

// findWalls lists the solids that each Body could be pushed into.
func (d *dynamics) findWalls() {
	for first := 0; first < len(d.rigids) && d.anySolids(); first += blockSize {
		block := d.rigids[first:min(first+blockSize, len(d.rigids))]
		probes, start := d.probes[:len(block)], len(d.candidates)
		aimAtWalls(probes, block, d.solver.Discs[first:])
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
				d.lean(c.body, c.plane, c.motion)
			}
		}
	}
}

//go:noinline
func aimAtWalls(probes []grid.Probe, block []rigid, discs []solver.Disc) {
	for i := range block {
		r := &block[i]
		reach := r.wallLookout() + contactDistance
		probes[i].Aim(r.key, boxAround(vec(discs[i].Centre), r.shape.reach.X+reach, r.shape.reach.Y+reach))
	}
}

func (d *dynamics) addWall(i, slot int32) {
	r, solid, paired := &d.rigids[i], &d.proxies[slot], d.solver.Discs[i].Paired
	if !r.blockedBy(solid) {
		return
	}
	// Planes are all that a steered Body needs of a plain wall. The rest is for a slider.
	plain := r.soft && r.bounce == 0 && !r.collider.Walks && !solid.mobile && !solid.moved() && !solid.turned && !solid.collider.OneWay
	if r.blocked = r.blocked || !plain; r.blocked && !paired {
		return
	}
	start := d.startFor(solid, r.centre())
	at, motion, within := r.from.Sub(start), solid.at.Sub(start), r.wallLookout()
	relative := r.planned.Sub(motion)
	eachPair(&r.figure, &solid.figure, at, vec{}, within+span(motion), func(k, l int) bool {
		f, g := r.figure.part(k), solid.figure.part(l)
		p, found, clear := planeBetween(f, g, at, relative, within+span(motion), 0)
		inside := found && p.gap < -toleranceFor(span(r.from)+span(start)+g.size)
		r.blocked = r.blocked || !clear || inside || found && !paired && p.gap+dot(relative, p.normal) < 0
		switch {
		case !found || !paired || inside || solid.collider.OneWay && !solid.isTop(p.normal):
		case r.bounceOff(solid) > 0 && p.bounces(relative, r.restingStep(p.normal)):
		default:
			d.candidates = append(d.candidates, candidate{p, i, slot, true, f, g, at, motion})
			if p.gap <= solver.Slop {
				d.solver.Bodies[i].Wriggle = r.wriggle(d.tick)
			}
		}
		return true
	})
}
