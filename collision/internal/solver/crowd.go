package solver

import (
	"math"

	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/internal/data/cheap"
)

// A horde has several contacts for each body, so these loops are most of what it costs. None makes a call, which in
// wasm would make all of it slow, and none branches on what no processor could predict.

// softRecovery is the share of a soft overlap that is undone in a tick, where there is room.
const softRecovery = 0.2

// Disc is all that a pair needs of a body.
type Disc struct {
	Centre Vec
	// Radius is 0 unless it is a steered circle.
	Radius, Lookout, Weight float32
	// Paired is set once another is near.
	Paired bool
}

// AddCrowd makes the soft contacts between steered circles, and shares out their motion. It returns the other pairs.
// give is a share of the smaller radius. Going through the pairs backwards in every other tick favours no direction.
//
//go:noinline
func (s *Solver) AddCrowd(pairs []grid.Pair, give float64, backwards bool) (others []grid.Pair) {
	s.Soft, s.others = resize(s.Soft, len(pairs)+1), resize(s.others, len(pairs))
	n, left := addCrowd(pairs, s.Discs, s.Bodies, s.Soft, s.others, give, backwards)
	s.Soft, s.relaxed = s.Soft[:n], n
	return s.others[:left]
}

//go:noinline
func addCrowd(pairs []grid.Pair, discs []Disc, bodies []Body, contacts []Contact, others []grid.Pair, give float64, backwards bool) (n, left int) {
	i, step := 0, 1
	if backwards {
		i, step = len(pairs)-1, -1
	}
	for bodies = bodies[:len(discs)]; uint(i) < uint(len(pairs)); i += step {
		pair := pairs[i]
		a, b := &discs[pair.A], &discs[pair.B]
		a.Paired, b.Paired = true, true
		apart := b.Centre.minus(a.Centre)
		distance := math.Sqrt(dot(apart, apart))
		if distance*float64(a.Radius*b.Radius) < 1e-12 {
			others[left] = pair
			left++
			continue
		}
		// The give is more than what a normal that is taken at the start can be out by, so no sweep is needed.
		reach := float64(a.Radius) + float64(b.Radius)
		normal, gap, share := apart.times(1/distance), distance-reach, float64(a.Weight/(a.Weight+b.Weight))
		ma, mb, room := &bodies[pair.A].Motion, &bodies[pair.B].Motion, positive(gap)
		pressed := positive(dot(ma.minus(*mb), normal) - room - float64((gap-room)*softRecovery))
		ofA := float64(pressed * share)
		ma.add(normal, -ofA)
		mb.add(normal, pressed-ofA)
		c := &contacts[n]
		c.A, c.B, c.Normal, c.Gap, c.Share, c.Pressed = pair.A, pair.B, normal, gap, share, pressed
		c.Give = float64((reach - math.Abs(float64(a.Radius-b.Radius))) * 0.5 * give)
		n += int(cheap.Bit(gap < float64(a.Lookout+b.Lookout)) | cheap.Bit(pressed > 0))
	}
	return n, left
}

// limitCrowd gives each of two bodies that overlap its own part of the room that is left. It then does not matter
// what the other does, so one pass is enough however deep the crowd is. It returns the contacts that this does not settle.
func (s *Solver) limitCrowd() (open []int32) {
	s.open, s.deep, s.excess = resize(s.open, len(s.Soft)+1), resize(s.deep, len(s.Rigid)+2*len(s.Soft)+1), resize(s.excess, len(s.Bodies))
	open, s.deep = slideApart(s.Soft, s.Bodies, s.open, s.deep, len(s.Rigid))
	if len(s.Soft) == 0 {
		return nil
	}
	for i := range s.Walls {
		w := &s.Walls[i]
		motion := &s.Bodies[w.Body].Motion
		motion.add(w.Normal, positive(-w.room(*motion)))
	}
	clear(s.excess)
	slowDown(s.Soft, s.Bodies, s.excess)
	return open
}

// ownRoom is how far each of two may approach the other. It is vast unless they overlap.
func ownRoom(gap, give float64) float64 {
	return float64(positive(gap+give)*0.5) + float64(positive(gap)*0x1p20)
}

// slideApart also lists the contacts that have a gap, and from first on numbers those that are too deep.
//
//go:noinline
func slideApart(contacts []Contact, bodies []Body, open, deep []int32, first int) ([]int32, []int32) {
	var opened, deepened int
	for i := range contacts {
		c := &contacts[i]
		a, b := &bodies[c.A], &bodies[c.B]
		c.Give = float64(c.Give * float64(1+a.Wriggle+b.Wriggle))
		room := ownRoom(c.Gap, c.Give)
		a.Motion.add(c.Normal, -positive(dot(a.Motion, c.Normal)-room))
		b.Motion.add(c.Normal, positive(-dot(b.Motion, c.Normal)-room))
		open[opened], deep[deepened] = int32(i), int32(first+i)
		opened += int(cheap.Bit(c.Gap > 0))
		deepened += int(cheap.Bit(c.Gap < c.Give*(-1-2*softSlop)))
	}
	return open[:opened], deep[:deepened]
}

// slowDown scales each motion until it keeps all its contacts, since sliding along one may break another.
//
//go:noinline
func slowDown(contacts []Contact, bodies []Body, excess []float64) {
	excess = excess[:len(bodies)]
	for i := range contacts {
		c := &contacts[i]
		perRoom := 1 / (ownRoom(c.Gap, float64(c.Give*(1+softSlop))) + 1e-6)
		a, b := &excess[c.A], &excess[c.B]
		*a += positive(float64(dot(bodies[c.A].Motion, c.Normal)*perRoom) - 1 - *a)
		*b += positive(-float64(dot(bodies[c.B].Motion, c.Normal)*perRoom) - 1 - *b)
	}
	for i, over := range excess {
		bodies[i].Motion = bodies[i].Motion.times(1 / (1 + over))
	}
}

func (s *Solver) broken(c *Contact) bool {
	return dot(s.Bodies[c.A].Motion.minus(s.Bodies[c.B].Motion), c.Normal)-positive(c.Gap+c.Give) > c.Give*softSlop
}

//go:noinline
func (s *Solver) keepBroken(contacts []int32) []int32 {
	n := 0
	for _, i := range contacts {
		contacts[n] = i
		n += int(cheap.Bit(s.broken(&s.Soft[i])))
	}
	return contacts[:n]
}
