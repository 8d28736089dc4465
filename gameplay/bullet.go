package gameplay

import (
	"slices"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Bullet fires Damage on what its path meets. With no Collider it is a point.
type Bullet struct {
	Damage  float64     `json:"damage" limit:"none" validate:"gte=0" doc:"The amount of the Damage that it fires."`
	Mask    []string    `json:"mask,omitzero" doc:"The layers that it hits. Left out, it hits all but triggers, bullets and one-way solids."`
	Pierce  int         `json:"pierce" limit:"none" validate:"gte=0" doc:"How many it passes through before the one that ends it. A solid always ends it."`
	OnHit   ecs.Firings `json:"onHit,omitzero" doc:"Also fired on each that it hits."`
	Shooter ecs.Entity  `json:"shooter,omitzero" doc:"It never hits this entity or its descendants. A Weapon sets it."`

	alreadyHit []ecs.Entity `save:"struck"`
}

func installBullet(w *ecs.World) {
	scenes.Register(w, Bullet{Damage: 1}, scenes.Doc("Fires Damage on the first collider along its path, and is destroyed."))
	collision.DeclareProjectile[Bullet](w)
}

// belongsTo reports whether e is owner or one of its descendants.
func belongsTo(parents *ecs.Component[ecs.Parent], e, owner ecs.Entity) bool {
	for e != owner && parents.Get(e) != nil {
		e = parents.Get(e).Entity
	}
	return e == owner
}

// Bullets is the system that finds what each [Bullet] hit. It belongs after
// movement and before triggers, so that a bullet trips nothing behind what ended it.
func Bullets(w *ecs.World) ecs.System {
	space, damages, parents := collision.SpaceOf(w), ecs.SingleFireOf[Damage](w), ecs.Of[ecs.Parent](w)
	colliders, velocities := ecs.Of[collision.Collider](w), ecs.Of[spatial.Velocity](w)
	var hits []collision.Hit
	bullets := ecs.NewQuery2[Bullet, spatial.Transform](w, ecs.ReadOnly())
	return bullets.System("gameplay.Bullets", func(e ecs.Entity, b *Bullet, place *spatial.Transform) {
		filter := collision.Filter{Mask: b.Mask}
		if colliders.Read(e) != nil {
			hits = space.Met(hits[:0], e, filter)
		} else {
			from := place.Position()
			if v := velocities.Get(e); v != nil {
				from = from.Sub(v.Step())
			}
			hits = space.CastRay(hits[:0], from, place.Position(), filter)
		}
		for _, hit := range hits {
			if belongsTo(parents, hit.Entity, b.Shooter) || slices.Contains(b.alreadyHit, hit.Entity) || hit.OneWay && b.Mask == nil {
				continue
			}
			damages.Fire(hit.Entity, Damage{b.Damage})
			event := hit.Event()
			event.Hurt, event.Amount = true, b.Damage
			if v := velocities.Get(e); v != nil {
				event.Speed = spatial.Vec(*v).Length()
			}
			condition.Fire(w, condition.Context{Self: e, Other: hit.Entity, Event: event}, e, hit.Entity, b.OnHit)
			if hit.Solid || len(b.alreadyHit) >= b.Pierce {
				space.Halt(e, hit.Fraction)
				w.Despawn(e)
				return
			}
			b.alreadyHit = append(b.alreadyHit, hit.Entity)
		}
	})
}
