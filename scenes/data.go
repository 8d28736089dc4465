package scenes

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/internal/data/jsondoc"
)

// RegisterData makes T the type of a JSON file, or of every file in a folder. They are checked as components are, and
// may name prefabs and art. A file is loaded with the game. One in a folder is loaded when game.json's "data", a
// "preload", or a field with T's name as its ref tag names it. Read it with [Data].
func RegisterData[T any](w *ecs.World, path string, defaults T, options ...Option) {
	registerData(w, path, reflect.ValueOf(&defaults).Elem(), options)
}

func registerData(w *ecs.World, path string, defaults reflect.Value, options []Option) {
	t := &codec.Type{Name: defaults.Type().Name(), Defaults: defaults}
	reg := registryOf(w).unsealed("The registration of " + t.Name)
	shape, err := codec.ShapeOf(defaults.Type())
	if t.Shape = shape; err == nil {
		err = reg.probe(shape, map[*codec.Shape]bool{})
	}
	if err == nil {
		t.Path, err = resolvePath("", strings.TrimSuffix(path, "/"))
	}
	if t.Name == "" || reg.dataOfKind(t.Name) != nil {
		err = errors.New("each kind of data needs a named type of its own")
	}
	if err != nil {
		panic(fmt.Sprintf("scenes: cannot register %s as data: %v", defaults.Type(), err))
	}
	for _, option := range options {
		t.Doc = option.doc
	}
	reg.Data = append(reg.Data, t)
}

// Data returns the data asset at a path, or nil if it is not loaded. All who ask share it, so do not change it.
// Ask again in each tick, since a reload replaces it.
func Data[T any](w *ecs.World, path string) *T {
	data, _ := Asset(w, path).(*T)
	return data
}

func (reg *registry) dataOfKind(kind string) *codec.Type {
	if i := slices.IndexFunc(reg.Data, func(t *codec.Type) bool { return t.Name == kind }); i >= 0 {
		return reg.Data[i]
	}
	return nil
}

func (reg *registry) dataAt(path string) *codec.Type {
	if i := slices.IndexFunc(reg.Data, func(t *codec.Type) bool { return covers(t, path) }); i >= 0 {
		return reg.Data[i]
	}
	return nil
}

func covers(t *codec.Type, path string) bool {
	return path == t.Path || strings.HasPrefix(path, t.Path+"/")
}

// dataFile is a data asset that has a Go type. Its value is nil after a fault.
type dataFile struct {
	value any
	links []link
}

// readData reads a data asset, unless the game or this reader has, and notes what it names.
func (r *reader) readData(t *codec.Type, path string, namedAt jsondoc.Value) {
	if r.game.dataFiles[path] != nil && r.game.data != nil {
		return // The game keeps it, with its art.
	}
	if f := r.dataFiles[path]; f != nil {
		r.links = append(r.links, f.links...)
		return
	}
	f, first := &dataFile{}, len(r.links)
	r.dataFiles[path] = f
	if !r.enter(namedAt, "data", path, jsondoc.MaxDepth) {
		return
	}
	defer r.leave()
	root, ok := r.parseAny(path, namedAt, r.fetch(path))
	if !ok {
		return
	}
	outer := r.decode
	r.decode = codec.Decoder{Catalog: outer.Catalog, Host: r}
	v := r.value(t, nil, root)
	r.decode = outer
	r.report(v)
	for _, e := range v.references {
		r.Fault(r.reference(e).at, "data cannot refer to an entity: it is read before any exists")
	}
	f.value, f.links = v.pointer, slices.Clone(r.links[first:])
}

// dataAsset returns a data asset that only a save or a survivor names.
func (r *reader) dataAsset(t *codec.Type, path string) (any, error) {
	if f := r.dataFiles[path]; f != nil {
		return f.value, nil
	}
	if r.game.data != nil && r.game.dataFiles[path] != nil {
		return r.game.dataFiles[path].value, nil
	}
	if !covers(t, path) {
		return nil, errors.New("it is no " + t.Name)
	}
	own := newReader(r.ctx, r.source, r.types, r.game)
	own.readData(t, path, jsondoc.Value{})
	return own.dataFiles[path].value, own.err()
}

// gameData reads the manifest's "data", and the files that have a Go type to themselves.
func (r *reader) gameData(root, listed jsondoc.Value) *expr.Data {
	all := &expr.Data{}
	if listed.Exists() {
		r.decode.Entries(listed, func(name string, at jsondoc.Value) {
			path, ok := r.path(at)
			if !ok {
				return
			}
			if doc, ok := r.parseAny(path, at, r.fetch(path)); ok && r.Spend(at, 64*int64(doc.Size())) {
				all.Add(name, expr.NewData(doc, r.decode.Repeated))
			}
			if t := r.types.dataAt(path); t != nil {
				r.Link(t.Name, at)
			}
		})
	}
	for _, t := range r.types.Data {
		if strings.HasSuffix(strings.ToLower(t.Path), ".json") {
			r.readData(t, t.Path, root)
			r.links = append(r.links, link{t.Name, t.Path, root})
		}
	}
	return all
}
