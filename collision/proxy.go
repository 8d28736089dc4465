package collision

import (
	"math"

	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// farthest bounds places and sizes at run time. Beyond it a float64 cannot tell pixels apart.
const farthest = 1e15

// proxy is what the Space knows of one collider. All of it but the path is derived from components.
// Every tick reads every proxy that is awake, so in a large world its size is much of the tick's cost.
type proxy struct {
	// These hold until a structural change, which the Space hears of.
	collider  *Collider
	transform *spatial.Transform
	velocity  *spatial.Velocity // nil if it has none
	trigger   *sensor           // likewise
	body      *Body             // likewise

	*pose // may be nil unless it is usable
	class *class

	at, from                 vec // where it is, and where its path in this tick began
	firstWaypoint, waypoints int32

	entity ecs.Entity
	order  uint32
	handle grid.Handle // in its class's index, if it is usable
	key    int32       // numbers those that are awake

	kind
	// awake is set for good once it can move, or anything holds a pointer to its components. One that is asleep
	// costs a tick nothing. No result depends on which it is.
	awake                        bool
	dirty                        uint8        // who has yet to hear that it changed
	controlled                   spatial.Axes // by a controller, if it is rigid
	follower                     bool         // it is a child with an Offset
	arrived                      bool
	turned                       bool // it is a solid that turns in this tick
	usable                       bool // it has a figure and a place
	reportedShape, reportedSpeed bool
}

// The bits of a proxy's dirty.
const (
	forTriggers uint8 = 1 << iota
	forPathMap
)

// kind is what the Space sorts colliders by, beside their layer.
type kind struct {
	solid, projectile bool
	zone              bool // it has a Trigger
	mobile            bool // it has a Velocity
	rigid             bool // it has a Body, and meets others
}

// ordinary is what a trigger with no mask senses.
func (k kind) ordinary() bool { return !k.solid && !k.zone && !k.projectile }

// markStale notes that p covers another area now.
func (p *proxy) markStale() { p.class.stale, p.dirty = true, forTriggers|forPathMap }

func inRange(v vec) bool { return math.Abs(v.X) <= farthest && math.Abs(v.Y) <= farthest }
