package replay

import (
	"encoding/binary"
	"math"

	"github.com/flintecs/flint/input"
)

// Input is stored as changes: the steps since the last change, a mask of the
// numbers that differ, and the difference of each.

// numbers is a sample, with what changes most often first. Files go by these places, so new ones are added at the end.
type numbers [reboundAt + 1]int64

const (
	// A player's numbers are Down, the axes and Again.
	perPlayer = 2 + input.MaxAxes
	firstAt   = 2
	pointerAt = firstAt + perPlayer
	othersAt  = pointerAt + 1
	joinedAt  = othersAt + (input.MaxPlayers-1)*perPlayer
	reboundAt = joinedAt + 1
)

func (n *numbers) player(number int) []int64 {
	if number == 1 {
		return n[firstAt:]
	}
	return n[othersAt+(number-2)*perPlayer:]
}

func numbersOf(s *input.Sample) numbers {
	n := numbers{int64(s.PointerX), int64(s.PointerY), joinedAt: int64(s.Joined), reboundAt: int64(s.Rebound)}
	for number := 1; number <= input.MaxPlayers; number++ {
		part, own := s.Player(number), n.player(number)
		own[0], own[perPlayer-1] = int64(part.Down), int64(part.Again)
		for i, tilt := range part.Axes {
			own[1+i] = int64(tilt)
		}
	}
	if s.PointerDown {
		n[pointerAt] |= 1
	}
	if s.PointerAgain {
		n[pointerAt] |= 2
	}
	return n
}

func (n *numbers) sample() input.Sample {
	s := input.Sample{
		PointerX: int16(n[0]), PointerY: int16(n[1]), PointerDown: n[pointerAt]&1 != 0, PointerAgain: n[pointerAt]&2 != 0,
		Joined: uint8(n[joinedAt]), Rebound: uint8(n[reboundAt]),
	}
	for number := 1; number <= input.MaxPlayers; number++ {
		own := n.player(number)
		part := input.PlayerSample{Down: uint64(own[0]), Again: uint64(own[perPlayer-1])}
		for i := range part.Axes {
			part.Axes[i] = int8(own[1+i])
		}
		s.SetPlayer(number, part)
	}
	return s
}

type inputWriter struct {
	out      []byte
	last     input.Sample
	lastStep int
}

func (w *inputWriter) write(step int, sample input.Sample) {
	if sample == w.last {
		return
	}
	old, now, mask := numbersOf(&w.last), numbersOf(&sample), uint64(0)
	for i := range now {
		if now[i] != old[i] {
			mask |= 1 << i
		}
	}
	w.out = binary.AppendUvarint(binary.AppendUvarint(w.out, uint64(step-w.lastStep)), mask)
	for i := range now {
		if now[i] != old[i] {
			w.out = binary.AppendVarint(w.out, now[i]-old[i])
		}
	}
	w.last, w.lastStep = sample, step
}

type inputReader struct {
	rest     []byte
	now      numbers
	lastStep uint64
}

// at returns the sample of a step. Steps must come in order.
func (r *inputReader) at(step int) input.Sample {
	for {
		gap, size := binary.Uvarint(r.rest)
		if size <= 0 || r.lastStep+gap > uint64(step) || !r.readChange() {
			return r.now.sample()
		}
	}
}

func (r *inputReader) readChange() (ok bool) {
	ok = true
	next := func() uint64 {
		n, size := binary.Uvarint(r.rest)
		r.rest, ok = r.rest[max(size, 0):], ok && size > 0
		return n
	}
	gap, mask := next(), next()
	r.lastStep += gap
	for i := range r.now {
		if mask&(1<<i) != 0 {
			zigzag := next()
			r.now[i] += int64(zigzag>>1) ^ -int64(zigzag&1)
		}
	}
	return ok && gap <= math.MaxInt32 && mask>>len(r.now) == 0
}
