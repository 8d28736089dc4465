package gameplay

import (
	"fmt"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// Weapon shoots instances of a prefab.
type Weapon struct {
	Prefab   string      `json:"prefab" ref:"prefab" validate:"required" doc:"What it shoots, usually a Bullet with a Lifetime."`
	Action   string      `json:"action" doc:"It shoots while this action is held. With \"\" it shoots whenever it can."`
	Cooldown float64     `json:"cooldown" validate:"gte=0" doc:"Seconds between shots."`
	Speed    float64     `json:"speed" validate:"gte=0" doc:"Of a shot, in pixels a second."`
	Aim      string      `json:"aim" validate:"oneof=movement sideways pointer rotation" doc:"The way it last moved, the side it last moved to, the pointer, or its rotation. A player who lacks the pointer aims by movement. With an action, the axes aimX and aimY win while tilted."`
	Target   ecs.Entity  `json:"target,omitzero" doc:"It aims at this entity instead, and holds fire once that is dead."`
	Range    float64     `json:"range,omitzero" validate:"gte=0" doc:"It holds fire while the target is further than this. 0 is any distance."`
	Muzzle   float64     `json:"muzzle,omitzero" doc:"How far along the aim a shot starts, unless something that it would hit is nearer."`
	OnShoot  ecs.Firings `json:"onShoot,omitzero" doc:"Fired on it with each shot."`
	Heading  spatial.Vec `json:"heading" scene:"state" doc:"Where it aims."`

	cooldownLeft float64 `save:"cooling"`
}

func installWeapon(w *ecs.World) {
	scenes.Register(w, Weapon{Action: "fire", Cooldown: 0.25, Speed: 240, Aim: "movement"}, scenes.Doc("Shoots instances of a prefab, with a cooldown."))
	scenes.AddCheck(w, func(r *scenes.Review) {
		for at, weapon := range scenes.Each[Weapon](r) {
			checkAction(r, at, "action", weapon.Action)
		}
	})
}

// checkAction refuses an action that the scene's config does not have.
func checkAction(r *scenes.Review, at scenes.Site, field, action string) {
	if config := scenes.ConfigOf[input.Config](r); action != "" && config != nil && !config.HasAction(action) {
		at.Fault(field, fmt.Sprintf("unknown action %q; bind it under config.input.actions", action))
	}
}

// muzzleCheck returns the function that takes a new shot back to the first thing between its shooter and the muzzle.
func muzzleCheck(w *ecs.World) func(placement) {
	space, transforms, bullets := collision.SpaceOf(w), ecs.Of[spatial.Transform](w), ecs.Of[Bullet](w)
	colliders, parents := ecs.Of[collision.Collider](w), ecs.Of[ecs.Parent](w)
	var hits []collision.Hit
	return func(shot placement) {
		place, bullet, filter := transforms.Get(shot.Entity), bullets.Get(shot.Entity), collision.Filter{Ignore: shot.Entity}
		if bullet != nil {
			filter.Mask = bullet.Mask
		} else if body := colliders.Read(shot.Entity); body != nil && !body.Solid {
			filter.Mask, filter.SolidsOnly = body.BlockedBy, true
		} else {
			return
		}
		from := shot.At.Sub(shot.Muzzle)
		hits = space.CastRay(hits[:0], from, shot.At, filter)
		for _, hit := range hits {
			// A turret may stand inside a wall, and reach out of it.
			if place != nil && !hit.Inside && !hit.OneWay && !belongsTo(parents, hit.Entity, shot.Shooter) {
				const gap = 1.0 / 1024
				at := from.Add(shot.Muzzle.Unit().Scale(max(hit.Distance-gap, 0)))
				place.X, place.Y = at.X, at.Y
				return
			}
		}
	}
}

// Weapons is the system that aims and shoots each [Weapon].
func Weapons(w *ecs.World) ecs.System {
	players, screen, transforms := input.Of(w), view.Of(w), ecs.Of[spatial.Transform](w)
	armed := ecs.NewQuery3[Weapon, spatial.Transform, spatial.Velocity](w, ecs.Optional[spatial.Velocity]())
	steering, report := spatial.SteeringOf(w), reporter(w)
	return armed.System("gameplay.Weapons", func(e ecs.Entity, weapon *Weapon, place *spatial.Transform, v *spatial.Velocity) {
		rested := weapon.cooldownLeft == 0
		ready, late := countDownLate(&weapon.cooldownLeft)
		if rested {
			late = 0
		}
		var aim, stick spatial.Vec
		if weapon.Action != "" {
			in := players.For(e)
			ready, stick = ready && in.Down(weapon.Action), spatial.Vec{X: in.Axis("aimX"), Y: in.Axis("aimY")}
		}
		switch target := transforms.Read(weapon.Target); {
		case target != nil:
			aim = target.Position().Sub(place.Position())
			ready = ready && (weapon.Range == 0 || aim.Length() <= weapon.Range)
		case !weapon.Target.IsZero():
			ready = false
		case stick != spatial.Vec{}:
			aim = stick
		case weapon.Aim == "pointer" && players.For(e).HasPointer():
			aim = screen.Pointer().Sub(place.Position())
		case weapon.Aim == "rotation":
			weapon.Heading = spatial.Vec{}
		case v != nil && weapon.Aim == "sideways":
			aim.X = steering.Intent(e).X
		case v != nil:
			aim = steering.Intent(e)
		}
		if aim != (spatial.Vec{}) {
			weapon.Heading = aim.Unit()
		} else if weapon.Heading == (spatial.Vec{}) {
			weapon.Heading = spatial.Vec{X: 1}.Rotate(place.Rotation)
		}
		if !ready {
			return
		}
		weapon.cooldownLeft = max(weapon.Cooldown-late, 0)
		if err := weapon.shoot(w, e, place.Position()); err != nil {
			report(fmt.Errorf("the Weapon of %s cannot shoot: %w", w.Describe(e), err))
		}
	})
}

func (weapon *Weapon) shoot(w *ecs.World, shooter ecs.Entity, from spatial.Vec) error {
	muzzle := weapon.Heading.Scale(weapon.Muzzle)
	_, err := spawn(w, weapon.Prefab, placement{At: from.Add(muzzle), Shooter: shooter, Muzzle: muzzle},
		spatial.Transform{Rotation: weapon.Heading.Angle()}, spatial.Velocity(weapon.Heading.Scale(weapon.Speed)))
	if err == nil {
		fireAll(w, shooter, shooter, weapon.OnShoot)
	}
	return err
}
