package solver

import (
	"math"

	"github.com/flintecs/flint/internal/data/cheap"
)

// Separate moves apart the bodies that overlap, each by no more than most says. It gives them no velocity, so
// those that were made in one place spread out and then stand.
func (s *Solver) Separate(most func(body int32) float64) {
	s.chosen = resize(s.chosen, len(s.Rigid)+2*len(s.Soft)+1)
	deep := listDeep(s.chosen, 0, s.Rigid, 0)
	deep = listDeep(s.chosen, len(deep), s.Soft, len(s.Rigid))
	if s.anyDriven {
		// What ploughs through a crowd may leave some with no room. The others then share their overlap.
		for _, i := range listBroken(s.chosen[len(deep):], s.Soft, s.Bodies) {
			deep = append(deep, i+int32(len(s.Rigid)))
		}
	}
	if len(deep) == 0 {
		return
	}
	s.pushes = resize(s.pushes, len(s.Bodies))
	clear(s.pushes)
	for range 4 {
		for _, i := range deep {
			s.part(s.contact(i))
		}
	}
	for i, push := range s.pushes {
		if push == (Vec{}) {
			continue
		}
		b, size := &s.Bodies[i], math.Sqrt(dot(push, push))
		b.Motion.add(push, 1-positive(1-most(int32(i))/size))
		s.keepOut(b)
	}
}

//go:noinline
func listDeep(deep []int32, n int, contacts []Contact, first int) []int32 {
	for i := range contacts {
		deep[n] = int32(first + i)
		n += int(cheap.Bit(contacts[i].Gap+float64(contacts[i].Give*(1+2*softSlop)) <= -Slop))
	}
	return deep[:n]
}

func (s *Solver) part(c *Contact) {
	a, b, share := &s.pushes[c.A], &s.pushes[c.B], c.Share
	if firmA, firmB := s.Bodies[c.A].holdsOff(c.Normal), s.Bodies[c.B].holdsOff(c.Normal.times(-1)); firmA && !firmB {
		share = 0
	} else if firmB && !firmA {
		share = 1
	}
	depth := positive(-s.Left(c) - c.Give - dot(b.minus(*a), c.Normal))
	a.add(c.Normal, -depth*share)
	b.add(c.Normal, depth*(1-share))
}
