package main

import (
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Hunter flies at its prey. It has inertia, so it can be dodged, and it keeps clear of others, so a pack spreads out.
type Hunter struct {
	Prey    ecs.Entity `json:"prey" doc:"Whom it hunts. With none alive, it drifts to a halt."`
	Speed   float64    `json:"speed" validate:"gt=0" doc:"Pixels a second."`
	Agility float64    `json:"agility" validate:"gt=0,lte=60" doc:"How quickly it changes course."`
	Room    float64    `json:"room" validate:"gt=0" doc:"How far it keeps from the layer 'enemy'."`
}

func addHunters(w *ecs.World) {
	scenes.Register(w, Hunter{Speed: 60, Agility: 2, Room: 12}, scenes.Doc("Flies at its prey, with inertia."))

	hunters := ecs.NewQuery3[Hunter, spatial.Transform, spatial.Velocity](w)
	places, space := ecs.Of[spatial.Transform](w), collision.SpaceOf(w)
	pack := []string{"enemy"}
	var near []collision.Hit // only memory to reuse: it carries nothing from one call to the next

	hunt := func(e ecs.Entity, hunter *Hunter, place *spatial.Transform, velocity *spatial.Velocity) {
		here := place.Position()
		var course spatial.Vec
		if prey := places.Get(hunter.Prey); prey != nil {
			course = prey.Position().Sub(here).Unit()
		}
		near = space.OverlapCircle(near[:0], here, hunter.Room, collision.Filter{Mask: pack, Ignore: e})
		for _, other := range near {
			course = course.Add(other.Normal)
		}

		now := spatial.Vec(*velocity)
		change := course.Unit().Scale(hunter.Speed).Sub(now)
		now = now.Add(change.Scale(hunter.Agility * ecs.TickSeconds))
		*velocity, place.Rotation = spatial.Velocity(now), now.Angle()
	}
	w.InsertBefore("spatial.Movement", hunters.System("Hunters", hunt))
}
