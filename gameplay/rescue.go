package gameplay

import (
	"fmt"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// RescueRequest is an entity of its own, which lasts while its target burns. [OnFire.Rescue] refers to it.
type RescueRequest struct {
	Target ecs.Entity `json:"target"`
	// Responder has claimed it, if it is alive.
	Responder ecs.Entity `json:"responder"`
}

// Responder claims the nearest open rescue request and puts that fire out. With a [Chaser], it walks there.
type Responder struct {
	Reach   float64     `json:"reach" validate:"gte=0" doc:"How near to the fire's Transform it must be."`
	Rate    float64     `json:"rate" validate:"gte=0" doc:"Intensity that it takes each second."`
	OnClaim ecs.Firings `json:"onClaim,omitzero" doc:"Fired on it when it takes up a request."`
	Request ecs.Entity  `json:"request" scene:"state" doc:"The request that it has claimed."`
}

func installRescue(w *ecs.World) {
	ecs.Of[RescueRequest](w)
	scenes.Register(w, Responder{Reach: 32, Rate: 1}, scenes.Doc("Claims the nearest fire that calls for rescue, and puts it out. With a Chaser, it walks there."))
}

// RescueCalls is the system that opens a [RescueRequest] for each fire that calls for one.
func RescueCalls(w *ecs.World) ecs.System {
	requests, report := ecs.NewArchetype1[RescueRequest](w), reporter(w)
	return ecs.NewQuery2[OnFire, Flammable](w).System("gameplay.RescueCalls", func(e ecs.Entity, fire *OnFire, f *Flammable) {
		if !f.CallsRescue || !f.burning || w.Alive(fire.Rescue) {
			return
		}
		var err error
		if fire.Rescue, err = requests.Create(RescueRequest{Target: e}); err != nil {
			f.CallsRescue = false
			report(fmt.Errorf("%s cannot call for rescue: %w", w.Describe(e), err))
		}
	})
}

// RescueEnds is the system that removes each [RescueRequest] whose fire is over.
func RescueEnds(w *ecs.World) ecs.System {
	fires := ecs.Of[OnFire](w)
	return ecs.NewQuery1[RescueRequest](w).System("gameplay.RescueEnds", func(e ecs.Entity, request *RescueRequest) {
		if fire := fires.Get(request.Target); fire == nil || fire.Rescue != e {
			w.Destroy(e)
		}
	})
}

// Responders is the system that runs each [Responder].
func Responders(w *ecs.World) ecs.System {
	requests, transforms, extinguishes := ecs.Of[RescueRequest](w), ecs.Of[spatial.Transform](w), ecs.SingleFireOf[Extinguish](w)
	open := ecs.NewQuery1[RescueRequest](w)
	responders := ecs.NewQuery3[Responder, spatial.Transform, Chaser](w, ecs.Optional[Chaser]())
	return responders.System("gameplay.Responders", func(e ecs.Entity, r *Responder, place *spatial.Transform, chaser *Chaser) {
		if !w.Alive(r.Request) {
			if r.Request = nearestUnclaimed(w, open, transforms, place.Position()); !r.Request.IsZero() {
				requests.Get(r.Request).Responder = e
				fireAll(w, e, e, r.OnClaim)
			}
		}
		var goal ecs.Entity
		if request := requests.Get(r.Request); request != nil {
			if fire := transforms.Read(request.Target); fire != nil && fire.Position().Sub(place.Position()).Length() <= r.Reach {
				extinguishes.Fire(request.Target, Extinguish{r.Rate / ecs.TicksPerSecond})
			} else {
				goal = request.Target
			}
		}
		if chaser != nil {
			chaser.Target = goal
		}
	})
}

func nearestUnclaimed(w *ecs.World, open *ecs.Query1[RescueRequest], transforms *ecs.Component[spatial.Transform], from spatial.Vec) (nearest ecs.Entity) {
	var least float64
	for e, request := range open.All() {
		if fire := transforms.Read(request.Target); fire != nil && !w.Active(request.Responder) {
			if distance := fire.Position().Sub(from).Length(); nearest.IsZero() || distance < least {
				nearest, least = e, distance
			}
		}
	}
	return nearest
}
