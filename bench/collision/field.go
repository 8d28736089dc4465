package main

import (
	"math"
	"math/rand/v2"

	"github.com/flintecs/flint/internal/testkit/exactgeom"
)

// ticksPerRound is also how far bodies get: they turn round before every round, and so stay in the square.
const ticksPerRound = 20

// thing is a body or a trigger. A circle's Width and Height are its diameter.
type thing struct {
	X, Y, VX, VY            float64
	Width, Height, Rotation float64
	Circle                  bool
}

// field is the scene that every side is given.
type field struct {
	Side             float64
	Bodies, Triggers []thing
}

// newField has 10,000 bodies and 1,000 triggers in a square of 4,096, or that many times as much of each.
func newField(times int) *field {
	f := &field{Side: 4096 * math.Sqrt(float64(times))}
	random := rand.New(rand.NewPCG(1, 2))
	between := func(low, high float64) float64 { return low + random.Float64()*(high-low) }
	for i := range 10_000 * times {
		f.Bodies = append(f.Bodies, thing{
			X: between(48, f.Side-48), Y: between(48, f.Side-48), VX: between(-120, 120), VY: between(-120, 120),
			Width: 8, Height: 8, Circle: i%2 == 1,
		})
	}
	for i := range 1_000 * times {
		t := thing{X: between(0, f.Side), Y: between(0, f.Side), Width: between(16, 96), Height: between(16, 96)}
		switch i % 5 {
		case 3:
			t.Rotation = between(0, 360)
		case 4:
			t.Circle, t.Height = true, t.Width
		}
		f.Triggers = append(f.Triggers, t)
	}
	return f
}

func (t thing) exactAt(x, y float64) exactgeom.Shape {
	if t.Circle {
		return exactgeom.Circle(x, y, t.Width/2)
	}
	return exactgeom.Box(x, y, t.Width, t.Height, t.Rotation)
}
