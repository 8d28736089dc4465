package scenes

import (
	"iter"
	"reflect"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
)

// AddCheck adds rules that span components, config or art. The check runs whenever a scene is read, before
// anything is made, and a fault that it reports fails the load. It runs on the loader's goroutine, so it must
// not touch the world, and it must not change what it is shown.
func AddCheck(w *ecs.World, check func(*Review)) {
	reg := registryOf(w).unsealed("AddCheck")
	reg.checks = append(reg.checks, check)
}

// Review shows a check one scene, with the prefabs that it can spawn.
type Review struct {
	scene     *scene
	spawnable []*template
	parents   map[*template]*template // of the spawnable ones
	// assetFailed is set if some art did not load.
	assetFailed bool
}

// review runs the checks on a scene whose art is loaded. Further prefabs count as spawnable.
func (s *scene) review(further ...*prefab) *Review {
	r := &Review{scene: s, parents: map[*template]*template{}}
	seen := map[*template]bool{}
	var add func(t *template)
	add = func(t *template) {
		if t != nil && !seen[t] {
			seen[t], r.spawnable = true, append(r.spawnable, t)
			for _, child := range t.children {
				r.parents[child] = t
				add(child)
			}
		}
	}
	for _, p := range further {
		add(p.template)
	}
	s.eachLink(func(l link) {
		if l.kind == prefabLink {
			add(s.reader.game.prefabs[l.name].template)
		}
		r.assetFailed = r.assetFailed || l.isAsset() && r.Asset(l.name) == nil
	})
	for _, a := range s.reader.game.assets {
		r.assetFailed = r.assetFailed || a.value == nil
	}
	for _, check := range s.reader.types.checks {
		if err := guard(func() { check(r) }); err != nil && !s.reader.problems.any() {
			s.reader.Fault(s.root, err.Error())
		}
	}
	return r
}

// Scene returns the scene's id. It is empty when Check shows the prefabs that no scene uses.
func (r *Review) Scene() string { return r.scene.id }

// Asset returns the decoded art at a path that a component holds, or nil.
func (r *Review) Asset(path string) any {
	for _, assets := range [...]map[string]*asset{r.scene.assets, r.scene.reader.game.assets} {
		if a := assets[path]; a != nil && a.evicted {
			value, _ := r.scene.reader.decodeAsset(a.kind, path)
			return value
		} else if a != nil {
			return a.value
		}
	}
	return nil
}

// Types lists what the world knew when the game was opened. Only their names, kinds, rules and Go types may be read.
func (r *Review) Types() []*ecs.Type { return slices.Clone(r.scene.reader.types.known) }

// Find returns the site of the scene's entity that has a name.
func (r *Review) Find(name string) (Site, bool) {
	i, ok := r.scene.names[name]
	if !ok {
		return Site{}, false
	}
	return r.site(i), true
}

func (r *Review) site(i int32) Site {
	return Site{review: r, template: r.scene.entities[i].template, index: i}
}

// Entities yields the site of each entity of the scene, and then of each that it can spawn.
func (r *Review) Entities() iter.Seq[Site] {
	return func(yield func(Site) bool) {
		for i := range r.scene.entities {
			if !yield(r.site(int32(i))) {
				return
			}
		}
		for _, prefab := range r.spawnable {
			if !yield(Site{review: r, template: prefab, index: notInScene}) {
				return
			}
		}
	}
}

// Each yields every value of type T: components, values among firings, and the config section. A T that is not
// registered is found within those, if it has a Check method. Each leaves out the values that have a fault already
// or whose art did not load. Their references to entities are for Site.Target only.
func Each[T any](r *Review) iter.Seq2[Site, *T] {
	return func(yield func(Site, *T) bool) {
		r.each(reflect.TypeFor[T](), false, func(at Site, pointer any) bool { return yield(at, pointer.(*T)) })
	}
}

func (r *Review) each(wanted reflect.Type, evenBroken bool, yield func(Site, any) bool) {
	types := r.scene.reader.types
	t, goOn := types.Of(wanted), true
	var within codec.Traits // those of the values that may hold one
	if t == nil {
		within = codec.HasCheck | codec.HasFirings
	} else if t.Role == codec.SingleFire {
		within = codec.HasFirings
	}
	visit := func(at Site, values []*value) {
		for _, v := range values {
			if at.value = v; !goOn || v.typ != t && v.typ.Shape.Traits&within == 0 || !evenBroken && !r.usable(v) {
				continue
			}
			if v.typ == t && t.Shape.More == nil {
				goOn = yield(at, v.pointer)
				continue
			}
			types.Walk(v.typ.Shape, v.reflected(), within, func(s *codec.Shape, part reflect.Value, path []codec.Step, fired *codec.Type) {
				if goOn && (fired == t || v.typ == t && isRoot(s, path)) && s.Type == wanted {
					inner := at
					inner.path = slices.Clone(path)
					goOn = yield(inner, part.Addr().Interface())
				}
			})
		}
	}
	visit(Site{review: r, index: notInScene}, r.scene.config)
	for at := range r.Entities() {
		visit(at, at.template.values)
	}
}

func (r *Review) usable(v *value) bool {
	usable := v.valid()
	if usable && r.assetFailed {
		r.scene.reader.types.eachAsset(v.typ.Shape, v.reflected(), func(path string) { usable = usable && r.Asset(path) != nil })
	}
	return usable
}

// ConfigOf returns a config section as it will be in the scene, or nil if T is not registered as one.
func ConfigOf[T any](r *Review) *T {
	section, _ := r.config(reflect.TypeFor[T]()).(*T)
	return section
}

func (r *Review) config(wanted reflect.Type) any {
	t := r.scene.reader.types.Of(wanted)
	if t == nil || t.Role != codec.Config {
		return nil
	}
	if v := (&template{values: r.scene.config}).find(t); v != nil {
		return v.pointer
	}
	return t.Defaults.Addr().Interface()
}
