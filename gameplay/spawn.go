package gameplay

import (
	"cmp"
	"fmt"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Spawn is the event that makes an instance of a prefab.
type Spawn struct {
	Prefab string      `json:"prefab" ref:"prefab" validate:"required" doc:"What to make."`
	At     ecs.Entity  `json:"at" doc:"Where to make it. The default is the receiver, even if that has died."`
	Offset spatial.Vec `json:"offset" doc:"Added to that place."`

	Components scenes.Patch `json:"components,omitzero" since:"1" doc:"Written over the prefab's, as in a scene. Expressions in their plain fields are this firing's."`
	Parent     ecs.Entity   `json:"parent,omitzero" since:"1" doc:"What it becomes a child of. With no at, it is placed from there, as a child in a scene is."`

	// from is the place as it was at the firing.
	from spatial.Vec
	// placed says that there was such a place.
	placed bool `since:"1"`
	// overlay is the receiver's overlay at the firing, plus 1. It is 0 if that is unknown.
	overlay int `since:"1"`
}

// placement is what a new instance needs once the factory has made it. An override
// would replace a whole component, and lose the prefab's other fields.
type placement struct {
	Entity  ecs.Entity
	At      spatial.Vec
	Shooter ecs.Entity
	// Muzzle is the way from the shooter to At.
	Muzzle spatial.Vec `since:"1"`
}

type pendingPlacements []placement

func (pendingPlacements) SavedName() string { return "gameplay.births" }

func installSpawn(w *ecs.World) {
	transforms := ecs.Of[spatial.Transform](w)
	ecs.RegisterSingleFire(w, ecs.FireRules[Spawn]{Event: true, Prepare: func(s *Spawn, _, receiver ecs.Entity) {
		if place := transforms.Read(cmp.Or(s.At, receiver)); place != nil {
			s.from, s.placed = place.Position(), true
		}
		if w.Alive(receiver) && receiver != w.Messenger() {
			s.overlay = w.OverlayOf(receiver) + 1
		}
	}})
	scenes.RegisterSingleFire(w, Spawn{}, scenes.Doc("Makes an instance of a prefab. Every firing counts."))
}

// SpawnAt asks the factory for an instance of a prefab at a point. Unlike a
// Transform given to [ecs.World.Spawn], it keeps the prefab's rotation.
func SpawnAt(w *ecs.World, prefab string, at spatial.Vec) (ecs.Entity, error) {
	return spawn(w, prefab, placement{At: at})
}

func spawn(w *ecs.World, prefab string, b placement, overrides ...any) (_ ecs.Entity, err error) {
	if b.Entity, err = w.Spawn(prefab, overrides...); err == nil {
		waiting := ecs.Shared[pendingPlacements](w)
		*waiting = append(*waiting, b)
	}
	return b.Entity, err
}

func (s *Spawn) make(w *ecs.World, at spatial.Vec) error {
	if s.Parent.IsZero() && len(s.Components.Layers) == 0 {
		_, err := SpawnAt(w, s.Prefab, at)
		return err
	}
	instance, above := scenes.Instance{Components: s.Components, Parent: s.Parent}, ecs.Of[spatial.Transform](w).Read(s.Parent)
	if above != nil && s.At.IsZero() {
		instance.Offset = s.Offset
	} else if above != nil {
		instance.Offset = spatial.MirrorsOf(w).Of(s.Parent).ToLocal(*above, at)
	}
	e, err := scenes.Spawn(w, s.Prefab, instance)
	if waiting := ecs.Shared[pendingPlacements](w); err == nil && above == nil {
		*waiting = append(*waiting, placement{Entity: e, At: at})
	}
	return err
}

// Spawns is the system that serves [Spawn].
func Spawns(w *ecs.World) ecs.System {
	transforms, report := ecs.Of[spatial.Transform](w), reporter(w)
	serve := func(e ecs.Entity, s *Spawn) {
		at := s.from
		if place := transforms.Read(cmp.Or(s.At, e)); place != nil {
			at = place.Position()
		} else if !s.At.IsZero() && !s.placed && at == (spatial.Vec{}) { // Older saves have from, but not placed.
			drop(w, e, "Spawn", `the entity "at" is gone, or has no Transform`)
			return
		}
		if !s.Parent.IsZero() && !w.Alive(s.Parent) && !w.Pending(s.Parent) {
			drop(w, e, "Spawn", "the parent is gone")
		} else if err := s.make(w, at.Add(s.Offset)); err != nil {
			report(fmt.Errorf("the Spawn fired on %s failed: %w", w.Describe(e), err))
		}
	}
	return ecs.SingleFireSystem(w, "gameplay.Spawns", func(e ecs.Entity, s *Spawn) {
		switch {
		case s.overlay == 0:
			serve(e, s)
		case s.overlay-1 > w.Overlays():
			drop(w, e, "Spawn", "the overlay that asked for it has closed")
		default:
			w.InOverlay(s.overlay-1, func() { serve(e, s) })
		}
	})
}

// Births is the system that puts new instances in their places. It belongs just after the create factory.
func Births(w *ecs.World) ecs.System {
	waiting, transforms, bullets := ecs.Shared[pendingPlacements](w), ecs.Of[spatial.Transform](w), ecs.Of[Bullet](w)
	checkMuzzle := muzzleCheck(w)
	return ecs.System{Name: "gameplay.Births", Update: func() {
		for _, b := range *waiting {
			if w.Pending(b.Entity) {
				continue
			} else if place := transforms.Get(b.Entity); place != nil {
				place.X, place.Y = b.At.X, b.At.Y
			} else {
				transforms.Add(b.Entity, spatial.Transform{X: b.At.X, Y: b.At.Y})
			}
			if bullet := bullets.Get(b.Entity); bullet != nil && !b.Shooter.IsZero() {
				bullet.Shooter = b.Shooter
			}
		}
		// Only now is everything in its place.
		stillPending := (*waiting)[:0]
		for _, b := range *waiting {
			if w.Pending(b.Entity) {
				stillPending = append(stillPending, b)
			} else if b.Muzzle != (spatial.Vec{}) {
				checkMuzzle(b)
			}
		}
		*waiting = stillPending
	}}
}
