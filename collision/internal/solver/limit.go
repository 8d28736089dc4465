package solver

import "github.com/flintecs/flint/internal/data/cheap"

const (
	// exact is the overlap that Limit lets pass. It is less than what collision takes for a touch.
	exact = 1e-11
	// softSlop is the same for a soft contact, as a share of its give.
	softSlop = 0.05

	// The more often a body is corrected, the more bluntly: it slides, then it is slowed, and at last it stands.
	slidingVisits = 6
	slowingVisits = 24
)

// Limit cuts motions short until no overlap grows, beyond the give of a soft contact.
func (s *Solver) Limit() {
	s.limitCrowd()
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
	s.chosen = resize(s.chosen, len(s.Soft)+1)
	for _, i := range listBroken(s.chosen, s.Soft, s.Bodies) {
		s.check(&s.Soft[i])
	}
	s.drain()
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

// limitCrowd gives each of two bodies that overlap its own part of the room that is left. It then does not matter
// what the other does, so one pass is enough however deep the crowd is.
func (s *Solver) limitCrowd() {
	if len(s.Soft) == 0 {
		return
	}
	s.chosen, s.scales = resize(s.chosen, len(s.Soft)+1), resize(s.scales, len(s.Bodies))
	pressed := slideApart(s.chosen, s.Soft, s.Bodies)
	for i := range s.Walls {
		w := &s.Walls[i]
		motion := &s.Bodies[w.Body].Motion
		motion.add(w.Normal, positive(-w.room(*motion)))
	}
	slowDown(pressed, s.Soft, s.Bodies, s.scales)
}

// slideApart returns the contacts that overlap.
//
//go:noinline
func slideApart(pressed []int32, contacts []Contact, bodies []Body) []int32 {
	n := 0
	for i := range contacts {
		pressed[n] = int32(i)
		n += int(cheap.Bit(contacts[i].Gap < 0))
	}
	for _, i := range pressed[:n] {
		c := &contacts[i]
		a, b, half := &bodies[c.A].Motion, &bodies[c.B].Motion, float64(positive(c.Gap+c.Give)*0.5)
		a.add(c.Normal, -positive(dot(*a, c.Normal)-half))
		b.add(c.Normal, positive(-dot(*b, c.Normal)-half))
	}
	return pressed[:n]
}

//go:noinline
func slowDown(pressed []int32, contacts []Contact, bodies []Body, scales []float64) {
	for i := range scales {
		scales[i] = 1
	}
	for _, i := range pressed {
		c := &contacts[i]
		half := float64(positive(c.Gap+c.Give)*0.5) + float64(c.Give*(softSlop/4))
		if approach := dot(bodies[c.A].Motion, c.Normal); approach*scales[c.A] > half {
			scales[c.A] = half / approach
		}
		if approach := -dot(bodies[c.B].Motion, c.Normal); approach*scales[c.B] > half {
			scales[c.B] = half / approach
		}
	}
	for i, scale := range scales {
		bodies[i].Motion = bodies[i].Motion.times(scale)
	}
}

//go:noinline
func listBroken(broken []int32, contacts []Contact, bodies []Body) []int32 {
	n := 0
	for i := range contacts {
		c := &contacts[i]
		closing := dot(bodies[c.A].Motion.minus(bodies[c.B].Motion), c.Normal)
		broken[n] = int32(i)
		n += int(cheap.Bit(closing-positive(c.Gap+c.Give) > c.Give*softSlop))
	}
	return broken[:n]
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
	back := n.times(-1)
	firmA, firmB := a.holdsOff(n) && (!soft || a.driven), b.holdsOff(back) && (!soft || b.driven)
	switch {
	case firmA && !firmB && b.visits < slidingVisits:
		s.shove(c.B, a, n, excess)
	case firmB && !firmA && a.visits < slidingVisits:
		s.shove(c.A, b, back, excess)
	case excess > exact:
		inA, inB := a.approach(n), b.approach(back)
		if inA+inB <= exact {
			return
		}
		share := 1 - positive(1-excess/(inA+inB))
		s.retract(c.A, n, inA, share, firmB)
		s.retract(c.B, back, inB, share, firmA)
	}
	if excess > exact {
		c.Pressed += excess
	}
}

func (b *Body) drives() bool { return b.driven || b.Fixed && b.Motion != Vec{} }

func (b *Body) approach(n Vec) float64 {
	if b.Fixed {
		return 0
	}
	return positive(dot(b.Motion, n))
}

// shove moves a body out of the way of one that cannot give, and braces it in turn.
func (s *Solver) shove(body int32, by *Body, n Vec, excess float64) {
	b := &s.Bodies[body]
	braced, driven := b.Braced|Direction(n), b.driven || by.drives()
	if excess > exact {
		b.Motion.add(n, excess)
		b.visits++
		// Only what is driven gives speed, or a wedge would make energy.
		least := dot(by.Velocity, n)
		if !by.drives() {
			least = -positive(-least)
		}
		b.Velocity.add(n, positive(least-dot(b.Velocity, n)))
	} else if braced == b.Braced && driven == b.driven {
		return
	}
	b.Braced, b.driven = braced, driven
	s.enqueue(body)
}

// retract takes back a share of a body's approach. Against what is free to move it keeps its velocity, so that no momentum is lost.
func (s *Solver) retract(body int32, n Vec, approach, share float64, againstFirm bool) {
	b := &s.Bodies[body]
	switch {
	case approach == 0 || b.visits > slowingVisits:
		return
	case b.visits < slidingVisits:
		if b.Motion.add(n, -approach*share); againstFirm {
			b.Velocity.add(n, -positive(dot(b.Velocity.minus(b.Motion), n)))
		}
	default:
		if b.visits == slowingVisits {
			share = 1
		}
		if b.Motion = b.Motion.times(1 - share); againstFirm {
			b.Velocity = b.Motion
		}
	}
	b.visits++
	s.enqueue(body)
}
