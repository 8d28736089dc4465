// Package collision gives entities shapes: triggers that fire components, solids that stop bodies, Bodies
// that bounce and push, and casts that find what lies in a direction.
//
//	w.Create(spatial.Transform{X: 100},
//		collision.Collider{Shape: collision.Circle, Radius: 12},
//		collision.Trigger{OnEnter: ecs.Firings{spatial.Transition{To: exit}}})
//
// To do this, use that:
//
//	give an entity a shape, make it a wall    Collider
//	react to an overlap from a scene file     Trigger
//	react to an overlap from Go               Space.Contacts
//	bounce, push, stack or crowd              Body, Space.BodyHits, Space.Touching
//	find the closest enemy                    Space.Nearest
//	look along a line, or around a place      Space.CastRay, Space.OverlapCircle and their kin
//	learn whether a body is on the ground     Space.Footing
//	move to a place, and not jump there       Space.Glide, Space.GlideOffset
//	make a projectile                         DeclareProjectile, Space.Met, Space.Halt
//	find out why a trigger did not fire       Space.Explain, AppendOutline
//
// The systems are [Forces], [Movement] and then [Triggers], all ahead of [ecs.AfterCollision].
package collision
