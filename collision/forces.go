package collision

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Forces is the system that applies each [Body]'s gravity and drag. It belongs after the controllers, and before movement.
// What a controller steers takes no drag, and no gravity on the axes that are steered.
func Forces(w *ecs.World) ecs.System {
	steering, bodies := SpaceOf(w).steering, ecs.NewQuery2[Body, spatial.Velocity](w)
	return ecs.System{Name: "collision.Forces", When: bodies.Any, Update: func() { applyForces(bodies, steering) }}
}

func applyForces(bodies *ecs.Query2[Body, spatial.Velocity], steering *spatial.Steering) {
	for chunk := range bodies.Chunks() {
		if steered := steering.Axes(chunk.Entities[0]); steered != bothAxes {
			accelerate(chunk.A, chunk.B, steered)
		}
	}
}

const bothAxes = spatial.AxisX | spatial.AxisY

func accelerate(bodies []Body, velocities []spatial.Velocity, steered spatial.Axes) {
	for i := range bodies {
		b, v := &bodies[i], vec(velocities[i])
		gravity := pick(steered, vec{}, vec(b.Gravity))
		if b.Drag > 0 && steered == 0 {
			// Drag leaves the fall alone, or a crate that stops on the floor would hang in the air.
			down := unit(gravity)
			across := along(v, down, -dot(v, down))
			if speed, loss := length(across), b.Drag/ecs.TicksPerSecond; speed > loss {
				v = along(v, across, -loss/speed)
			} else {
				v = v.Sub(across)
			}
		}
		velocities[i] = spatial.Velocity(v.Add(perTick(gravity)))
	}
}
