package scenes

import (
	"reflect"
	"slices"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/spatial"
)

// Site is the place of one value in a scene's files.
type Site struct {
	review   *Review
	template *template // nil for config
	index    int32     // in the scene, or notInScene
	value    *value
	path     []codec.Step
}

const notInScene = -1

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

// Component returns the site of the entity's component of a name, or of the whole entity if it has none.
func (at Site) Component(name string) Site {
	if at.path = nil; at.template != nil {
		at.value = at.template.find(at.review.scene.reader.types.Find(codec.Lasting, name))
	}
	return at
}

// InScene reports whether the site's entity is in the scene, and not one that may be spawned.
func (at Site) InScene() bool { return at.index != notInScene }

// Parent returns the site of the entity's parent, if it has one.
func (at Site) Parent() (Site, bool) {
	r := at.review
	if !at.InScene() {
		parent := r.parents[at.template]
		return Site{review: r, template: parent, index: notInScene}, parent != nil
	}
	if parent := r.scene.entities[at.index].parent; parent != noParent {
		return r.site(parent), true
	}
	return Site{}, false
}

// Children is for the linter. It returns the sites of the entity's children as they are written, and last that of the
// prefab of a name, if there is one.
func (at Site) Children(_ internal.Token, prefab string) (children []Site) {
	for _, child := range at.template.children {
		children = append(children, Site{review: at.review, template: child, index: notInScene})
	}
	if p := at.review.scene.reader.game.prefabs[prefab]; p != nil && p.template != nil {
		children = append(children, Site{review: at.review, template: p.template, index: notInScene})
	}
	return children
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
	i, ok := s.find(at.index, s.reader.reference(reference).name)
	return at.review.site(i), ok
}

// Fault refuses the scene. The field is a path within the site's value, such as "frames[2]", or "" for all of it.
func (at Site) Fault(field, problem string) {
	if !at.computed(field) {
		at.review.scene.reader.problems.add(at.problem(field, problem))
	}
}

// Warn notes something that is allowed but probably not meant. Only Check reports it.
func (at Site) Warn(field, problem string) {
	if !at.computed(field) {
		at.review.scene.reader.warnings.add(at.problem(field, problem))
	}
}

// Computed is for the linter. It reports whether an expression gives a field of the site's component.
func (at Site) Computed(_ internal.Token, field string) bool { return at.computed(field) }

// computed reports whether a check has judged a field of a component by a value that an expression will replace.
func (at Site) computed(field string) bool {
	return at.value != nil && len(at.path) == 0 && slices.ContainsFunc(at.value.formulas, func(f codec.Formula) bool {
		return field == "" || len(f.Path) > 0 && strings.HasPrefix(f.Path[0], field)
	})
}

func (at Site) problem(field, message string) problem {
	if at.value == nil {
		return problem{at: at.template.at, message: message}
	}
	return at.value.place(at.path, field, message)
}
