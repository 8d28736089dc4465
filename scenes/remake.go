package scenes

import (
	"errors"
	"maps"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// leaving takes out of a list the entities that a reload drops, and their descendants.
func (plan *reloadPlan) leaving(d *Director, list []ecs.Entity) []ecs.Entity {
	leaves := map[ecs.Entity]bool{}
	for _, c := range plan.carried {
		if c.drop {
			for _, e := range d.families([]ecs.Entity{c.entity}) {
				leaves[e] = true
			}
		}
	}
	return slices.DeleteFunc(list, func(e ecs.Entity) bool { return leaves[e] })
}

// remake wraps the populate of a reload's swap in the rest of its plan. Call it before the swap.
func (d *Director) remake(plan *reloadPlan, level *scene, survivors map[string]ecs.Entity, populate func() error) func() error {
	w, m := d.world, ecs.Shared[memory](d.world)
	maps.DeleteFunc(m.Scenes, func(id string, _ ecs.Shelf) bool {
		_, unchanged := plan.remembered[id]
		return !unchanged
	})
	// Where the current scene is gone, its positions mean nothing in the one that replaces it.
	sameScene, starts, now := d.Scene() == level.id, d.made.starts, level.starts()
	replaced, successors := map[ecs.Entity]bool{}, map[string]string{}
	respawns := map[*carried][]any{}
	for _, c := range plan.carried {
		if c.successor != "" {
			successors[c.successor], replaced[c.entity] = c.key, c.key != "" && c.key[:1] != local
		} else if c.respawn {
			respawns[c] = []any{}
			if at := ecs.Of[spatial.Transform](w).Stored(c.entity); at != nil {
				respawns[c] = append(respawns[c], *at)
			}
			if c.key != "" {
				respawns[c] = append(respawns[c], ecs.Name(c.key))
			}
		}
	}
	old := w.Shelve(func(e ecs.Entity) bool { return replaced[e] })

	return func() error {
		for _, c := range plan.carried {
			if c.drop {
				delete(d.made.persistent, c.key)
			}
			if c.respawn {
				e, err := w.Create()
				if err = errors.Join(err, d.builder.spawn(d.builder.variant(c.prefab, &Patch{}), e, nil)); err != nil {
					return err
				}
				d.builder.finish()
				if w.Set(e, respawns[c]...); c.key != "" {
					survivors[c.key] = e
				}
			}
		}
		for _, home := range plan.homes {
			if err := d.makeScene(home, survivors); err != nil {
				return err
			}
			maps.Copy(survivors, d.byName(d.remaining(false, false)))
		}
		if err := populate(); err != nil {
			return err
		}

		living, standIns := d.byName(d.named.AppendEntities(nil)), map[string]ecs.Entity{}
		for key := range now {
			if _, carried := successors[key]; !carried {
				successors[key] = key
			}
		}
		for _, key := range slices.Sorted(maps.Keys(successors)) {
			was, e := successors[key], living[key]
			if key[:1] == local {
				e = d.made.persistent[key].entity
			}
			standIns[was] = e
			before, wasHere := starts[was]
			after, isHere := now[key]
			at, placed := plan.positions[was]
			moved := wasHere && isHere && before != after
			if t := ecs.Of[spatial.Transform](w).Stored(e); placed && t != nil && t.Position() != at && !moved && (sameScene || !isHere) {
				spatial.Place(w, e, at)
			}
		}
		// Each of old has a stand-in, so this makes nothing, and only points references at the successors.
		return w.Unshelve(old, standIns)
	}
}
