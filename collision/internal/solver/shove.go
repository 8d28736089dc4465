package solver

// A crowd that presses towards a door forms an arch across it, as grain does. So its members at the walls take turns
// to shove the others back.

const (
	// maxShoveContacts bounds the cost, since a shove spreads through all who are behind.
	maxShoveContacts = 4096
	// maxShoveDepth is the overlap, as a share of the give, at which shoving waits, since it may deepen that.
	maxShoveDepth = 1.4
)

type shove struct {
	body   int32
	motion Vec
}

// Shove lets a body push others back, if the crowd would leave it less than a quarter of a motion.
func (s *Solver) Shove(body int32, motion Vec) { s.shoves = append(s.shoves, shove{body, motion}) }

// mayShove must come before the give is varied.
func (s *Solver) mayShove() bool {
	if len(s.shoves) == 0 || len(s.Soft) > maxShoveContacts {
		return false
	}
	for i := range s.Soft {
		if c := &s.Soft[i]; c.Gap < -maxShoveDepth*c.Give {
			return false
		}
	}
	return true
}

func (s *Solver) startShoves() {
	for _, shove := range s.shoves {
		if b := &s.Bodies[shove.body]; dot(b.Motion, shove.motion) < 0.25*dot(shove.motion, shove.motion) {
			b.Motion, b.driven = shove.motion, true
			s.enqueue(shove.body)
		}
	}
}
