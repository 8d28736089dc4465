package scenes

import (
	"iter"
	"reflect"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/spatial"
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
	// assetFailed is set if some art did not load.
	assetFailed bool
}

// Site is the place of one value in a scene's files.
type Site struct {
	review   *Review
	template *template // nil for config
	index    int32     // in the scene, or notInScene
	value    *value
	path     []codec.Step
}

const notInScene = -1

// review runs the checks on a scene whose art is loaded. Further prefabs count as spawnable.
func (s *scene) review(further ...*prefab) *Review {
	r := &Review{scene: s}
	seen := map[*template]bool{}
	var add func(t *template)
	add = func(t *template) {
		if t != nil && !seen[t] {
			seen[t], r.spawnable = true, append(r.spawnable, t)
			for _, child := range t.children {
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

// Each yields every value of type T: components, values among firings, and the config section. It leaves out
// those that have a fault already or whose art did not load. Their references to entities are for Site.Target only.
func Each[T any](r *Review) iter.Seq2[Site, *T] {
	return func(yield func(Site, *T) bool) {
		r.each(reflect.TypeFor[T](), false, func(at Site, pointer any) bool { return yield(at, pointer.(*T)) })
	}
}

func (r *Review) each(wanted reflect.Type, evenBroken bool, yield func(Site, any) bool) {
	types := r.scene.reader.types
	t, goOn := types.Of(wanted), true
	visit := func(at Site, values []*value) {
		for _, v := range values {
			mayFire := t.Role == codec.SingleFire && v.typ.Shape.Traits&codec.HasFirings != 0
			if at.value = v; !goOn || v.typ != t && !mayFire || !evenBroken && !r.usable(v) {
				continue
			}
			if v.typ == t {
				goOn = yield(at, v.pointer)
				continue
			}
			types.Walk(v.typ.Shape, v.reflected(), codec.HasFirings, func(_ *codec.Shape, part reflect.Value, path []codec.Step, fired *codec.Type) {
				if goOn && fired == t {
					inner := at
					inner.path = slices.Clone(path)
					goOn = yield(inner, part.Addr().Interface())
				}
			})
		}
	}
	if t == nil {
		return
	}
	visit(Site{review: r, index: notInScene}, r.scene.config)
	for i := range r.scene.entities {
		visit(r.site(int32(i)), r.scene.entities[i].values)
	}
	for _, prefab := range r.spawnable {
		visit(Site{review: r, template: prefab, index: notInScene}, prefab.values)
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

// Sibling returns the component of type T on the site's entity, or nil.
func Sibling[T any](at Site) *T {
	component, _ := at.sibling(at.review.scene.reader.types.Of(reflect.TypeFor[T]())).(*T)
	return component
}

func (at Site) sibling(t *codec.Type) any {
	if at.template != nil {
		if v := at.template.find(t); v != nil {
			return v.pointer
		}
	}
	return nil
}

// Has reports whether the site's entity has the component of a name.
func (at Site) Has(component string) bool {
	return at.sibling(at.review.scene.reader.types.Find(codec.Lasting, component)) != nil
}

// Name returns the name of the site's entity, if it is in the scene and has one.
func (at Site) Name() string {
	if at.index == notInScene {
		return ""
	}
	return at.review.scene.entities[at.index].worldName()
}

// Transform returns where in the world the site's entity starts, with its parents and includes applied. It returns
// false for config, for a prefab, and for an entity that has no place.
func (at Site) Transform() (spatial.Transform, bool) {
	if at.index == notInScene {
		return spatial.Transform{}, false
	}
	return at.review.scene.reader.types.placeOf(&at.review.scene.layout, at.index)
}

// Target returns the site of the entity that a field of this site's value refers to, if it is in the scene.
func (at Site) Target(reference ecs.Entity) (Site, bool) {
	s := at.review.scene
	if at.index == notInScene || reference.IsZero() {
		return Site{}, false
	}
	i, ok := s.find(at.index, s.reader.reference(reference).Text())
	return at.review.site(i), ok
}

// Fault refuses the scene. The field is a path within the site's value, such as "frames[2]", or "" for all of it.
func (at Site) Fault(field, problem string) {
	at.review.scene.reader.problems.add(at.problem(field, problem))
}

// Warn notes something that is allowed but probably not meant. Only Check reports it.
func (at Site) Warn(field, problem string) {
	at.review.scene.reader.warnings.add(at.problem(field, problem))
}

func (at Site) problem(field, message string) problem {
	if at.value == nil {
		return problem{at: at.template.at, message: message}
	}
	return at.value.place(at.path, field, message)
}
