package codec

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
)

// Step is one step of a path into a value: a key, or the number of a list's item.
type Step struct {
	Key    string
	IsItem bool
	// Optional marks the number of a firing, which a file leaves out when it gives no list.
	Optional bool
}

// Visitor sees an addressable value and the path to it. fired is its type if it is an item of Firings.
// The path is reused after the call.
type Visitor func(s *Shape, v reflect.Value, path []Step, fired *Type)

// Walk visits v, which must be addressable, and whatever it holds that has one of the traits.
func (c *Catalog) Walk(s *Shape, v reflect.Value, wanted Traits, visit Visitor) {
	walker{catalog: c, wanted: wanted, visit: visit}.walk(s, v, nil, nil)
}

// Rewrite is Walk for a visitor that changes what it sees. It first gives v memory of its own.
func (c *Catalog) Rewrite(s *Shape, v reflect.Value, wanted Traits, visit Visitor) {
	c.Detach(s, v, func(e ecs.Entity) ecs.Entity { return e })
	walker{catalog: c, wanted: wanted, visit: visit, writes: true}.walk(s, v, nil, nil)
}

// Probe is Walk over a copy of v in which every field that a formula gives, at any depth, holds one number.
func (c *Catalog) Probe(s *Shape, v reflect.Value, formulas []Formula, number float64, wanted Traits, visit Visitor) {
	walker{catalog: c, wanted: wanted, visit: visit, probe: &number}.walk(s, c.probed(s, v, formulas, number), nil, nil)
}

func (c *Catalog) probed(s *Shape, v reflect.Value, formulas []Formula, number float64) reflect.Value {
	v = addressable(v)
	c.Detach(s, v, nil)
	for _, f := range formulas {
		fill(s, v, f.Path, number)
	}
	return v
}

type walker struct {
	catalog *Catalog
	wanted  Traits
	visit   Visitor
	writes  bool
	probe   *float64
}

func (w walker) walk(s *Shape, v reflect.Value, path []Step, fired *Type) {
	if s.More != nil && fired == nil && len(path) == 0 {
		item := func(i int) []Step { return []Step{{Key: strconv.Itoa(i), IsItem: true, Optional: i == 0}} }
		w.walk(s, v, item(0), nil)
		for i, more := 0, s.More.Of(v); i < more.Len(); i++ {
			w.walk(s, more.Index(i), item(i+1), nil)
		}
		return
	}
	if s.Form == LinkForm { // what it names is known only from the value
		link := v.Addr().Interface().(*Link)
		s, v = &Shape{Type: reflect.TypeFor[string](), Kind: String, Traits: HasRef, Ref: link.Kind}, reflect.ValueOf(&link.Name).Elem()
	}
	w.visit(s, v, path, fired)
	if s.Elem != nil && s.Elem.Traits&w.wanted == 0 {
		return
	}
	switch s.Kind {
	case Struct:
		for _, f := range s.Fields {
			if f.Shape.Traits&w.wanted != 0 {
				w.walk(f.Shape, f.Of(v), append(path, Step{Key: f.Name}), nil)
			}
		}
		for _, f := range s.Hidden {
			if f != s.More && f.Shape.Traits&w.wanted != 0 {
				w.walk(f.Shape, f.Of(v), path, nil)
			}
		}
	case Slice, Array:
		for i := range v.Len() {
			w.walk(s.Elem, v.Index(i), append(path, Step{Key: strconv.Itoa(i), IsItem: true}), nil)
		}
	case Map:
		for _, key := range sortedKeys(v) {
			copied := addressable(entry(v, key))
			if w.walk(s.Elem, copied, append(path, Step{Key: key}), nil); w.writes {
				v.SetMapIndex(reflect.ValueOf(key).Convert(s.Type.Key()), copied)
			}
		}
	case Pointer:
		if !v.IsNil() {
			w.walk(s.Elem, v.Elem(), path, nil)
		}
	case Firings:
		counts, values := map[*Type]int{}, v.Interface().(ecs.Firings)
		for i, value := range values {
			if t := w.catalog.Of(reflect.TypeOf(ecs.Unwrap(value))); t != nil {
				item := Step{Key: strconv.Itoa(counts[t]), IsItem: true, Optional: true}
				counts[t]++
				if seen := w.firing(t, value, append(path, Step{Key: t.Name}, item)); w.writes {
					values[i] = ecs.Rewrap(internal.Private, value, seen.Interface())
				}
			}
		}
	}
}

func (w walker) firing(t *Type, value any, path []Step) reflect.Value {
	v := addressable(reflect.ValueOf(ecs.Unwrap(value)))
	if computed, ok := value.(Computed); ok {
		if w.probe != nil {
			v = w.catalog.probed(t.Shape, v, computed.Formulas, *w.probe)
		}
		w.walk(FormulasShape(), reflect.ValueOf(&computed.Formulas).Elem(), path, nil)
	}
	w.walk(t.Shape, v, path, t)
	return v
}

