// Package lint finds what is allowed in a game's scenes but probably not meant. It loads each scene into a
// real world, so that it sees the colliders of tiles too, and runs no tick.
package lint

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// Check is scenes.Check with the warnings of this package. It uses up w, which must have the stock systems.
func Check(ctx context.Context, w *ecs.World, source scenes.Source, manifest string) *scenes.Report {
	sizes := &sizeWatcher{Source: source}
	report := scenes.Check(ctx, w, sizes, manifest, func(reviews []*scenes.Review) {
		checkNames(reviews, hasGo(w))
		checkStates(reviews, hasGo(w))
		checkCameraGroups(reviews, hasGo(w))
		for _, r := range reviews {
			checkComponents(r, spatial.SteeringOf(w).Controllers(internal.Token{}))
			checkFields(r)
		}
		if sizes.tooLarge.Load() {
			return
		}
		director, err := scenes.Open(ctx, w, source, manifest)
		if err != nil {
			return // the files changed meanwhile, or ctx ended
		}
		s := linter{world: w, layers: map[string]bool{}, arrivals: arrivalsOf(reviews)}
		for _, r := range reviews {
			for _, collider := range scenes.Each[collision.Collider](r) {
				s.layers[collider.Layer] = true
			}
			if r.Scene() == "" {
				continue
			}
			// An overlay that names the entities beneath it does not load by itself.
			if load := director.Load(scenes.Request{Scene: r.Scene(), Reset: true}); director.Wait(ctx) == nil && load.Err() == nil {
				s.inspect(r)
			}
		}
		for _, r := range reviews {
			s.checkMasks(r)
		}
	})
	if sizes.tooLarge.Load() && len(report.Faults) == 0 {
		report.Warnings = append(report.Warnings, scenes.Fault{
			File: manifest, Message: "arrivals, doors and masks were not looked at, because a JSON file is larger than 32 MiB",
		})
	}
	return report
}

// sizeWatcher notices a file so large that holding it twice over, as the linter does, could take a gibibyte.
type sizeWatcher struct {
	scenes.Source
	tooLarge atomic.Bool
}

func (s *sizeWatcher) Fetch(ctx context.Context, path string) ([]byte, error) {
	data, err := s.Source.Fetch(ctx, path)
	if len(data) > 32<<20 && strings.HasSuffix(strings.ToLower(path), ".json") {
		s.tooLarge.Store(true)
	}
	return data, err
}

type linter struct {
	world    *ecs.World
	layers   map[string]bool
	arrivals map[string][]arrival // by scene

	// A scene's colliders are copied to a world that has no other systems. It can tick, and within a tick its
	// Space reads them once, and not for every question.
	space             *collision.Space
	copies, originals map[ecs.Entity]ecs.Entity
}

// arrival is a point that a firing puts an entity at.
type arrival struct {
	from  scenes.Site
	field string
	point spatial.Vec
}

func arrivalsOf(reviews []*scenes.Review) map[string][]arrival {
	arrivals, byID := map[string][]arrival{}, map[string]*scenes.Review{}
	for _, r := range reviews {
		byID[r.Scene()] = r
	}
	add := func(scene string, from scenes.Site, field string, target scenes.Site) {
		if place, ok := target.Transform(); ok {
			arrivals[scene] = append(arrivals[scene], arrival{from, field, place.Position()})
		}
	}
	for _, r := range reviews {
		for at, load := range scenes.Each[scenes.LoadScene](r) {
			to := r
			if load.Scene != "" {
				to = byID[load.Scene]
			}
			if target, ok := to.Find(load.At); ok {
				add(to.Scene(), at, "at", target)
			}
		}
		for at, move := range scenes.Each[spatial.Transition](r) {
			if target, ok := at.Target(move.To); ok {
				add(r.Scene(), at, "to", target)
			} else if move.X != nil && move.Y != nil {
				arrivals[r.Scene()] = append(arrivals[r.Scene()], arrival{at, "x", spatial.Vec{X: *move.X, Y: *move.Y}})
			}
		}
	}
	return arrivals
}

// inspect looks at the scene that is now in the world.
func (s linter) inspect(r *scenes.Review) {
	for _, c := range ecs.NewQuery1[collision.Collider](s.world, ecs.IncludeDisabled()).All() {
		s.layers[c.Layer] = true
	}
	probe := ecs.NewWorld(0)
	defer probe.Close()
	collision.Install(probe)
	s.space, s.copies, s.originals = collision.SpaceOf(probe), map[ecs.Entity]ecs.Entity{}, map[ecs.Entity]ecs.Entity{}
	s.copyColliders(probe)
	probe.AddSystems(ecs.Regular, ecs.System{Name: "lint.Inspect", Update: func() {
		for _, a := range s.arrivals[r.Scene()] {
			if solid, ok := s.solidAround(a.point); ok && !s.mayOpen(r, solid) {
				a.from.Warn(a.field, fmt.Sprintf("this arrives at %g, %g in scene %q, inside %s", a.point.X, a.point.Y, r.Scene(), s.describe(solid, "a solid")))
			}
		}
		s.checkDoors(r)
	}})
	probe.Tick()
}

