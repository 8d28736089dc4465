// Package solver finds how far bodies that touch may go in one tick. It knows only normals and gaps.
//
// Solve shares out momentum, by projected Gauss-Seidel. That cannot converge in a tall stack or a deep crowd, so
// Limit then takes back what would still overlap, working outwards from the walls. Separate parts what overlaps already.
// Motions and velocities are distances a tick. Nothing is kept from one tick to the next.
package solver

import (
	"math"

	"github.com/flintecs/flint/collision/internal/grid"
)

// Vec is a motion or a normal.
type Vec struct{ X, Y float64 }

// Vec32 keeps a Body small.
type Vec32 struct{ X, Y float32 }

// Each product is converted, which keeps the compiler from fusing it with an addition.
func dot(a, b Vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) }

func (v *Vec) add(n Vec, by float64) { v.X, v.Y = v.X+float64(n.X*by), v.Y+float64(n.Y*by) }

func (v Vec) minus(o Vec) Vec { return Vec{v.X - o.X, v.Y - o.Y} }

func (v Vec) times(by float64) Vec { return Vec{float64(v.X * by), float64(v.Y * by)} }

// positive is max(x, 0), with no branch. The built-in is a call in wasm.
func positive(x float64) float64 { return float64((x + math.Abs(x)) * 0.5) }

// Slop is the overlap that counts as a touch.
const Slop = 0.01

// Body is one that moves.
type Body struct {
	// Motion is what it wants, and then what it gets. Velocity is what it goes on with.
	Motion, Velocity Vec
	// Fall is what gravity has added to Motion, if it was all but at rest before.
	Fall Vec32
	// Wriggle is half the share by which the give of its soft contacts is changed.
	Wriggle float32
	// Fixed is set if no other body moves it.
	Fixed bool
	// Braced has the directions in which it holds others off, since a wall is behind it. See [Direction].
	Braced uint8

	driven    bool   // what is behind it moves
	depth     uint16 // how many lie between it and the driver
	held      bool   // back by one that is braced
	queued    bool
	visits    uint8
	first     int32 // of its contacts, plus 1
	firstWall int32 // likewise
}

// Direction gives the bits of Braced for a normal.
func Direction(n Vec) (bits uint8) {
	const least = 0.4
	if n.X > least {
		bits = 1
	} else if n.X < -least {
		bits = 2
	}
	if n.Y > least {
		bits |= 4
	} else if n.Y < -least {
		bits |= 8
	}
	return bits
}

// Contact keeps two bodies apart.
type Contact struct {
	A, B   int32
	Normal Vec     // from A to B
	Gap    float64 // negative if they overlap
	Share  float64 // of a correction that A takes; B takes the rest
	// Give is how far a soft contact may overlap.
	Give float64
	// Pressed is how far it held them apart.
	Pressed float64
}

// Wall keeps a body out of a solid.
type Wall struct {
	Body, Solid int32
	Normal      Vec // out of the solid
	Gap         float64
	Advance     float64 // the solid's own motion along the normal
	Pressed     float64

	next int32
}

// Solver is filled in and then run, once in each tick.
type Solver struct {
	Bodies []Body
	Discs  []Disc // by body
	// Soft contacts are those of a steered crowd, whose velocities do not last.
	Rigid, Soft []Contact
	Walls       []Wall

	links      [][2]int32 // by contact, rigid ones first: the next of A and of B, plus 1
	queue      []int32
	shoves     []shove
	others     []grid.Pair
	relaxed    int // how many soft contacts have had their try
	open, deep []int32
	excess     []float64
	// pushes is all zero between ticks.
	pushes    []Vec
	isReady   bool // links are made
	anyDriven bool
}

// Reset empties the lists, and keeps their memory.
func (s *Solver) Reset() {
	s.Bodies, s.Rigid, s.Soft, s.Walls = s.Bodies[:0], s.Rigid[:0], s.Soft[:0], s.Walls[:0]
	s.shoves, s.isReady, s.anyDriven = s.shoves[:0], false, false
}

