package gameplay

import (
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// SetVelocity is the single-fire component that changes its receiver's Velocity, as a spring does.
// On an axis that a controller steers it is a throw; see [spatial.Steering].
type SetVelocity struct {
	X *float64 `json:"x" doc:"Left out, it stays as it is."`
	Y *float64 `json:"y" doc:"Left out, it stays as it is."`
}

// Impulse is the single-fire component that adds to its receiver's Velocity, divided by the mass of its Body, as
// knockback does. Two at once are summed.
type Impulse struct {
	X float64 `json:"x" doc:"Pixels a second to the right."`
	Y float64 `json:"y" doc:"Pixels a second down."`
}

func installVelocity(w *ecs.World) {
	ecs.RegisterSingleFire(w, ecs.FireRules[Impulse]{Merge: func(sum *Impulse, more Impulse) { sum.X, sum.Y = sum.X+more.X, sum.Y+more.Y }})
	scenes.RegisterSingleFire(w, SetVelocity{}, scenes.Doc("Changes the receiver's Velocity, as a spring does. On an axis that a controller steers, it is a throw that dies away."))
	scenes.RegisterSingleFire(w, Impulse{}, scenes.Doc("Adds to the receiver's Velocity, divided by its Body's mass, for knockback. On an axis that a controller steers, it is a throw that dies away. Each counts."))
}

// SetVelocities is the system that serves [SetVelocity].
func SetVelocities(w *ecs.World) ecs.System {
	steering, ready := spatial.SteeringOf(w), launcher(w, "SetVelocity")
	return ecs.SingleFireSystem(w, "gameplay.SetVelocities", func(e ecs.Entity, set *SetVelocity) {
		var axes spatial.Axes
		var to spatial.Vec
		if set.X != nil {
			axes, to.X = spatial.AxisX, *set.X
		}
		if set.Y != nil {
			axes, to.Y = axes|spatial.AxisY, *set.Y
		}
		if axes == 0 {
			drop(w, e, "SetVelocity", "it has neither x nor y")
		} else if ready(e, to) {
			steering.SetVelocity(e, axes, to)
		}
	})
}

// Impulses is the system that serves [Impulse].
func Impulses(w *ecs.World) ecs.System {
	steering, ready, bodies := spatial.SteeringOf(w), launcher(w, "Impulse"), ecs.Of[collision.Body](w)
	return ecs.SingleFireSystem(w, "gameplay.Impulses", func(e ecs.Entity, impulse *Impulse) {
		mass := 1.0
		if b := bodies.Get(e); b != nil {
			mass = b.Mass
		}
		switch change := (spatial.Vec{X: impulse.X / mass, Y: impulse.Y / mass}); {
		case *impulse == Impulse{}:
			drop(w, e, "Impulse", "it is 0")
		case mass <= 0:
			drop(w, e, "Impulse", "the Body's mass is 0, so nothing moves it")
		case ready(e, change):
			steering.AddVelocity(e, change)
		}
	})
}

// launcher returns the function that readies an entity for a change of its Velocity, or drops the firing.
func launcher(w *ecs.World, component string) func(e ecs.Entity, change spatial.Vec) bool {
	velocities, platformers := ecs.Of[spatial.Velocity](w), ecs.Of[Platformer](w)
	offsets, parents := ecs.Of[spatial.Offset](w), ecs.Of[ecs.Parent](w)
	return func(e ecs.Entity, change spatial.Vec) bool {
		switch {
		case velocities.Get(e) == nil:
			drop(w, e, component, "the entity has no Velocity")
		case offsets.Read(e) != nil && parents.Get(e) != nil:
			drop(w, e, component, "the entity is a child, which its Offset keeps by its parent; move the parent")
		default:
			if p := platformers.Get(e); p != nil && change.Y < 0 {
				p.launch()
			}
			return true
		}
		return false
	}
}
