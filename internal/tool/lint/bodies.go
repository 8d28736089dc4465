package lint

import (
	"slices"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// checkBodies finds the fields of a Body that the entity's other components rule out.
func checkBodies(r *scenes.Review) {
	for at, b := range scenes.Each[collision.Body](r) {
		warn, collider := warner(at), scenes.Sibling[collision.Collider](at)
		steered := slices.ContainsFunc([]string{"TopDown", "Chaser", "MoveForward", "Patrol"}, at.Has)
		warn(b.Drag > 0 && (steered || at.Has("Platformer")), "drag", "a controller sets the entity's Velocity")
		warn(b.Gravity != spatial.Vec{} && steered, "gravity", "a controller sets the entity's Velocity")
		warn(b.Gravity.X != 0 && at.Has("Platformer"), "gravity", "a Platformer sets the entity's speed across")

		var reason string
		switch {
		case collider == nil:
			reason = "its entity has no Collider"
		case collider.Solid:
			// A solid's bounce counts for what hits it.
			if b.Bounce == 0 || b.Gravity != (spatial.Vec{}) {
				at.Warn("", `nothing blocks or pushes a solid, so it would pass through floors and walls; take "solid" from its Collider`)
				continue
			}
			reason = "nothing blocks a solid"
		case at.Has("Bullet"):
			reason = "nothing blocks a Bullet, which has an onHit of its own"
		default:
			continue
		}
		warn(b.Bounce > 0 && (collider == nil || !collider.Solid), "bounce", reason)
		warn(len(b.CollidesWith) > 0, "collidesWith", reason)
		warn(len(b.OnHit) > 0, "onHit", reason)
		warn(len(b.OnCrush) > 0, "onCrush", reason)
	}
}
