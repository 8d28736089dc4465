package gameplay

import (
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Flammable opts an entity in to fire that grows, spreads and ends.
type Flammable struct {
	Fuel         float64     `json:"fuel" limit:"none" validate:"gte=0" doc:"A fire uses up its intensity in fuel each second. With none left, it has burnt down."`
	Growth       float64     `json:"growth" doc:"Intensity gained each second. If it is negative, a fire dies down."`
	MaxIntensity float64     `json:"maxIntensity" validate:"gt=0" doc:"Growth stops here."`
	Spread       float64     `json:"spread" validate:"gte=0" doc:"Fire leaps to its upgrades, and to Flammable colliders within this distance. 0 is never."`
	SpreadEvery  float64     `json:"spreadEvery" validate:"gt=0" doc:"Seconds of burning between leaps, each to the nearest that can catch."`
	Soak         float64     `json:"soak" validate:"gte=0" doc:"Seconds after being put out in which no fire leaps to it."`
	CallsRescue  bool        `json:"callsRescue,omitzero" doc:"While it burns, it asks for a Responder."`
	OnIgnite     ecs.Firings `json:"onIgnite,omitzero" doc:"Fired on it when it starts to burn."`
	OnPutOut     ecs.Firings `json:"onPutOut,omitzero" doc:"Fired on it when its fire ends with fuel left."`
	OnBurntDown  ecs.Firings `json:"onBurntDown,omitzero" doc:"Fired on it when its fuel runs out."`

	burning    bool
	spreadLeft float64 `save:"untilLeap"` // seconds until the fire next spreads
	soakLeft   float64 `save:"wet"`       // seconds until fire can spread to it again
}

// Extinguish is the single-fire component that weakens the fire on a Flammable. Two at once are summed.
type Extinguish struct {
	Amount float64 `json:"amount" limit:"none" validate:"gte=0" doc:"Intensity to take. At 0 the fire is out."`
}

func installFlammable(w *ecs.World) {
	ecs.RegisterSingleFire(w, ecs.FireRules[Extinguish]{Merge: func(sum *Extinguish, more Extinguish) { sum.Amount += more.Amount }})
	scenes.Register(w, Flammable{Fuel: 100, Growth: 0.2, MaxIntensity: 5, SpreadEvery: 5, Soak: 5}, scenes.Doc("Lets a fire on it grow, spread, be put out and burn it down."))
	scenes.RegisterSingleFire(w, Extinguish{Amount: 1}, scenes.Doc("Weakens the fire on a Flammable. Two at once are summed."))
}

// Fires is the system that burns each [Flammable], and serves [Extinguish].
func Fires(w *ecs.World) ecs.System {
	fires, extinguishes := ecs.Of[OnFire](w), ecs.SingleFireOf[Extinguish](w)
	spread := spreader(w)
	system := ecs.NewQuery2[Flammable, OnFire](w, ecs.Optional[OnFire]()).System("gameplay.Fires", func(e ecs.Entity, f *Flammable, fire *OnFire) {
		if fire == nil {
			f.burning = false
			countDown(&f.soakLeft)
			return
		}
		if f.Fuel <= 0 {
			fires.Remove(e) // Ashes do not burn again.
			return
		}
		if !f.burning {
			f.burning, f.spreadLeft = true, f.SpreadEvery
			fireAll(w, e, e, f.OnIgnite)
		}
		fire.Intensity = min(fire.Intensity+f.Growth/ecs.TicksPerSecond, max(f.MaxIntensity, fire.Intensity))
		if extinguish := extinguishes.Get(e); extinguish != nil {
			fire.Intensity -= extinguish.Amount
		}
		f.Fuel = max(f.Fuel-max(fire.Intensity, 0)/ecs.TicksPerSecond, 0)
		switch {
		case fire.Intensity <= 0:
			f.soakLeft = f.Soak
			fireAll(w, e, e, f.OnPutOut)
		case f.Fuel == 0:
			fireAll(w, e, e, f.OnBurntDown)
		default:
			if f.Spread <= 0 {
				return
			}
			if over, late := countDownLate(&f.spreadLeft); over {
				f.spreadLeft = f.SpreadEvery - late
				spread(e, f.Spread, fire)
			}
			return
		}
		f.burning = false
		fires.Remove(e)
		markBatchesUpdated(w, e)
	})
	burn, anyFlammable := system.Update, system.When
	system.When = func() bool { return anyFlammable() || extinguishes.Any() }
	system.Update = func() {
		if w.Tracing() {
			traceWastedWater(w)
		}
		burn()
	}
	return system
}

// traceWastedWater notes each Extinguish that [Fires] will not use.
func traceWastedWater(w *ecs.World) {
	for e, splash := range ecs.SingleFireOf[Extinguish](w).All() {
		switch {
		case ecs.Of[OnFire](w).Get(e) == nil:
			drop(w, e, "Extinguish", "the entity is not on fire")
		case ecs.Of[Flammable](w).Get(e) == nil:
			drop(w, e, "Extinguish", "the entity is not Flammable, so its fire never ends")
		case !w.Enabled(e):
			drop(w, e, "Extinguish", "the entity is disabled")
		case splash.Amount == 0:
			drop(w, e, "Extinguish", "its amount is 0")
		}
	}
}

// spreader returns the function that spreads a fire to one neighbour, at half its intensity.
func spreader(w *ecs.World) func(from ecs.Entity, reach float64, fire *OnFire) {
	space, flammables, fires := collision.SpaceOf(w), ecs.Of[Flammable](w), ecs.Of[OnFire](w)
	transforms, buildings := ecs.Of[spatial.Transform](w), ecs.Of[Building](w)
	canCatch := func(e ecs.Entity) bool {
		f := flammables.Get(e)
		return f != nil && f.Fuel > 0 && f.soakLeft == 0 && fires.Get(e) == nil
	}
	var hits []collision.Hit
	return func(from ecs.Entity, reach float64, fire *OnFire) {
		if building := buildings.Get(from); building != nil {
			for _, upgrade := range building.Upgrades {
				if canCatch(upgrade) {
					RequestIgnite(w, upgrade, fire.Event, fire.Intensity/2)
					return
				}
			}
		}
		if place := transforms.Read(from); place != nil {
			hits = space.OverlapCircle(hits[:0], place.Position(), reach, collision.Filter{Everything: true, Accept: canCatch})
			if len(hits) > 0 {
				RequestIgnite(w, hits[0].Entity, fire.Event, fire.Intensity/2)
			}
		}
	}
}
