package scenes

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/spatial"
)

// Decode returns a pointer to a copy of a component, with the fields of a JSON object in place of its own. A field
// given as null takes its default. The copy is validated as in a scene file, except by the checks of [AddCheck].
// find gives the entity of a name or of ".", or the zero Entity. Decode fetches nothing, so art must be loaded already.
func (d internals) Decode(component any, fields []byte, find func(name string) ecs.Entity) (any, error) {
	present := reflect.ValueOf(component).Elem()
	t := d.types.Of(present.Type())
	if _, isOffset := component.(*spatial.Offset); isOffset { // files give it as a child's Transform
		t = &codec.Type{Shape: encoderOf(d.world).Describe(present.Type()).Shape, Defaults: reflect.Zero(present.Type())}
	}
	if t == nil {
		return nil, errors.New(present.Type().Name() + " is not registered with scenes, so JSON cannot give it")
	}
	doc, err := jsondoc.Parse("", fields)
	if err != nil {
		return nil, errors.New(err.Message)
	}
	r := newReader(d.ctx, sourceFunc(refuseToFetch), d.types, d.game)
	host := editHost{r, map[jsondoc.Value]bool{}}
	r.decode.Host, r.living = host, find

	base := &value{pointer: reflect.New(present.Type()).Interface(), at: doc.Root()}
	base.reflected().Set(present)
	if doc.Root().Kind() == jsondoc.Object {
		for key, member := range doc.Root().Members() {
			if _, f := t.Shape.Field(key); f != nil && !f.State {
				host.defaulted[member] = member.Kind() == jsondoc.Null
				if host.defaulted[member] || member.Kind() == jsondoc.Object { // an object would merge
					f.Of(base.reflected()).Set(f.Of(t.Defaults))
				}
			}
		}
	}
	v := r.value(t, base, doc.Root())
	r.report(v)
	r.requireSpawnable(r.links)
	r.assets(d.assets)
	for _, ref := range r.references {
		if ref.optional && ref.entity.IsZero() && !d.types.runtime.Declared(ref.name) && slices.ContainsFunc(v.formulas, func(f codec.Formula) bool { return f.Expr.Source == ref.at.Text() }) {
			r.Fault(ref.at, quote(ref.name)+" is no entity, and no counter that is declared under config.counters")
		}
	}
	if rt := d.types.runtime; !r.problems.any() && !rt.Complete(t.Name, t.Shape, reflect.ValueOf(v.pointer).UnsafePointer(), v.formulas, &expr.Context{}) {
		return nil, errors.New(rt.Why())
	}
	return v.pointer, r.err()
}

func refuseToFetch(context.Context, string) ([]byte, error) {
	return nil, errors.New(`this scene has not loaded it; list it under "preload"`)
}

// editHost is a reader whose names are those of living entities.
type editHost struct {
	*reader
	defaulted map[jsondoc.Value]bool
}

func (h editHost) Fault(at jsondoc.Value, message string) {
	if !h.defaulted[at] {
		h.reader.Fault(at, message)
	}
}

func (h editHost) Reference(at jsondoc.Value) (e ecs.Entity) {
	if name := at.Text(); name != "" {
		if e = h.reader.Reference(at); e.IsZero() {
			h.Fault(at, "unknown entity "+quote(name))
		}
	}
	return e
}

// bookmark holds what the current scene needs besides the world's state: its art, and its text if the host gave it.
// Kept with a snapshot, it lets that be restored after a swap with nothing fetched.
type bookmark struct {
	game   *game
	assets map[string]*asset
	given  Request
}

// Bookmark marks the current scene, for Return.
func (d internals) Bookmark() any { return bookmark{d.game, d.assets, d.given} }

// Outdates reports whether a [Director.Reload] has replaced the prefabs and the art since the bookmark was made.
func (d internals) Outdates(mark any) bool { return mark.(bookmark).game != d.game }

// Return puts back what a bookmark holds. Restore its snapshot next.
func (d internals) Return(mark any) {
	b := mark.(bookmark)
	d.setAssets(b.assets)
	d.given = b.given
}