// Solve exchanges momentum until nothing runs into anything, or it has tried for long enough. Soft contacts get one try.
func (s *Solver) Solve() {
	relax(s.Soft[s.relaxed:], s.Bodies, softRecovery)
	for range min(max(8192/(len(s.Rigid)+1), 6), 64) {
		if change := relax(s.Rigid, s.Bodies, 0) + relaxWalls(s.Walls, s.Bodies); len(s.Rigid) == 0 || change < 1e-13 {
			break
		}
	}
	for i := range s.Bodies {
		s.Bodies[i].Velocity = s.Bodies[i].Motion
	}
}

//go:noinline
func relax(contacts []Contact, bodies []Body, recovery float64) (change float64) {
	for i := range contacts {
		c := &contacts[i]
		a, b, n := &bodies[c.A].Motion, &bodies[c.B].Motion, c.Normal
		room := positive(c.Gap)
		room += float64((c.Gap - room) * recovery)
		pressed := positive(c.Pressed - room - dot(b.minus(*a), n))
		more := pressed - c.Pressed
		c.Pressed, change = pressed, change+math.Abs(more)
		ofA := float64(more * c.Share)
		a.add(n, -ofA)
		b.add(n, more-ofA)
	}
	return change
}

//go:noinline
func relaxWalls(walls []Wall, bodies []Body) (change float64) {
	for i := range walls {
		w := &walls[i]
		motion := &bodies[w.Body].Motion
		pressed := positive(w.Pressed - w.room(*motion))
		more := pressed - w.Pressed
		w.Pressed, change = pressed, change+math.Abs(more)
		motion.add(w.Normal, more)
	}
	return change
}

// room is the gap that is left after a motion.
func (w *Wall) room(motion Vec) float64 { return w.Gap - w.Advance + dot(motion, w.Normal) }

// Left is the gap that is left once the tick is over.
func (s *Solver) Left(c *Contact) float64 {
	return c.Gap + dot(s.Bodies[c.B].Motion.minus(s.Bodies[c.A].Motion), c.Normal)
}

// LeftAt is Left for a wall.
func (s *Solver) LeftAt(w *Wall) float64 { return w.room(s.Bodies[w.Body].Motion) }

// Land ends the approach of the bodies that came to touch in this tick. Until now they were only slowed, so as to arrive.
func (s *Solver) Land() {
	for i := range s.Rigid {
		c := &s.Rigid[i]
		if c.Gap <= 0 || c.Pressed == 0 || s.Left(c) > Slop {
			continue
		}
		a, b, share := &s.Bodies[c.A], &s.Bodies[c.B], c.Share
		if firmA, firmB := a.standsFirm(c.Normal), b.standsFirm(c.Normal.times(-1)); firmA && !firmB {
			share = 0
		} else if firmB && !firmA {
			share = 1
		}
		closing := positive(dot(a.Velocity.minus(b.Velocity), c.Normal))
		a.Velocity.add(c.Normal, -closing*share)
		b.Velocity.add(c.Normal, closing*(1-share))
	}
	for i := range s.Walls {
		if w := &s.Walls[i]; w.Pressed > 0 && s.LeftAt(w) <= Slop {
			v := &s.Bodies[w.Body].Velocity
			v.add(w.Normal, positive(w.Advance-dot(*v, w.Normal)))
		}
	}
}

// standsFirm leaves out one that comes on by itself. If that could not be slowed, it would make energy.
func (b *Body) standsFirm(n Vec) bool {
	return b.holdsOff(n) && (b.Fixed || b.driven || dot(b.Velocity, n) <= exact)
}

func (b *Body) holdsOff(n Vec) bool { return b.Fixed || b.Braced&Direction(n) != 0 }

func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/2+8)
	}
	return s[:n]
}