func sortedKeys(m reflect.Value) []string {
	keys := make([]string, 0, m.Len())
	for _, key := range m.MapKeys() {
		keys = append(keys, key.String())
	}
	slices.Sort(keys)
	return keys
}

func entry(m reflect.Value, key string) reflect.Value {
	return m.MapIndex(reflect.ValueOf(key).Convert(m.Type().Key()))
}

func addressable(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// Weight returns about how many bytes a copy of v allocates beyond v itself.
func (c *Catalog) Weight(s *Shape, v reflect.Value) (bytes int64) {
	if s.Traits&HasMemory == 0 {
		return 0
	}
	if !v.CanAddr() {
		v = addressable(v)
	}
	c.Walk(s, v, HasMemory, func(s *Shape, v reflect.Value, _ []Step, fired *Type) {
		switch kind := v.Kind(); {
		case fired != nil:
			bytes += int64(s.Type.Size())
		case kind == reflect.Slice:
			bytes += int64(v.Len()) * int64(s.Type.Elem().Size())
		case kind == reflect.Map:
			bytes += int64(v.Len()) * (entryCost + int64(s.Type.Elem().Size()))
		case kind == reflect.Pointer && !v.IsNil():
			bytes += int64(s.Type.Elem().Size())
		}
	})
	return bytes
}

// Detach gives v, a shallow copy, memory of its own in every field that JSON sees. If resolve is not nil, it
// also replaces each reference to an entity.
func (c *Catalog) Detach(s *Shape, v reflect.Value, resolve func(ecs.Entity) ecs.Entity) {
	if s.Traits&(HasMemory|HasEntity) == 0 || s.Kind != Struct && s.Kind != Array && v.IsZero() {
		return
	}
	switch s.Kind {
	case Entity:
		if e := v.Addr().Interface().(*ecs.Entity); resolve != nil {
			*e = resolve(*e)
		}
	case Struct:
		for _, f := range s.Fields {
			c.Detach(f.Shape, f.Of(v), resolve)
		}
		for _, f := range s.Hidden {
			c.Detach(f.Shape, f.Of(v), resolve)
		}
	case Slice, RawJSON, Firings:
		own := reflect.MakeSlice(s.Type, v.Len(), v.Len())
		reflect.Copy(own, v)
		v.Set(own)
		c.detachItems(s, v, resolve)
	case Array:
		c.detachItems(s, v, resolve)
	case Map:
		own := reflect.MakeMapWithSize(s.Type, v.Len())
		for _, key := range sortedKeys(v) {
			value := addressable(entry(v, key))
			c.Detach(s.Elem, value, resolve)
			own.SetMapIndex(reflect.ValueOf(key).Convert(s.Type.Key()), value)
		}
		v.Set(own)
	case Pointer:
		v.Set(addressable(v.Elem()).Addr())
		c.Detach(s.Elem, v.Elem(), resolve)
	case CustomJSON, CustomText:
		detachCustom(v)
	}
}

func (c *Catalog) detachItems(s *Shape, v reflect.Value, resolve func(ecs.Entity) ecs.Entity) {
	if s.Kind == Firings {
		values := v.Interface().(ecs.Firings)
		for i, value := range values {
			if computed, ok := value.(Computed); ok && resolve != nil {
				computed.Value = slices.Clone(computed.Value)
				c.detachItems(s, reflect.ValueOf(computed.Value), resolve)
				c.Detach(FormulasShape(), reflect.ValueOf(&computed.Formulas).Elem(), resolve)
				values[i] = computed
			} else if t := c.Of(reflect.TypeOf(value)); t != nil && t.Shape.Traits&(HasMemory|HasEntity) != 0 {
				own := addressable(reflect.ValueOf(value))
				c.Detach(t.Shape, own, resolve)
				values[i] = own.Interface()
			}
		}
	} else if s.Elem != nil && s.Elem.Traits&(HasMemory|HasEntity) != 0 {
		for i := range v.Len() {
			c.Detach(s.Elem, v.Index(i), resolve)
		}
	}
}

// detachCustom copies the slices and maps of a type that reads itself, as far as they are exported.
func detachCustom(v reflect.Value) {
	switch kind := v.Kind(); {
	case !v.CanSet() || v.IsZero():
	case kind == reflect.Struct:
		for i := range v.NumField() {
			detachCustom(v.Field(i))
		}
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		if inner := v.Type().Elem().Kind(); inner == reflect.Struct || inner == reflect.Slice || inner == reflect.Map {
			for i := range v.Len() {
				detachCustom(v.Index(i))
			}
		}
	case kind == reflect.Map:
		own := reflect.MakeMapWithSize(v.Type(), v.Len())
		for _, key := range v.MapKeys() {
			value := addressable(v.MapIndex(key))
			detachCustom(value)
			own.SetMapIndex(key, value)
		}
		v.Set(own)
	}
}
