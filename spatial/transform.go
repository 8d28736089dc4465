package spatial

import "github.com/flintecs/flint/ecs"

// Transform is an entity's place in the world.
type Transform struct {
	X        float64 `json:"x" doc:"Pixels to the right."`
	Y        float64 `json:"y" doc:"Pixels down."`
	Rotation float64 `json:"rotation" doc:"Degrees, clockwise on screen."`
}

// Position is the point (X, Y).
func (t Transform) Position() Vec { return Vec{t.X, t.Y} }

// Apply returns the place in the world of a child at offset from t.
func (t Transform) Apply(offset Offset) Transform {
	at := t.Position().Add(Vec{offset.X, offset.Y}.Rotate(t.Rotation))
	return Transform{at.X, at.Y, t.Rotation + offset.Rotation}
}

// Velocity moves an entity's Transform.
type Velocity struct {
	X float64 `json:"x" doc:"Pixels a second to the right."`
	Y float64 `json:"y" doc:"Pixels a second down."`
}

// Step is how far v moves in one tick. It divides, so that a speed of 60 is exactly one pixel.
func (v Velocity) Step() Vec { return Vec{v.X / ecs.TicksPerSecond, v.Y / ecs.TicksPerSecond} }

// Offset is a child's place relative to its parent. [Follow] derives the child's Transform from it.
type Offset struct {
	X        float64 `json:"x" doc:"Pixels along the parent's x axis."`
	Y        float64 `json:"y" doc:"Pixels along the parent's y axis."`
	Rotation float64 `json:"rotation" doc:"Degrees added to the parent's rotation."`
}

// Install registers the package's types. Calling it again does nothing.
func Install(w *ecs.World) {
	if w.TypeOf(Arrived{}) != nil {
		return
	}
	ecs.Of[Transform](w)
	ecs.Of[Velocity](w)
	ecs.Of[Offset](w)
	ecs.RegisterSingleFire(w, ecs.FireRules[Transition]{WithheldOnArrival: true})
	ecs.RegisterSingleFire(w, ecs.FireRules[Arrived]{Barrier: ecs.AfterBasic, Quiet: true})
	installSteering(w)
	installHierarchy(w)
}

// Movement is the system that adds Velocity to Transform, for the entities that also match terms.
func Movement(w *ecs.World, terms ...ecs.Term) ecs.System {
	movers := ecs.NewQuery2[Transform, Velocity](w, terms...)
	return ecs.System{Name: "spatial.Movement", Update: func() { move(movers) }}
}

func move(movers *ecs.Query2[Transform, Velocity]) {
	for c := range movers.Chunks() {
		for i := range c.A {
			step := c.B[i].Step()
			c.A[i].X += step.X
			c.A[i].Y += step.Y
		}
	}
}
