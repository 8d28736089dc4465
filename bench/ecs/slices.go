package main

import "github.com/flintecs/flint/bench/harness"

// plain is the ceiling for iteration: a pair of slices for each archetype.
type plain []struct {
	positions  []position
	velocities []velocity
}

func (p plain) iterate() {
	for _, group := range p {
		advance(group.positions, group.velocities)
	}
}

func (p plain) sum() (sum float64) {
	for _, group := range p {
		for _, at := range group.positions {
			sum += at.X + at.Y
		}
	}
	return sum
}

func slicesSide(w *workload) harness.Side {
	p := make(plain, 1<<w.extras)
	for i := range w.entities {
		group := &p[i%len(p)]
		group.positions = append(group.positions, position{X: float64(i)})
		group.velocities = append(group.velocities, velocity{1, 2})
	}
	return harness.Side{Name: "slices", Run: p.iterate, Check: p.sum}
}
