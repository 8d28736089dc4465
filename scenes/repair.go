package scenes

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/spatial"
)

// A save may name art that the game has since renamed. Each such path is replaced by the one that the entity's
// scene or prefab has in that field today.

// otherScenes reads the rest of the game's scenes for their persistent entities, whose art it adds to level's.
func (work loader) otherScenes(ctx context.Context, source Source, level *scene) (others []*scene) {
	for _, id := range work.game.sceneIDs {
		r := newReader(ctx, source, work.types, work.game)
		s := r.layScene(Request{Scene: id})
		if s == nil || id == level.id || r.problems.any() {
			continue
		}
		wanted := map[string]bool{}
		s.entities = slices.DeleteFunc(s.entities, func(p planned) bool { return !p.persists }) // only their names are read
		for _, p := range s.entities {
			for _, v := range p.values {
				work.types.eachAsset(v.typ.Shape, v.reflected(), func(path string) { wanted[path] = true })
			}
		}
		r.links = slices.DeleteFunc(r.links, func(l link) bool { return !wanted[l.name] })
		if assets := r.assets(level.assets); !r.problems.any() {
			maps.Copy(level.assets, assets)
			others = append(others, s)
		}
	}
	return others
}

// artRepair matches the world's entities with what the files say of them.
type artRepair struct {
	*Director
	named   map[string]*template
	unnamed map[spatial.Vec][]*template // by where they start
	// inUse has the paths that entities hold and that are loaded. A renamed file cannot be one of them.
	inUse map[string]bool
}

// artUse is a component that names missing art.
type artUse struct {
	entity ecs.Entity
	typ    *codec.Type
	value  reflect.Value
}

// repairArt replaces the paths of art that is not loaded, and reports those that it cannot. The first scene counts most.
func (d *Director) repairArt(from ...*scene) {
	r := artRepair{d, map[string]*template{}, map[spatial.Vec][]*template{}, map[string]bool{}}
	uses := r.missingArt()
	if len(uses) == 0 {
		return
	}
	for i, s := range slices.Backward(from) {
		for j, p := range s.entities {
			if p.worldName() != "" {
				r.named[p.worldName()] = p.template
			} else if i == 0 && p.parent == noParent {
				place, _ := d.types.placeOf(&s.layout, int32(j))
				r.unnamed[place.Position()] = append(r.unnamed[place.Position()], p.template)
			}
		}
	}
	// What one entity tells of a path serves for the others that hold it, unless two disagree.
	renamed, reported := map[string][]string{}, map[string]bool{}
	r.rewrite(uses, func(use artUse, field []codec.Step, old string) string {
		today := r.today(use, field)
		if today != "" && !slices.Contains(renamed[old], today) {
			renamed[old] = append(renamed[old], today)
		}
		return today
	})
	r.rewrite(uses, func(use artUse, _ []codec.Step, old string) string {
		if len(renamed[old]) == 1 {
			return renamed[old][0]
		}
		if !reported[old] {
			reported[old] = true
			d.world.Report(fmt.Errorf("%s is missing: the saved %s of %s names it, and no scene or prefab says what has taken its place",
				old, use.typ.Name, d.world.Describe(use.entity)))
		}
		return ""
	})
}

func (r artRepair) missingArt() (uses []artUse) {
	w := r.world
	all := r.all.AppendEntities(nil)
	slices.SortFunc(all, func(a, b ecs.Entity) int { return w.Order(a) - w.Order(b) })
	for _, known := range w.Types() {
		t := r.types.Of(known.GoType())
		if t == nil || t.Role != codec.Lasting || t.Shape.Traits&codec.HasRef == 0 {
			continue
		}
		for _, e := range all {
			pointer, whole := known.Get(e), true
			if pointer == nil {
				continue
			}
			use := artUse{e, t, reflect.ValueOf(pointer).Elem()}
			r.types.eachAsset(t.Shape, use.value, func(path string) {
				r.inUse[path] = r.assets[path] != nil
				whole = whole && r.inUse[path]
			})
			if !whole {
				uses = append(uses, use)
			}
		}
	}
	return uses
}

// rewrite gives each missing path to replace, and leaves it if that returns "".
func (r artRepair) rewrite(uses []artUse, replace func(use artUse, field []codec.Step, old string) string) {
	for _, use := range uses {
		r.types.Rewrite(use.typ.Shape, use.value, codec.HasRef, func(s *codec.Shape, part reflect.Value, field []codec.Step, _ *codec.Type) {
			if (link{kind: s.Ref}).isAsset() && part.String() != "" && r.assets[part.String()] == nil {
				if today := replace(use, field, part.String()); today != "" {
					part.SetString(today)
				}
			}
		})
	}
}

// today returns the path that the files now have in a field, or "" if they have none or several.
func (r artRepair) today(use artUse, field []codec.Step) string {
	var paths []string
	templates := r.templatesOf(use.entity)
	for _, t := range templates {
		if v := t.find(use.typ); v != nil {
			r.types.Walk(v.typ.Shape, v.reflected(), codec.HasRef, func(_ *codec.Shape, part reflect.Value, at []codec.Step, _ *codec.Type) {
				if slices.Equal(at, field) && r.assets[part.String()] != nil && (len(templates) == 1 || !r.inUse[part.String()]) {
					paths = append(paths, part.String())
				}
			})
		}
	}
	if paths = slices.Compact(paths); len(paths) != 1 {
		return ""
	}
	return paths[0]
}

// templatesOf returns what e may have been made from: by its name, its parent, its place, or its prefab.
func (r artRepair) templatesOf(e ecs.Entity) (found []*template) {
	w := r.world
	name := nameOf(ecs.Of[ecs.Name](w), e)
	if t := r.named[name]; t != nil {
		return []*template{t}
	}
	var from *prefab
	if ref := ecs.Of[ecs.PrefabRef](w).Stored(e); ref != nil {
		from = r.game.prefabs[ref.Prefab]
	}
	var place spatial.Vec
	if at := ecs.Of[spatial.Transform](w).Stored(e); at != nil {
		place = at.Position()
	}
	if parent := ecs.Of[ecs.Parent](w).Stored(e); parent != nil {
		i := slices.Index(*ecs.Of[ecs.Children](w).Stored(parent.Entity), e)
		for _, t := range r.templatesOf(parent.Entity) {
			if i < len(t.children) {
				found = append(found, t.children[i])
			}
		}
	} else if name == "" {
		found = slices.Clone(r.unnamed[place])
	}
	if found = slices.DeleteFunc(found, func(t *template) bool { return t.prefab != from }); len(found) == 0 && from != nil {
		found = append(found, from.template)
	}
	return found
}
