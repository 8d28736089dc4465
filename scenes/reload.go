package scenes

import (
	"context"
	"maps"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Reload reads the manifest, the prefabs, the art and the current scene anew, as after a file was edited. A persistent
// entity is made again if the scene declares it, or if its declaration or its prefab has changed. It keeps its position,
// as does a named entity that a player steers, unless the edit has moved it. A remembered scene that has changed is forgotten.
func (d *Director) Reload() *Loading {
	d.abandon()
	return d.begin(&Loading{outcome: Outcome{ByHost: true, Reloaded: true}, reload: true, plan: d.planReload()})
}

// ReloadScene is Reload as older recordings mean it: only the current scene is made again, and all of it starts over.
func (d internals) ReloadScene() *Loading {
	d.abandon()
	return d.begin(&Loading{outcome: Outcome{ByHost: true, Reloaded: true}, reload: true})
}

// reloadPlan is what a reload does besides making the current scene again. The loader's goroutine completes it.
type reloadPlan struct {
	carried []*carried
	// positions are those of the entities that may stay where they are, by key.
	positions map[string]spatial.Vec
	// remembered ends up with only the scenes that are as they were.
	remembered map[string]uint32
	open       []string
	openSums   map[string]uint32

	homes    []*scene // other scenes, cut down to the entities to make again
	overlays []*scene
}

// carried is a persistent entity whose parent, if it has one, is not persistent.
type carried struct {
	declaration
	key, prefab string
	// drop removes it, and successor is then the key of what takes its place, if anything does.
	drop, respawn bool
	successor     string
}

func (d *Director) planReload() *reloadPlan {
	w := d.world
	plan := &reloadPlan{
		positions: map[string]spatial.Vec{}, remembered: maps.Clone(d.made.remembered),
		open: d.Overlays(), openSums: maps.Clone(d.made.overlays),
	}
	keys, staying := map[ecs.Entity]string{}, map[ecs.Entity]bool{}
	for key, declared := range d.made.persistent {
		if key[:1] == local {
			keys[declared.entity] = key
		}
	}
	for name, e := range d.byName(d.named.AppendEntities(nil)) {
		keys[e] = name
	}
	list := d.remaining(false, false)
	for _, e := range list {
		staying[e] = true
	}
	for _, e := range list {
		if parent := ecs.Of[ecs.Parent](w).Stored(e); parent == nil || !staying[parent.Entity] {
			c := &carried{declaration: d.made.persistent[keys[e]], key: keys[e]}
			if ref := ecs.Of[ecs.PrefabRef](w).Stored(e); ref != nil {
				c.prefab = ref.Prefab
			}
			c.entity, plan.carried = e, append(plan.carried, c)
		}
	}
	for e, key := range keys {
		if at := ecs.Of[spatial.Transform](w).Stored(e); at != nil && ecs.Of[UI](w).Stored(e) == nil {
			plan.positions[key] = at.Position()
		}
	}
	return plan
}

// read compares the new files with what the world was made from. level is the current scene, read anew.
func (plan *reloadPlan) read(ctx context.Context, source Source, work loader, old *game, level *scene) {
	work.load = &Loading{}
	laid := map[string]*scene{level.id: level}
	lay := func(id string) *scene {
		s, tried := laid[id]
		if !tried && work.game.scenes[id] != nil {
			r := newReader(ctx, source, work.types, work.game)
			if s = r.layScene(Request{Scene: id}); r.problems.any() {
				s = nil
			}
			laid[id] = s
		}
		return s
	}
	plan.findHomes(work, old, level, lay)
	maps.DeleteFunc(plan.remembered, func(id string, sum uint32) bool {
		s := lay(id)
		return s == nil || !s.remember || s.computed(0, len(s.entities)) || s.sum() != sum
	})

	// Overlays close, so that the level shows, unless the edit was to one of them.
	if slices.ContainsFunc(plan.open, func(id string) bool { return lay(id) != nil && lay(id).sum() != plan.openSums[id] }) {
		work.beneath = level.counters
		below := level
		for _, id := range plan.open {
			for name := range below.names {
				work.present[name] = true
			}
			delete(laid, id) // findHomes may have cut it down
			if below = lay(id); below == nil || work.check(below) != nil {
				break
			}
			plan.overlays = append(plan.overlays, below)
		}
	}
}

// findHomes decides what becomes of each carried entity. One whose scene has a fault is left as it is.
func (plan *reloadPlan) findHomes(work loader, old *game, level *scene, lay func(id string) *scene) {
	taken := nameSet{}
	for _, c := range plan.carried {
		taken[c.key] = true
	}
	remake := map[*scene][]family{}
	for _, c := range plan.carried {
		ids := slices.Concat([]string{level.id, c.scene}, work.game.sceneIDs)
		if c.key == "" { // It was spawned, or came with a save.
			ids = ids[:1]
		}
		find := func(matches func(*scene, family) bool) (*scene, family) {
			for _, id := range ids {
				if s := lay(id); s != nil {
					for _, f := range s.families() {
						if matches(s, f) {
							return s, f
						}
					}
				}
			}
			return nil, family{}
		}
		if work.game.scenes[c.scene] != nil && lay(c.scene) == nil || c.given && c.scene != level.id {
			continue
		}
		home, f := find(func(_ *scene, f family) bool { return f.key == c.key })
		if home == nil { // It may have been renamed.
			home, f = find(func(s *scene, f family) bool {
				if c.key == "" {
					return !taken[f.key] && f.prefab == c.prefab && f.key[:1] == local
				}
				return !taken[f.key] && f.prefab == c.prefab && (s.id == c.scene || c.scene == "" && c.prefab != "")
			})
		}
		switch prefab := work.game.prefabs[c.prefab]; {
		case home == nil && c.scene != "":
			c.drop = true
		case home == nil && c.prefab != "": // It was spawned.
			c.drop = prefab == nil || prefabSum(prefab) != prefabSum(old.prefabs[c.prefab])
			c.respawn = c.drop && prefab != nil
		case home == nil:
		case home == level || f.key != c.key || home.computed(f.from, f.to) || home.sumOf(f.from, f.to) != c.sum:
			if home != level && remake[home] == nil {
				if work.check(home) != nil {
					continue
				}
				plan.homes = append(plan.homes, home)
			}
			c.drop, c.successor, taken[f.key], remake[home] = true, f.key, true, append(remake[home], f)
		}
	}
	for i, home := range plan.homes {
		plan.homes[i] = home.only(remake[home])
	}
}

// only returns a copy of a scene with no entities but some families.
func (s *scene) only(families []family) *scene {
	part := *s
	part.layout, part.roots = layout{names: map[string]int32{}}, nil
	for _, f := range families {
		shift := len(part.entities) - f.from
		for i, p := range s.entities[f.from:f.to] {
			if p.parent += int32(shift); i == 0 {
				p.parent = noParent
			}
			if p.fullName != "" {
				part.names[p.fullName] = int32(len(part.entities))
			}
			part.entities = append(part.entities, p)
		}
		f.from, f.to = f.from+shift, f.to+shift
		part.roots = append(part.roots, f)
	}
	return &part
}
