package main

import (
	"math"

	"github.com/solarlune/resolv"

	"github.com/flintecs/flint/bench/harness"
)

const cellSize = 32

// resolvScene moves the bodies and counts pairs. Unlike Flint, it keeps no account of enters and exits.
type resolvScene struct {
	space            *resolv.Space
	bodies, triggers []resolv.IShape
	steps            []resolv.Vector
	pairs            int
}

func newResolvScene(f *field) *resolvScene {
	s := &resolvScene{space: resolv.NewSpace(int(f.Side), int(f.Side), cellSize, cellSize)}
	for _, t := range f.Bodies {
		s.bodies, s.steps = append(s.bodies, resolvShape(t)), append(s.steps, resolv.NewVector(t.VX/60, t.VY/60))
	}
	for _, t := range f.Triggers {
		s.triggers = append(s.triggers, resolvShape(t))
	}
	return s
}

func resolvShape(t thing) resolv.IShape {
	if t.Circle {
		return resolv.NewCircle(t.X, t.Y, t.Width/2)
	}
	box := resolv.NewRectangle(t.X, t.Y, t.Width, t.Height)
	box.SetRotation(-t.Rotation * math.Pi / 180)
	return box
}

// resolvRoutes puts only one kind of shape in the Space, which spares it both filtering and upkeep.
func resolvRoutes(f *field) []contender {
	byBody, byTrigger := newResolvScene(f), newResolvScene(f)
	byBody.space.Add(byBody.triggers...)
	byTrigger.space.Add(byTrigger.bodies...)
	return []contender{byBody.route("resolv: each body asks", byBody.bodies), byTrigger.route("resolv: each trigger asks", byTrigger.triggers)}
}

func (s *resolvScene) route(name string, askers []resolv.IShape) contender {
	return contender{pairs: func() int { return s.pairs }, Side: harness.Side{
		Name: name,
		Prepare: func() {
			for i, step := range s.steps {
				s.steps[i] = step.Invert()
			}
		},
		Run: func() {
			for range ticksPerRound {
				s.tick(askers)
			}
		},
		Check: func() (sum float64) {
			for _, body := range s.bodies {
				sum += body.Position().X + body.Position().Y
			}
			return math.Round(sum)
		},
	}}
}

func (s *resolvScene) tick(askers []resolv.IShape) {
	for i, body := range s.bodies {
		body.MoveVec(s.steps[i])
	}
	s.pairs = 0
	count := func(resolv.IntersectionSet) bool {
		s.pairs++
		return true
	}
	for _, shape := range askers {
		// A margin of one cell, as SelectTouchingCells(1) gives a shape that is in the Space.
		cells := s.space.FilterCells(shape.Bounds())
		cells.StartX, cells.StartY, cells.EndX, cells.EndY = cells.StartX-1, cells.StartY-1, cells.EndX+1, cells.EndY+1
		shape.IntersectionTest(resolv.IntersectionTestSettings{TestAgainst: cells, OnIntersect: count})
	}
}
