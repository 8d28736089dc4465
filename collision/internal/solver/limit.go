package solver

import "github.com/flintecs/flint/internal/data/cheap"

const (
	// exact is the overlap that Limit lets pass. It is less than what collision takes for a touch.
	exact = 1e-11
	// softSlop is the same for a soft contact, as a share of its give.
	softSlop = 0.1

	// The more often a body is corrected, the more bluntly: it slides, then it is slowed, and at last it stands.
	slidingVisits = 6
	slowingVisits = 24
)

// Limit cuts motions short until no overlap grows, beyond the give of a soft contact.
func (s *Solver) Limit() {
	shoving := s.mayShove()
	open := s.limitCrowd()
	if shoving {
		s.startShoves()
	}
	for i := range s.Walls {
		w := &s.Walls[i]
		b := &s.Bodies[w.Body]
		w.next, b.firstWall = b.firstWall, int32(i+1)
	}
	for i := range s.Walls {
		if b := &s.Bodies[s.Walls[i].Body]; b.firstWall == int32(i+1) {
			s.keepOut(b)
		}
	}
	// Walls come first, so that a stack is settled in one pass from its foot.
	for i := range s.Rigid {
		if c := &s.Rigid[i]; s.Bodies[c.A].Braced|s.Bodies[c.B].Braced != 0 {
			s.check(c)
		}
	}
	s.drain()
	for i := range s.Rigid {
		s.check(&s.Rigid[i])
	}
	for _, i := range s.keepBroken(open) {
		s.check(&s.Soft[i])
	}
	s.drain()
	s.settleVelocities()
}

// Carry adds to a body's motion after Limit, as far as there is room.
func (s *Solver) Carry(body int32, by Vec) {
	b := &s.Bodies[body]
	b.Motion.add(by, 1)
	b.visits = 0
	s.enqueue(body)
	s.drain()
}

// room is how much nearer two bodies may come.
func (c *Contact) room() float64 {
	if room := c.Gap + c.Give; room > 0 || c.Give == 0 && room > -Slop {
		return room
	}
	return 0
}

// keepOut takes a body's motion out of its walls, and braces it by those that it ends on.
func (s *Solver) keepOut(b *Body) {
	for round := 0; b.firstWall != 0; round++ {
		broken, moving := false, false
		for i := b.firstWall; i != 0; i = s.Walls[i-1].next {
			w := &s.Walls[i-1]
			room := w.room(b.Motion)
			if moving = moving || w.Advance != 0; room < -exact {
				b.Motion.add(w.Normal, -room)
				b.Velocity.add(w.Normal, positive(w.Advance-dot(b.Velocity, w.Normal)))
				w.Pressed, broken = w.Pressed-room, true
			}
			if room < Slop {
				b.Braced, b.driven = b.Braced|Direction(w.Normal), b.driven || w.Advance > 0
			}
		}
		if !broken {
			return
		} else if round == 3 {
			if !moving { // It is wedged.
				b.Motion, b.Velocity = Vec{}, Vec{}
			}
			return
		}
	}
}

func (s *Solver) enqueue(body int32) {
	if b := &s.Bodies[body]; !b.queued {
		b.queued, s.queue = true, append(s.queue, body)
	}
}

// drain checks the contacts of each body that was corrected, until none is left.
func (s *Solver) drain() {
	if len(s.queue) > 0 && !s.isReady {
		s.link()
	}
	for next := 0; next < len(s.queue); next++ {
		body := s.queue[next]
		b := &s.Bodies[body]
		b.queued = false
		s.keepOut(b)
		for i := b.first; i != 0; {
			c := s.contact(i - 1)
			s.check(c)
			i = s.links[i-1][cheap.Bit(c.B == body)]
		}
	}
	s.queue = s.queue[:0]
}

func (s *Solver) contact(i int32) *Contact {
	if int(i) < len(s.Rigid) {
		return &s.Rigid[i]
	}
	return &s.Soft[int(i)-len(s.Rigid)]
}

//go:noinline
func (s *Solver) link() {
	s.links, s.isReady = resize(s.links, len(s.Rigid)+len(s.Soft)), true
	links, bodies := s.links, s.Bodies
	for i := range links {
		c := s.contact(int32(i))
		a, b := &bodies[c.A], &bodies[c.B]
		links[i], a.first, b.first = [2]int32{a.first, b.first}, int32(i+1), int32(i+1)
	}
}

