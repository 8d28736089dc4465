package gameplay

import (
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// MoveForward moves its entity the way that it is turned.
type MoveForward struct {
	Speed float64 `json:"speed" doc:"Pixels a second. At rotation 0, forward is to the right."`
	Turn  float64 `json:"turn,omitzero" doc:"Degrees a second, clockwise."`
}

// Patrol moves its entity round a list of points, as a moving platform or a guard goes.
type Patrol struct {
	Points []spatial.Vec `json:"points" validate:"min=1" doc:"Relative to where it starts. After the last it returns to the start."`
	Speed  float64       `json:"speed" validate:"gt=0" doc:"Pixels a second."`
	Pause  float64       `json:"pause,omitzero" validate:"gte=0" doc:"Seconds that it waits at each point."`

	started bool
	origin  spatial.Vec
	next    int
	waiting float64
	// late is the seconds by which it is behind, since it reaches a point and leaves it only on a whole tick.
	late float64 `since:"1"`
}

// KeepOrigin makes a new Patrol go round the points of an earlier one, from wherever its entity is now.
func (p *Patrol) KeepOrigin(earlier Patrol) {
	p.started, p.origin, p.next = earlier.started, earlier.origin, earlier.next
}

func installMovers(w *ecs.World) {
	scenes.Register(w, MoveForward{Speed: 60}, scenes.Doc("Moves its entity the way that it is turned."))
	scenes.Register(w, Patrol{Speed: 40}, scenes.Doc("Moves its entity round a list of points."))
	spatial.DeclareController[MoveForward](w, spatial.AxisX|spatial.AxisY)
	spatial.DeclareController[Patrol](w, spatial.AxisX|spatial.AxisY)
}

// GiveVelocity is the system that adds a Velocity to whatever a controller
// steers and to each Body, so that a scene need not. It belongs in Basic, after the scene swap.
func GiveVelocity(w *ecs.World) ecs.System {
	velocities := ecs.Of[spatial.Velocity](w)
	lacking := ecs.NewQuery(w, ecs.Exclude[spatial.Velocity](),
		ecs.One[MoveForward](), ecs.One[Patrol](), ecs.One[TopDown](), ecs.One[Platformer](), ecs.One[Chaser](), ecs.One[collision.Body]())
	return ecs.EntitySystem("gameplay.GiveVelocity", lacking, func(list []ecs.Entity) {
		for _, e := range list {
			if velocities.Stored(e) == nil {
				velocities.Add(e, spatial.Velocity{})
			}
		}
	})
}

// MoveForwards is the system that runs each [MoveForward].
func MoveForwards(w *ecs.World) ecs.System {
	movers := ecs.NewQuery3[MoveForward, spatial.Transform, spatial.Velocity](w)
	space := collision.SpaceOf(w)
	return movers.System("gameplay.MoveForwards", func(e ecs.Entity, m *MoveForward, place *spatial.Transform, v *spatial.Velocity) {
		if m.Turn != 0 {
			space.Glide(e, spatial.AxisRotation, spatial.Transform{Rotation: place.Rotation + m.Turn/ecs.TicksPerSecond})
		}
		*v = spatial.Velocity(spatial.Vec{X: m.Speed}.Rotate(place.Rotation))
	})
}

// Patrols is the system that runs each [Patrol].
func Patrols(w *ecs.World) ecs.System {
	movers := ecs.NewQuery3[Patrol, spatial.Transform, spatial.Velocity](w)
	return movers.System("gameplay.Patrols", func(_ ecs.Entity, p *Patrol, place *spatial.Transform, v *spatial.Velocity) {
		if !p.started {
			p.started, p.origin = true, place.Position()
		}
		if *v = (spatial.Velocity{}); p.waiting > 0 {
			_, p.late = countDownLate(&p.waiting)
			return
		}
		goal := p.origin
		if p.next < len(p.Points) {
			goal = goal.Add(p.Points[p.next])
		}
		speed := p.Speed + float64(p.Speed*p.late*ecs.TicksPerSecond)
		var arrives bool
		if *v, arrives = towards(place.Position(), goal, speed); !arrives {
			p.late = 0
			return
		}
		late := asLateness((speed - spatial.Vec(*v).Length()) / p.Speed / ecs.TicksPerSecond)
		p.next, p.waiting, p.late = (p.next+1)%(len(p.Points)+1), max(p.Pause-late, 0), max(late-p.Pause, 0)
	})
}

// towards is the velocity that heads for a goal and does not overshoot it.
func towards(from, goal spatial.Vec, speed float64) (v spatial.Velocity, arrives bool) {
	way := goal.Sub(from).Scale(ecs.TicksPerSecond)
	if way.Length() <= speed+1e-6 {
		return spatial.Velocity(way), true
	}
	return spatial.Velocity(way.Unit().Scale(speed)), false
}
