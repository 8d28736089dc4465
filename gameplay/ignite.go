package gameplay

import (
	"cmp"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

// OnFire is on what burns.
type OnFire struct {
	Intensity   float64    `json:"intensity" limit:"none" validate:"gte=0" doc:"How fiercely it burns."`
	Event       ecs.Entity `json:"event" doc:"What set it on fire."`
	RequestTick uint64     `json:"requestTick" limit:"none" doc:"The tick in which it caught fire."`
	Rescue      ecs.Entity `json:"rescue" doc:"The request for help, or whoever answers it."`
}

// FireEvent is on a cause of fires.
type FireEvent struct {
	Targets []ecs.Entity `json:"targets" doc:"The entities that it has set on fire."`
}

// Building gets a journal entry when it catches fire.
type Building struct {
	Upgrades []ecs.Entity `json:"upgrades" doc:"The entities that are installed on it."`
}

// Ignite is the single-fire component that sets its receiver on fire. Of two
// at once the stronger wins, and then the first.
type Ignite struct {
	Intensity float64    `json:"intensity" limit:"none" validate:"gte=0" doc:"Only a stronger request changes what already burns."`
	Event     ecs.Entity `json:"event" doc:"The cause. The default is whatever fired this."`
}

// IgniteRequest is an [Ignite] from Go, as an event entity. Make one with [RequestIgnite].
type IgniteRequest struct {
	Target, Event ecs.Entity
	Intensity     float64
	// RequestTick is when it was made. Of two equal requests, the older wins.
	RequestTick uint64
}

// RequestIgnite asks for target to be set on fire, at the next barrier after collision.
func RequestIgnite(w *ecs.World, target, event ecs.Entity, intensity float64) {
	ecs.SingleFireOf[IgniteRequest](w).Fire(target, IgniteRequest{target, event, intensity, w.Now()})
}

func installIgnite(w *ecs.World) {
	ecs.RegisterSingleFire(w, ecs.FireRules[IgniteRequest]{Event: true})
	ecs.RegisterSingleFire(w, ecs.FireRules[Ignite]{
		Prepare: func(ignite *Ignite, source, _ ecs.Entity) { ignite.Event = cmp.Or(ignite.Event, source) },
		Merge: func(strongest *Ignite, other Ignite) {
			if other.Intensity > strongest.Intensity {
				*strongest = other
			}
		},
	})
	scenes.Register(w, OnFire{Intensity: 1}, scenes.Doc("It burns. Only with Flammable does the fire grow, spread or end."))
	scenes.Register(w, FireEvent{}, scenes.Doc("A cause of fires, which lists what it has set alight."))
	scenes.Register(w, Building{}, scenes.Doc("Gets a journal entry when it catches fire."))
	scenes.RegisterSingleFire(w, Ignite{Intensity: 1}, scenes.Doc("Sets a prefab instance on fire. Of two at once the stronger wins, and then the first."))
}

// Ignitions is the system that serves [Ignite] and [IgniteRequest], on ticks that have some.
func Ignitions(w *ecs.World) ecs.System {
	fired, requested := ecs.SingleFireOf[Ignite](w), ecs.SingleFireOf[IgniteRequest](w)
	prefabs := ecs.Of[ecs.PrefabRef](w)
	var requests []IgniteRequest
	return ecs.System{Name: "gameplay.Ignitions", When: func() bool { return fired.Any() || requested.Any() }, Update: func() {
		requests = requests[:0]
		for target, ignite := range fired.All() {
			requests = append(requests, IgniteRequest{target, ignite.Event, ignite.Intensity, w.Now()})
		}
		for _, request := range requested.All() {
			requests = append(requests, *request)
		}
		// Gathers them by target, with the winner first.
		slices.SortStableFunc(requests, func(a, b IgniteRequest) int {
			return cmp.Or(cmp.Compare(w.Order(a.Target), w.Order(b.Target)), cmp.Compare(b.Intensity, a.Intensity), cmp.Compare(a.RequestTick, b.RequestTick))
		})
		for i, request := range requests {
			switch {
			case !w.Alive(request.Target):
				drop(w, request.Target, "Ignite", "the target is dead")
			case prefabs.Get(request.Target) == nil:
				drop(w, request.Target, "Ignite", "the target is not an instance of a prefab")
			case i == 0 || requests[i-1].Target != request.Target:
				ignite(w, request)
			default:
				drop(w, request.Target, "Ignite", "another request in this tick is stronger or older")
			}
		}
	}}
}

func ignite(w *ecs.World, request IgniteRequest) {
	target, fires := request.Target, ecs.Of[OnFire](w)
	building := ecs.Of[Building](w).Get(target)
	if fire := fires.Get(target); fire == nil {
		fires.AddLater(w.Commands(), target, OnFire{Intensity: request.Intensity, Event: request.Event, RequestTick: w.Now()})
		markBatchesUpdated(w, target)
	} else {
		if request.Intensity <= fire.Intensity {
			drop(w, target, "Ignite", "the target already burns as fiercely")
			return
		}
		known := fire.Event == request.Event
		fire.Intensity, fire.Event = request.Intensity, request.Event
		if known {
			return
		}
	}
	if event := ecs.Of[FireEvent](w).Get(request.Event); event != nil && !slices.Contains(event.Targets, target) {
		event.Targets = append(event.Targets, target)
	}
	if building != nil {
		writeJournal(w, target, request.Event)
	}
}

// markBatchesUpdated tells the renderer that e, and so its upgrades, look different now.
func markBatchesUpdated(w *ecs.World, e ecs.Entity) {
	updated := ecs.SingleFireOf[view.BatchesUpdated](w)
	updated.Fire(e, view.BatchesUpdated{})
	if building := ecs.Of[Building](w).Get(e); building != nil {
		for _, upgrade := range building.Upgrades {
			updated.Fire(upgrade, view.BatchesUpdated{})
		}
	}
}
