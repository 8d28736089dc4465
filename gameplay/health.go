package gameplay

import (
	"reflect"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

// Health is what an entity can take before it is destroyed.
type Health struct {
	Points   float64     `json:"points" limit:"none" doc:"The entity is destroyed at 0 or less."`
	Max      float64     `json:"max,omitzero" limit:"none" validate:"gte=0" doc:"The most that Heal gives. 0 is no bound."`
	Grace    float64     `json:"grace,omitzero" validate:"gte=0" doc:"Seconds after a hit in which it takes no more."`
	OnDamage ecs.Firings `json:"onDamage,omitzero" doc:"Fired on it when it is hurt and lives."`
	OnDeath  ecs.Firings `json:"onDeath,omitzero" doc:"Fired as it dies. What acts on the world, such as Spawn or LoadScene, outlives it."`
	// GraceLeft is the seconds until it can be hurt again.
	GraceLeft float64 `json:"graceLeft,omitzero" scene:"state" doc:"Seconds until it can be hurt again."`
}

// Damage is the single-fire component that lowers Health. Two at once are summed.
type Damage struct {
	Amount float64 `json:"amount" limit:"none" validate:"gte=0" doc:"Points to take."`
}

// Heal is the single-fire component that raises Health. Two at once are summed.
type Heal struct {
	Amount float64 `json:"amount" limit:"none" validate:"gte=0" doc:"Points to give."`
}

func installHealth(w *ecs.World) {
	ecs.RegisterSingleFire(w, ecs.FireRules[Damage]{Merge: func(sum *Damage, more Damage) { sum.Amount += more.Amount }})
	ecs.RegisterSingleFire(w, ecs.FireRules[Heal]{Merge: func(sum *Heal, more Heal) { sum.Amount += more.Amount }})
	scenes.Register(w, Health{Points: 1}, scenes.Doc("What an entity can take before it is destroyed."))
	scenes.RegisterSingleFire(w, Damage{Amount: 1}, scenes.Doc("Lowers Health. Two at once are summed."))
	scenes.RegisterSingleFire(w, Heal{Amount: 1}, scenes.Doc("Raises Health, up to its max. Two at once are summed."))
	scenes.AddCheck(w, checkDeaths)
}

// checkDeaths warns of what an onDeath fires in vain, because it dies with its receiver.
func checkDeaths(r *scenes.Review) {
	types := r.Types()
	for at, health := range scenes.Each[Health](r) {
		for _, firing := range health.OnDeath {
			for _, t := range types {
				if t.GoType() == reflect.TypeOf(ecs.Unwrap(firing)) && !t.OutlivesReceiver() {
					at.Warn("onDeath."+t.Name(), t.Name()+" is dropped, as its receiver is dead by then; "+
						"Relay it to another entity, or give a type of your own the rule Event in ecs.RegisterSingleFire")
				}
			}
		}
	}
}

// Damages is the system that serves [Damage].
func Damages(w *ecs.World) ecs.System {
	healths := ecs.Of[Health](w)
	return ecs.SingleFireSystem(w, "gameplay.Damages", func(e ecs.Entity, damage *Damage) {
		switch health := healths.Get(e); {
		case health == nil:
			drop(w, e, "Damage", "the entity has no Health")
		case health.GraceLeft > 0:
			drop(w, e, "Damage", "the entity is in its grace period")
		case damage.Amount <= 0:
			drop(w, e, "Damage", "its amount is 0")
		default:
			health.Points -= damage.Amount
			health.GraceLeft = health.Grace
			if health.Points > 0 {
				condition.Fire(w, hurtBy(e, damage), e, e, health.OnDamage)
			}
		}
	})
}

// hurtBy is the context of what an entity fires on itself for some damage, which may be nil.
func hurtBy(e ecs.Entity, damage *Damage) condition.Context {
	c := condition.Context{Self: e, Other: e, Event: condition.Event{Hurt: true}}
	if damage != nil {
		c.Event.Amount = damage.Amount
	}
	return c
}

// Heals is the system that serves [Heal].
func Heals(w *ecs.World) ecs.System {
	healths := ecs.Of[Health](w)
	return ecs.SingleFireSystem(w, "gameplay.Heals", func(e ecs.Entity, heal *Heal) {
		switch health := healths.Get(e); {
		case health == nil:
			drop(w, e, "Heal", "the entity has no Health")
		case heal.Amount == 0:
			drop(w, e, "Heal", "its amount is 0")
		case health.Max == 0:
			health.Points += heal.Amount
		case health.Points < health.Max:
			health.Points = min(health.Points+heal.Amount, health.Max)
		default:
			drop(w, e, "Heal", "the entity is at its max")
		}
	})
}

// Deaths is the system that destroys whatever has no Health left, however it lost it.
func Deaths(w *ecs.World) ecs.System {
	damages := ecs.SingleFireOf[Damage](w)
	return ecs.NewQuery1[Health](w).System("gameplay.Deaths", func(e ecs.Entity, health *Health) {
		countDown(&health.GraceLeft)
		if health.Points <= 0 {
			w.Despawn(e) // First, so that a Prepare rule can tell a firing of OnDeath.
			condition.Fire(w, hurtBy(e, damages.Get(e)), e, e, health.OnDeath)
		}
	})
}
