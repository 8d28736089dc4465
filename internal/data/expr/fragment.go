package expr

import (
	"errors"
	"reflect"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/jsondoc"
)

// FragmentSite is the cache of a fragment.
type FragmentSite struct {
	// At is the fragment as it was parsed, in its file if it came from one.
	At jsondoc.Value
	// Sites are those of the expressions in it.
	Sites []*Site
}

// Parse returns a fragment's JSON.
func (r *Runtime) Parse(f *codec.Fragment) (jsondoc.Value, error) {
	if site, ok := f.Site.(*FragmentSite); ok {
		return site.At, nil
	}
	root, known := r.parsed[f.JSON]
	if !known {
		doc, err := jsondoc.Parse("components", []byte(f.JSON))
		if err != nil {
			return root, errors.New("its JSON is at fault: " + err.Message)
		}
		if root = doc.Root(); len(r.parsed) == maxCached {
			clear(r.parsed)
		}
		r.parsed[f.JSON] = root
	}
	return root, nil
}

// Locator returns what a Site's Place is for a string in a file, or for its key.
func Locator(at jsondoc.Value, inKey bool) func(offset int) string {
	return func(offset int) string {
		return at.Inside(at.Doc.Locate([]jsondoc.Value{at})[0], inKey, offset).In(at.Doc)
	}
}

// fragmentReader decodes a fragment while the game runs, with the entities and files that its names meant at load.
type fragmentReader struct {
	*Runtime
	from *codec.Fragment
	self ecs.Entity
	err  error
}

type siteKey struct {
	at    jsondoc.Value
	inKey bool
}

func (f *fragmentReader) decoder() codec.Decoder {
	return codec.Decoder{Catalog: codec.CatalogOf(f.World), Host: f, Scripts: f}
}

func (f *fragmentReader) Fault(at jsondoc.Value, message string) {
	if f.err == nil {
		f.err = errors.New(at.Doc.Locate([]jsondoc.Value{at})[0].In(at.Doc) + ": " + message)
	}
}

func (f *fragmentReader) Stopped() bool                   { return f.err != nil }
func (f *fragmentReader) Spend(jsondoc.Value, int64) bool { return true }

func (f *fragmentReader) Reference(at jsondoc.Value) ecs.Entity { return f.named(at.Text()).Entity }

func (f *fragmentReader) named(name string) codec.Named {
	if i := slices.IndexFunc(f.from.Names, func(n codec.Named) bool { return n.Name == name }); i >= 0 {
		return f.from.Names[i]
	} else if name == Self {
		return codec.Named{Name: name, Entity: f.self}
	}
	return codec.Named{Name: name, Entity: f.find(name)}
}

func (f *fragmentReader) Link(kind string, at jsondoc.Value) string {
	return f.from.Link(kind, at.Text())
}

func (f *fragmentReader) expr(key siteKey, source string, use codec.Use) codec.Expr {
	site := f.placed[key]
	if site == nil {
		if site = f.NewSite(); len(f.placed) == maxCached {
			clear(f.placed)
		}
		site.Place, f.placed[key] = Locator(key.at, key.inKey), site
	}
	x := codec.Expr{Source: source, Site: site}
	for _, name := range site.Names(source, use) {
		x.Names = append(x.Names, f.named(name))
	}
	return x
}

func (f *fragmentReader) Expression(at jsondoc.Value, source string, use codec.Use) codec.Expr {
	return f.expr(siteKey{at, false}, source, use)
}

func (f *fragmentReader) Target(at jsondoc.Value, source string, use codec.Use) (codec.Expr, *codec.Shape, bool) {
	x := f.expr(siteKey{at, true}, source, use)
	var field *codec.Shape
	p, err := f.site(&x).Program(source, false)
	if err == nil {
		field, err = p.Target()
	}
	if err != nil {
		f.Fault(at, err.Message)
	}
	return x, field, err == nil
}

func (f *fragmentReader) Fragment(at jsondoc.Value, _ func()) codec.Fragment {
	return codec.Fragment{JSON: string(at.AppendJSON(nil)), Names: f.from.Names, Links: f.from.Links, Site: &FragmentSite{At: at}}
}

// Names lists those that a source may use, as an expression or as a template.
func (s *Site) Names(source string, use codec.Use) (names []string) {
	for _, template := range [...]bool{false, true} {
		if template && !use.Template || !template && use.Template && use.Want == codec.TextKind {
			continue
		}
		if p, err := s.Program(source, template); err == nil {
			for _, name := range p.Names {
				if !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

// decodeField writes a fragment to a field that is zero.
func (r *Runtime) decodeField(s *codec.Shape, into reflect.Value, from *codec.Fragment, c *Context) error {
	at, err := r.Parse(from)
	if err != nil {
		return err
	}
	reader := &fragmentReader{Runtime: r, from: from, self: c.Self}
	formulas := reader.decoder().Field(s, into, at)
	if reader.err == nil && !r.Complete("the value", s, into.Addr().UnsafePointer(), formulas, c) {
		return errNotThere
	}
	return reader.err
}

// Change is what one layer of a patch says of one component.
type Change struct {
	Type *codec.Type
	// At is the JSON, which may be null.
	At   jsondoc.Value
	from *codec.Fragment
}

// Changes lists what a patch says, in order.
func (r *Runtime) Changes(patch *codec.Patch) (changes []Change, err error) {
	for i := range patch.Layers {
		reader := &fragmentReader{Runtime: r, from: &patch.Layers[i]}
		at, err := r.Parse(reader.from)
		if err != nil {
			return nil, err
		}
		reader.decoder().Named(codec.Lasting, at, func(t *codec.Type, member jsondoc.Value) {
			changes = append(changes, Change{t, member, reader.from})
		})
		if reader.err != nil {
			return nil, reader.err
		}
	}
	return changes, nil
}

// Changed returns a pointer to a copy of base with a change written over it. With no base it starts from the defaults.
func (r *Runtime) Changed(e ecs.Entity, base reflect.Value, change Change) (reflect.Value, error) {
	reader := &fragmentReader{Runtime: r, from: change.from, self: e}
	made, formulas := reader.decoder().Decode(change.Type, base, nil, change.At)
	if reader.err != nil {
		return made, reader.err
	}
	// As in an entity that is spawned, a field whose expression has no result stays as it was.
	t, c := change.Type, &Context{Self: e}
	for i := range formulas {
		if !r.Fill(t.Name, t.Shape, made.UnsafePointer(), formulas[i:i+1], c, nil) {
			r.DropField(e, t.Name, &formulas[i])
		}
	}
	if !r.Verify(t.Name, t.Shape, made.UnsafePointer(), formulas, e) {
		return made, errNotThere
	}
	return made, nil
}

// Undo gives the fields that a change wrote, in the component at now, the values that they have in before.
func (c Change) Undo(w *ecs.World, now, before reflect.Value) {
	s := c.Type.Shape
	own := reflect.New(s.Type).Elem()
	own.Set(before.Convert(s.Type))
	codec.CatalogOf(w).Detach(s, own, nil)
	s.Revert(reflect.NewAt(s.Type, now.UnsafePointer()).Elem(), own, c.At)
}

// Mentions reports whether a patch from a file has a component.
func Mentions(patch *codec.Patch, component string) bool {
	return slices.ContainsFunc(patch.Layers, func(f codec.Fragment) bool {
		site, ok := f.Site.(*FragmentSite)
		return ok && site.At.Child(component).Exists()
	})
}
