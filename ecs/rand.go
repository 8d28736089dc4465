package ecs

import (
	"fmt"
	"math/bits"
)

// Rand is a SplitMix64 random source, the same on every machine. It is plain
// data, so a component may hold one of its own.
type Rand struct{ state uint64 }

// NewRand starts a source.
func NewRand(seed uint64) Rand { return Rand{scramble(seed)} }

// Rand returns the world's source, which is part of its state.
func (w *World) Rand() *Rand {
	if w.jobs.running {
		panic("ecs: a job drew from the world's Rand; give each job its own, from ecs.NewRand(w.Rand().Uint64())")
	}
	return &w.random
}

// Uint64 draws 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.state += 0x9e3779b97f4a7c15
	return scramble(r.state)
}

// Float draws uniformly from low up to high.
func (r *Rand) Float(low, high float64) float64 {
	unit := float64(r.Uint64()>>11) / (1 << 53)
	return low + float64((high-low)*unit)
}

// Int draws uniformly from low to high, both included.
func (r *Rand) Int(low, high int) int {
	if low > high {
		panic(fmt.Sprintf("ecs: Rand.Int(%d, %d) has nothing to draw from; give the lower bound first", low, high))
	}
	span := uint64(high-low) + 1
	if span == 0 {
		return int(r.Uint64())
	}
	for {
		// Rejecting the uneven remainder keeps every result equally likely.
		if drawn, rest := bits.Mul64(r.Uint64(), span); rest >= -span%span {
			return low + int(drawn)
		}
	}
}

func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