// check corrects a contact that is broken, and passes bracing on through one that is tight.
func (s *Solver) check(c *Contact) {
	a, b, n := &s.Bodies[c.A], &s.Bodies[c.B], c.Normal
	excess, soft := dot(a.Motion.minus(b.Motion), n)-c.room(), c.Give > 0
	if excess < -Slop || soft && excess <= c.Give*softSlop {
		return
	}
	if excess > exact {
		c.Pressed += excess
	}
	back := n.times(-1)
	firmA, firmB := a.holdsOff(n), b.holdsOff(back)
	if soft {
		// In a crowd, all make way for what is nearer to the driver.
		firmA, firmB = a.driven && (!b.driven || a.depth <= b.depth), b.driven && (!a.driven || b.depth < a.depth)
	}
	if firmA && !firmB {
		excess -= s.yield(c.B, a, n, excess)
	} else if firmB && !firmA {
		excess -= s.yield(c.A, b, back, excess)
	}
	if inA, inB := a.approach(n), b.approach(back); excess > exact && inA+inB > exact {
		share := 1 - positive(1-excess/(inA+inB))
		s.retract(c.A, n, inA, share)
		s.retract(c.B, back, inB, share)
		a.held, b.held = a.held || b.held || b.Braced != 0, a.held || b.held || a.Braced != 0
	}
}

func (b *Body) drives() bool { return b.driven || b.Fixed && b.Motion != Vec{} }

func (b *Body) approach(n Vec) float64 {
	if b.Fixed {
		return 0
	}
	return positive(dot(b.Motion, n))
}

// yield makes a body give way to one that cannot, braces it in turn, and returns how far it gave. Only what is
// driven can shove it, or a wedge would make energy. To anything else it gives up no more than its own approach.
func (s *Solver) yield(body int32, to *Body, n Vec, excess float64) float64 {
	b := &s.Bodies[body]
	braced, driven, by := b.Braced|Direction(n), b.driven || to.drives(), 0.0
	if !b.driven && driven {
		b.depth, s.anyDriven = to.depth+1, true
	}
	if approach := -dot(b.Motion, n); to.drives() && b.visits < slowingVisits || b.visits < slidingVisits && approach >= excess {
		by = excess
	} else if b.visits < slidingVisits {
		by = approach
	}
	if by > exact {
		if b.Motion.add(n, by); !driven && b.sticks(n, by) {
			b.Motion = Vec{}
		}
		b.visits++
	} else if by = 0; braced == b.Braced && driven == b.driven {
		return 0
	}
	b.Braced, b.driven = braced, driven
	s.enqueue(body)
	return by
}

// sticks reports whether a body that was at rest is only sinking, with a heap that is too deep for Solve. Were it
// to slide, the heap would creep for ever.
func (b *Body) sticks(n Vec, correction float64) bool {
	fall := Vec{float64(b.Fall.X), float64(b.Fall.Y)}
	return -dot(n, fall)*correction > 0.2*dot(fall, fall) && dot(b.Motion, b.Motion) < 4*dot(fall, fall)
}

// retract takes back a share of a body's approach.
func (s *Solver) retract(body int32, n Vec, approach, share float64) {
	switch b := &s.Bodies[body]; {
	case approach == 0 || b.visits > slowingVisits:
		return
	case !b.driven && b.sticks(n, -approach*share):
		b.Motion, b.held = Vec{}, true
	case b.visits < slidingVisits:
		b.Motion.add(n, -approach*share)
	case b.visits < slowingVisits:
		b.Motion = b.Motion.times(1 - share)
	default:
		b.Motion = Vec{}
	}
	s.Bodies[body].visits++
	s.enqueue(body)
}

// settleVelocities lets a body that a wall has held back lose that velocity. One that only a free body has held back
// keeps it, so that no momentum is lost.
func (s *Solver) settleVelocities() {
	for i := 0; s.isReady && i < len(s.Bodies); i++ {
		if b := &s.Bodies[i]; b.visits > 0 && (b.Braced != 0 || b.held) {
			b.Velocity = b.Motion
		}
	}
}