func (s linter) copyColliders(probe *ecs.World) {
	collision.DeclareProjectile[gameplay.Bullet](probe)
	triggers, bullets := ecs.Of[collision.Trigger](s.world), ecs.Of[gameplay.Bullet](s.world)
	for e, row := range ecs.NewQuery2[spatial.Transform, collision.Collider](s.world).All() {
		parts := []any{row.A, row.B}
		if trigger := triggers.Get(e); trigger != nil {
			parts = append(parts, collision.Trigger{Mask: trigger.Mask})
		}
		if bullets.Get(e) != nil {
			parts = append(parts, gameplay.Bullet{})
		}
		copied, _ := probe.Create(parts...) // what fitted one world fits another
		s.copies[e], s.originals[copied] = copied, e
	}
}

// solidAround finds a solid that a point is inside of. A point on an outer edge is not, and one on a seam is.
func (s linter) solidAround(point spatial.Vec) (solid ecs.Entity, inside bool) {
	const nudge = 1.0 / 64
	for _, beside := range []spatial.Vec{{X: nudge}, {X: -nudge}, {Y: nudge}, {Y: -nudge}} {
		hits := s.space.OverlapPoint(nil, point.Add(beside), collision.Filter{SolidsOnly: true})
		if hits = slices.DeleteFunc(hits, func(h collision.Hit) bool { return h.OneWay }); len(hits) == 0 {
			return solid, false
		}
		solid = hits[0].Entity
	}
	return solid, true
}

// mayOpen reports whether an expression makes a collider solid, as for a gate that is open for whoever comes back.
func (s linter) mayOpen(r *scenes.Review, copied ecs.Entity) bool {
	name := ecs.Of[ecs.Name](s.world).Get(s.originals[copied])
	if name == nil {
		return false
	}
	at, found := r.Find(string(*name))
	return found && at.Component("Collider").Computed(internal.Token{}, "solid")
}

func (s linter) describe(copied ecs.Entity, otherwise string) string {
	e := s.originals[copied]
	if ecs.Of[ecs.Name](s.world).Get(e) != nil {
		return s.world.Describe(e)
	}
	if ref := ecs.Of[ecs.PrefabRef](s.world).Get(e); ref != nil {
		return fmt.Sprintf("an instance of %q", ref.Prefab)
	}
	return otherwise
}

func (s linter) checkDoors(r *scenes.Review) {
	// Entities are made in the order that a review yields them.
	made := ecs.NewQuery(s.world, ecs.All[collision.Trigger](), ecs.All[spatial.Transform](), ecs.IncludeDisabled()).AppendEntities(nil)
	slices.SortFunc(made, func(a, b ecs.Entity) int { return s.world.Order(a) - s.world.Order(b) })
	for at, trigger := range scenes.Each[collision.Trigger](r) {
		if _, placed := at.Transform(); !placed || len(made) == 0 {
			continue
		}
		door := s.copies[made[0]]
		made = made[1:]
		moves := func(firing any) bool { return s.world.TypeOf(ecs.Unwrap(firing)).WithheldOnArrival() }
		if trigger.If != nil || !slices.ContainsFunc(trigger.OnEnter, moves) && !slices.ContainsFunc(trigger.OnStay, moves) {
			continue
		}
		for _, hit := range s.space.Met(nil, door, collision.Filter{Mask: trigger.Mask}) {
			if s.space.Explain(door, hit.Entity) == collision.Overlapping {
				at.Warn("", s.describe(hit.Entity, "an entity")+" starts inside this door, and trips it at once")
				break
			}
		}
	}
}

func (s linter) checkMasks(r *scenes.Review) {
	known := slices.DeleteFunc(slices.Collect(maps.Keys(s.layers)), func(layer string) bool { return layer == "" })
	checkLayer := func(layer string, warn func(string)) {
		if !s.layers[layer] {
			warn("no collider is on the layer " + suggest.Quote(layer) + suggest.Hint(layer, known))
		}
	}
	check := func(at scenes.Site, field string, mask []string) {
		for i, layer := range mask {
			checkLayer(layer, func(problem string) { at.Warn(fmt.Sprintf("%s[%d]", field, i), problem) })
		}
	}
	r.EachWord(internal.Token{}, "layer", checkLayer)
	for at, trigger := range scenes.Each[collision.Trigger](r) {
		check(at, "mask", trigger.Mask)
	}
	for at, m := range scenes.Each[view.Tilemap](r) {
		for _, name := range slices.Sorted(maps.Keys(m.Triggers)) {
			check(at, "triggers."+name+".mask", m.Triggers[name].Mask)
		}
	}
	for at, collider := range scenes.Each[collision.Collider](r) {
		check(at, "blockedBy", collider.BlockedBy)
	}
	for at, body := range scenes.Each[collision.Body](r) {
		check(at, "collidesWith", body.CollidesWith)
	}
	for at, bullet := range scenes.Each[gameplay.Bullet](r) {
		check(at, "mask", bullet.Mask)
	}
}
