package solver

import "math"

// softParting is gentle, since in a crowd each push deepens another overlap.
// Ahead of what ploughs through it, the overlaps must be shared out sooner.
const softParting, drivenParting = 0.15, 0.4

// Separate moves apart the bodies that overlap, each by no more than most says. It gives them no velocity, so
// those that were made in one place spread out and then stand.
func (s *Solver) Separate(most func(body int32) float64) {
	deep := s.deep
	for i := range s.Rigid {
		if s.Rigid[i].Gap <= -Slop {
			deep = append(deep, int32(i))
		}
	}
	// What ploughs through a crowd may leave some with no room. The others then share their overlap.
	for i := 0; s.anyDriven && i < len(s.Soft); i++ {
		if c := &s.Soft[i]; c.Gap >= c.Give*(-1-2*softSlop) && s.Left(c) < c.Give*(-1-2*softSlop) {
			deep = append(deep, int32(len(s.Rigid)+i))
		}
	}
	if len(deep) == 0 {
		return
	}
	s.pushes = resize(s.pushes, len(s.Bodies))
	for range 4 {
		for _, i := range deep {
			s.part(s.contact(i))
		}
	}
	for _, i := range deep {
		for _, body := range [...]int32{s.contact(i).A, s.contact(i).B} {
			if push, b := s.pushes[body], &s.Bodies[body]; push != (Vec{}) {
				b.Motion.add(push, 1-positive(1-most(body)/math.Sqrt(dot(push, push))))
				s.keepOut(b)
				s.pushes[body] = Vec{}
			}
		}
	}
}

func (s *Solver) part(c *Contact) {
	a, b, share := &s.pushes[c.A], &s.pushes[c.B], c.Share
	if firmA, firmB := s.Bodies[c.A].holdsOff(c.Normal), s.Bodies[c.B].holdsOff(c.Normal.times(-1)); firmA && !firmB {
		share = 0
	} else if firmB && !firmA {
		share = 1
	}
	depth := positive(-s.Left(c) - c.Give - dot(b.minus(*a), c.Normal))
	if c.Give > 0 && s.Bodies[c.A].driven && s.Bodies[c.B].driven {
		depth = float64(depth * drivenParting)
	} else if c.Give > 0 {
		depth = float64(depth * softParting)
	}
	a.add(c.Normal, -depth*share)
	b.add(c.Normal, depth*(1-share))
}
