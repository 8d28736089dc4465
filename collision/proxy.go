package collision

import (
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// farthest bounds places and sizes at run time. Beyond it a float64 cannot tell pixels apart.
const farthest = 1e15

// proxy is what the Space knows of one collider. All of it but the path is derived from components.
// Every tick reads every proxy, so in a large world its size is much of the tick's cost.
type proxy struct {
	// These hold for as long as the Space's query keeps its version.
	collider  *Collider
	transform *spatial.Transform
	velocity  *spatial.Velocity // nil if it has none
	trigger   *Trigger          // likewise

	*pose // may be nil unless it is usable

	at, from                 vec // where it is, and where its path in this tick began
	firstWaypoint, waypoints int32

	entity ecs.Entity
	order  uint32

	linked                       bool // the relink under way has found it
	solid, projectile            bool
	arrived                      bool
	turned                       bool // it is a solid that turns in this tick
	masked, stays, spent         bool // of its Trigger, so that a pair need not look there
	usable                       bool // it has a figure and a place
	reportedShape, reportedSpeed bool
}

// ordinary is what a trigger with no mask senses.
func (p *proxy) ordinary() bool { return !p.solid && p.trigger == nil && !p.projectile }

func inRange(v vec) bool { return math.Abs(v.X) <= farthest && math.Abs(v.Y) <= farthest }
