package prefs

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
)

// Stored is a value that is kept between visits.
type Stored[T any] struct {
	all  *values[T]
	name string
}

// values has all the stored values of one type, since the Messenger holds each type once.
type values[T any] map[string]*T

// Get returns the value, to read or to change. The pointer is good until the tick ends, so keep the Stored instead.
func (s Stored[T]) Get() *T { return (*s.all)[s.name] }

// Set replaces the value.
func (s Stored[T]) Set(value T) { *s.Get() = value }

// Value declares a stored value, which is initial until it is changed. Call it in the game's setup; a later call with
// the same name gives the same value.
//
// T is plain data, stored as by encoding/json, so it has no private fields and no entities. A field that a stored
// value lacks is as in initial.
func Value[T any](w *ecs.World, name string, initial T) Stored[T] {
	Install(w)
	p, key := Of(w), keyOf(valueKind, name)
	s, known := Stored[T]{name: name}, w.TypeOf(values[T]{}) != nil
	if known {
		if s.all = ecs.Shared[values[T]](w); s.Get() != nil {
			return s
		}
	}
	defaults, err := newDefaults(initial)
	switch {
	case p.entries[key] != nil:
		err = errors.New("it is declared with another type; give this one a name of its own")
	case p.opened:
		err = errors.New("the game has started; declare it in the setup function")
	}
	if err != nil {
		panic(fmt.Sprintf("prefs: Value %q, a %s: %v", name, reflect.TypeFor[T](), err))
	}
	if !known {
		s.all = Share(internal.Token{}, w, values[T](nil))
	}
	// A state that is older than the declaration lacks the value.
	complete := func() {
		if *s.all == nil {
			*s.all = values[T]{}
		}
		if s.Get() == nil {
			(*s.all)[name] = new(T)
			*s.Get(), _ = decodeOver[T](defaults, "")
		}
	}
	complete()
	w.OnRestore(complete)
	p.declare(key, &entry{
		get: func() (string, error) { return encode(s.Get()) },
		check: func(text string) error {
			_, err := decodeOver[T](defaults, text)
			return err
		},
		set: func(text string) { *s.Get(), _ = decodeOver[T](defaults, text) },
	})
	return s
}

// defaults is an initial value as JSON: whole, and for a struct the fields that every stored value should have.
type defaults struct {
	whole  string
	fields map[string]json.RawMessage
}

func newDefaults(initial any) (d defaults, err error) {
	t := reflect.TypeOf(initial)
	if err = storable(t, map[reflect.Type]bool{}); err == nil {
		d.whole, err = encode(initial)
	}
	if err != nil || t.Kind() != reflect.Struct {
		return d, err
	}
	// A field that JSON omits when it is zero is zero when it is absent.
	var always map[string]json.RawMessage
	zero, _ := json.Marshal(reflect.Zero(t).Interface())
	if json.Unmarshal(zero, &always) == nil && json.Unmarshal([]byte(d.whole), &d.fields) == nil {
		for name := range d.fields {
			if always[name] == nil {
				delete(d.fields, name)
			}
		}
	}
	return d, nil
}

// fill adds the fields that a stored struct lacks. Decoding over the initial value would instead bring back the
// entries that were deleted from its maps.
func (d defaults) fill(text string) string {
	if text == "" {
		return d.whole
	}
	var fields map[string]json.RawMessage
	if d.fields == nil || json.Unmarshal([]byte(text), &fields) != nil {
		return text
	}
	if fields == nil {
		return ""
	}
	for name, value := range d.fields {
		if fields[name] == nil {
			fields[name] = value
		}
	}
	text, _ = encode(fields) // They were parsed above.
	return text
}

// decodeOver gives the default along with its error.
func decodeOver[T any](d defaults, text string) (T, error) {
	var value, initial T
	if json.Unmarshal([]byte(d.fill(text)), &value) != nil {
		_ = json.Unmarshal([]byte(d.whole), &initial) // It was encoded from a T.
		return initial, errMisfit
	}
	return value, nil
}

// storable refuses what JSON would leave out without a word.
func storable(t reflect.Type, seen map[reflect.Type]bool) error {
	if t == nil || t.Kind() == reflect.Interface {
		return errors.New("an interface cannot be stored; use a concrete type")
	}
	if pointer := reflect.PointerTo(t); seen[t] || pointer.Implements(reflect.TypeFor[json.Unmarshaler]()) || pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) {
		return nil
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return storable(t.Elem(), seen)
	case reflect.Struct:
		for i := range t.NumField() {
			f := t.Field(i)
			if f.Tag.Get("json") == "-" {
				continue
			}
			if !f.IsExported() && (!f.Anonymous || f.Type.Kind() != reflect.Struct) {
				return fmt.Errorf("%s.%s is private, and would not be stored; export it, or tag it `json:\"-\"`", t, f.Name)
			}
			if err := storable(f.Type, seen); err != nil {
				return err
			}
		}
	}
	return nil
}
