package replay

import (
	"encoding/binary"
	"math"

	"github.com/flintecs/flint/input"
)

// Input is stored as changes: the steps since the last change, a mask of the
// numbers that differ, and the difference of each.

// numbers is a sample, with what changes most often first.
type numbers [5 + input.MaxAxes]int64

func numbersOf(s *input.Sample) numbers {
	n := numbers{int64(s.PointerX), int64(s.PointerY), int64(s.Down)}
	for i, tilt := range s.Axes {
		n[3+i] = int64(tilt)
	}
	n[11] = int64(s.Again)
	if s.PointerDown {
		n[12] |= 1
	}
	if s.PointerAgain {
		n[12] |= 2
	}
	return n
}

func (n *numbers) sample() input.Sample {
	s := input.Sample{
		PointerX: int16(n[0]), PointerY: int16(n[1]), Down: uint64(n[2]), Again: uint64(n[11]),
		PointerDown: n[12]&1 != 0, PointerAgain: n[12]&2 != 0,
	}
	for i := range s.Axes {
		s.Axes[i] = int8(n[3+i])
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
