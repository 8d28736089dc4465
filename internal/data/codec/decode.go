package codec

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
)

// Host is what a Decoder needs from the reader of a whole file.
type Host interface {
	// Fault notes a problem with a value.
	Fault(at jsondoc.Value, message string)
	// Stopped reports that further work is wasted.
	Stopped() bool
	// Spend asks leave to allocate, and notes a fault if there is none.
	Spend(at jsondoc.Value, bytes int64) bool
	// Reference returns a placeholder for the entity that a string names.
	Reference(at jsondoc.Value) ecs.Entity
	// Link returns what to store for a string that has a ref tag.
	Link(kind string, at jsondoc.Value) string
}

// KeyHost is a [Host] that knows the game's string tables.
type KeyHost interface {
	// StringKey notes a fault if no table has the key that a string gives.
	StringKey(at jsondoc.Value)
}

func (d Decoder) checkKey(from jsondoc.Value) {
	if host, ok := d.Host.(KeyHost); ok {
		host.StringKey(from)
	}
}

// Decoder writes JSON over Go values: objects merge at every depth, and anything else replaces.
type Decoder struct {
	Catalog *Catalog
	Host    Host
	// Scripts is nil where a value must be known as it is read, as in config.
	Scripts Scripts
	// Firing is set within a firing, whose expressions may read other and event. Spawning is set for the
	// components that a firing gives to a new entity, where only the plain fields are the firing's.
	Firing, Spawning bool

	scope *scope
}

// Decode returns a pointer to a copy of base, or else of the type's defaults, with from written over it. It also
// returns the formulas that the value has now, given those of base.
func (d Decoder) Decode(t *Type, base reflect.Value, inherited []Formula, from jsondoc.Value) (reflect.Value, []Formula) {
	if more := t.Shape.More; !base.IsValid() || more != nil && (from.Kind() == jsondoc.List || more.Of(base).Len() > 0) {
		base, inherited = t.Defaults, nil
	}
	made := reflect.New(t.Shape.Type)
	v := made.Elem()
	if t.Shape.Traits&HasMemory != 0 && !d.Host.Spend(from, d.Catalog.Weight(t.Shape, base)) {
		return made, nil
	}
	if d.Scripts != nil {
		d.scope = newScope(inherited)
	}
	v.Set(base)
	d.Catalog.Detach(t.Shape, v, nil)
	if t.Shape.resets && from.Kind() == jsondoc.Object {
		d.reset(t.Shape, v, t.Defaults, from)
	}
	if t.Shape.More != nil && from.Kind() == jsondoc.List {
		d.several(t, v, from)
	} else {
		d.Into(t.Shape, v, from)
	}
	return made, d.scope.close()
}

// several reads a list in place of a component that allows one.
func (d Decoder) several(t *Type, v reflect.Value, from jsondoc.Value) {
	n, more := from.Len(), t.Shape.More.Of(v)
	if n == 0 {
		d.Host.Fault(from, "the list is empty; write null for no "+t.Name)
	}
	if n > 1 && d.Host.Spend(from, int64(n)*(int64(t.Shape.Type.Size())+d.Catalog.Weight(t.Shape, t.Defaults))) {
		more.Set(reflect.MakeSlice(more.Type(), n-1, n-1))
	}
	for i, item := range from.Items() {
		if i == 0 {
			d.Into(t.Shape, v, item)
		} else if !d.Host.Stopped() {
			next := more.Index(i - 1)
			next.Set(t.Defaults)
			d.Catalog.Detach(t.Shape, next, nil)
			d.within(step{index: i}, t.Shape, next, item)
		}
	}
}

// within is Into for a part of the value that is being read.
func (d Decoder) within(part step, s *Shape, v reflect.Value, from jsondoc.Value) {
	d.scope.push(part)
	d.Into(s, v, from)
	d.scope.pop()
}

// Expect reports whether a value is of a kind, and notes a fault if not.
func (d Decoder) Expect(from jsondoc.Value, kind jsondoc.Kind) bool {
	return from.Kind() == kind || d.wrongType(from, kind.String())
}

func (d Decoder) wrongType(from jsondoc.Value, expected string) bool {
	found := from.Kind().String()
	switch from.Kind() {
	case jsondoc.String:
		found = "the text " + suggest.Quote(from.Text())
	case jsondoc.Bool:
		found = from.Raw()
	}
	d.Host.Fault(from, "expected "+expected+", found "+found)
	return false
}

// Into writes from over v, which shares no memory.
func (d Decoder) Into(s *Shape, v reflect.Value, from jsondoc.Value) {
	if from.Kind() != jsondoc.Object || s.Kind <= Entity {
		d.scope.forget()
	}
	if from.Kind() == jsondoc.Null && (s.Kind == Entity || s.Kind == Firings || s.Kind == Pointer) {
		v.SetZero()
		return
	}
	if s.Form != Plain {
		d.script(s, v, from)
		return
	}
	if d.formula(s, from) {
		return
	}
	switch s.Kind {
	case Bool:
		if d.Expect(from, jsondoc.Bool) {
			v.SetBool(from.Raw() == "true")
		}
	case Int, Uint, Float:
		d.number(s, v, from)
	case String:
		if d.Expect(from, jsondoc.String) {
			d.text(s, v, from)
		}
	case Entity:
		if from.Kind() == jsondoc.String || d.wrongType(from, "an entity's name") {
			*v.Addr().Interface().(*ecs.Entity) = d.Host.Reference(from)
		}
	case Firings:
		d.firings(v.Addr().Interface().(*ecs.Firings), from)
	case RawJSON:
		d.refuseRepeatedKeys(from)
		v.SetBytes(from.AppendJSON(nil))
	case CustomJSON, CustomText:
		d.custom(s, v, from)
	case Struct:
		d.object(s, v, from)
	case Slice, Array:
		d.list(s, v, from)
	case Map:
		d.entries(s, v, from)
	case Pointer:
		if v.IsNil() && d.Host.Spend(from, int64(s.Elem.Type.Size())) {
			v.Set(reflect.New(s.Elem.Type))
			SetDefaults(s.Elem, v.Elem())
		}
		if d.Firing = d.Firing || s.SeesOther; !v.IsNil() {
			d.Into(s.Elem, v.Elem(), from)
		}
	}
}

// SetDefaults prepares a new element of a list, map or pointer, if its type has a SetDefaults method.
func SetDefaults(s *Shape, v reflect.Value) {
	if s.Kind == Struct && !s.Pair {
		if preset, ok := v.Addr().Interface().(interface{ SetDefaults() }); ok {
			preset.SetDefaults()
		}
	}
}

func (d Decoder) text(s *Shape, v reflect.Value, from jsondoc.Value) {
	text := from.Text()
	switch {
	case text == "":
		v.SetString("")
	case s.Ref != "":
		v.SetString(d.Host.Link(s.Ref, from))
	case s.Words == nil:
		if s.IsKey {
			d.checkKey(from)
		}
		v.SetString(strings.Clone(text))
	case s.word(text) != "":
		v.SetString(s.word(text))
	default:
		d.Host.Fault(from, "unknown word "+suggest.Quote(text)+suggest.Hint(text, s.Words))
	}
}

// word returns the fixed word that text spells in any letter case, or "".
func (s *Shape) word(text string) (found string) {
	for _, word := range s.Words {
		if word == text || found == "" && strings.EqualFold(word, text) {
			found = word
		}
	}
	return found
}

func (d Decoder) custom(s *Shape, v reflect.Value, from jsondoc.Value) {
	var err error
	if s.Kind == CustomJSON {
		d.refuseRepeatedKeys(from)
		err = v.Addr().Interface().(json.Unmarshaler).UnmarshalJSON(from.AppendJSON(nil))
	} else if d.Expect(from, jsondoc.String) {
		err = v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(from.Text()))
	}
	if err != nil {
		d.Host.Fault(from, err.Error())
	}
}

// reset drops what was inherited for the fields that depend on a field which is about to change.
func (d Decoder) reset(s *Shape, v, defaults reflect.Value, from jsondoc.Value) {
	for _, f := range s.Fields {
		if len(f.resets) == 0 || f.Of(v).IsZero() || !from.Child(f.Name).Exists() {
			continue
		}
		next := reflect.New(f.Shape.Type).Elem()
		trial := d
		trial.scope = &scope{}
		if trial.Into(f.Shape, next, from.Child(f.Name)); reflect.DeepEqual(next.Interface(), f.Of(v).Interface()) {
			continue
		}
		for _, name := range f.resets {
			_, dropped := s.Field(name)
			dropped.Of(v).Set(dropped.Of(defaults))
			d.Catalog.Detach(dropped.Shape, dropped.Of(v), nil)
			d.scope.push(step{key: dropped.Name})
			d.scope.forget()
			d.scope.pop()
		}
	}
}

func (d Decoder) object(s *Shape, v reflect.Value, from jsondoc.Value) {
	if s.Inline != nil {
		d.Into(s.Inline.Shape, s.Inline.Of(v), from)
		return
	}
	if s.Short != nil && (from.Kind() == jsondoc.String || from.Kind() == jsondoc.Bool || !s.Short.Of(v).IsNil()) {
		if v.SetZero(); from.Kind() != jsondoc.Object {
			s.Short.Of(v).Set(reflect.ValueOf(d.expression(from, Truth)))
			return
		}
	}
	if s.Pair && from.Kind() == jsondoc.List {
		if d.hasLength(from, 2) {
			for i, item := range from.Items() {
				d.within(step{key: s.Fields[i].Name}, s.Fields[i].Shape, s.Fields[i].Of(v), item)
			}
		}
		return
	}
	if s.Pair && from.Kind() != jsondoc.Object {
		d.wrongType(from, "[x, y]")
		return
	}
	if !d.Expect(from, jsondoc.Object) {
		return
	}
	var room [32]int
	seen := room[:0]
	for key, member := range from.Members() {
		switch i, f := s.Field(key); {
		case d.Host.Stopped():
			return
		case f == nil && from.Order() == 0 && key == "$schema": // a data asset's
		case f == nil:
			d.Unknown(member, "key", key, s.settable())
		case slices.Contains(seen, i):
			d.Repeated(member, key)
		case f.State:
			d.Host.Fault(member, "this is state that the game keeps; a file cannot set it")
		default:
			seen = append(seen, i)
			d.field(f, v, member)
		}
	}
}

func (d Decoder) field(f *Field, owner reflect.Value, from jsondoc.Value) {
	if f.Use != (Use{}) && d.Scripts != nil {
		if f.Of(owner).SetZero(); d.Expect(from, jsondoc.String) && from.Text() != "" {
			f.Of(owner).Set(reflect.ValueOf(d.Scripts.Expression(from, from.Text(), f.Use)))
		}
		return
	}
	if f.Late != nil {
		if f.Late.Of(owner).SetZero(); isExpression(from) {
			f.Of(owner).SetZero()
			f.Late.Of(owner).Set(reflect.ValueOf(d.expression(from, NumberKind)))
			return
		}
	}
	d.scope.push(step{key: f.Name})
	if f.Shape.resets && from.Kind() == jsondoc.Object {
		d.reset(f.Shape, f.Of(owner), reflect.Zero(f.Shape.Type), from)
	}
	d.Into(f.Shape, f.Of(owner), from)
	d.scope.pop()
}

func (s *Shape) settable() []string {
	var names []string
	for _, f := range s.Fields {
		if !f.State {
			names = append(names, f.Name)
		}
	}
	return names
}

// Unknown notes a word that is not among the known ones.
func (d Decoder) Unknown(at jsondoc.Value, what, word string, known []string) {
	if !d.Host.Stopped() {
		d.Host.Fault(at, "unknown "+what+" "+suggest.Quote(word)+suggest.Hint(word, known))
	}
}

// Repeated notes a key that its object has had already.
func (d Decoder) Repeated(at jsondoc.Value, key string) {
	d.Host.Fault(at, "the key "+suggest.Quote(key)+" is given twice")
}

func (d Decoder) hasLength(from jsondoc.Value, length int) bool {
	n := from.Len()
	if n != length {
		d.Host.Fault(from, "expected a list of "+strconv.Itoa(length)+" values, found "+strconv.Itoa(n))
	}
	return n == length
}

func (d Decoder) list(s *Shape, v reflect.Value, from jsondoc.Value) {
	if !d.Expect(from, jsondoc.List) {
		return
	}
	if s.Kind == Array {
		if !d.hasLength(from, v.Len()) {
			return
		}
		v.SetZero()
	} else if n := from.Len(); d.Host.Spend(from, int64(n)*int64(s.Elem.Type.Size())) {
		v.Set(reflect.MakeSlice(s.Type, n, n))
	}
	for i, item := range from.Items() {
		if d.Host.Stopped() {
			return
		}
		SetDefaults(s.Elem, v.Index(i))
		d.within(step{index: i}, s.Elem, v.Index(i), item)
	}
}

// entryCost is about what a map spends on an entry, besides its value.
const entryCost = 96

// Entries calls visit for the members of an object whose keys are the user's own words.
func (d Decoder) Entries(from jsondoc.Value, visit func(key string, member jsondoc.Value)) {
	if !d.Expect(from, jsondoc.Object) || !d.Host.Spend(from, entryCost*int64(from.Len())) {
		return
	}
	seen := map[string]bool{}
	for key, member := range from.Members() {
		switch {
		case d.Host.Stopped():
			return
		case from.Order() == 0 && key == "$schema":
		case seen[key]:
			d.Repeated(member, key)
		default:
			seen[key] = true
			visit(strings.Clone(key), member)
		}
	}
}

func (d Decoder) entries(s *Shape, v reflect.Value, from jsondoc.Value) {
	if v.IsNil() {
		v.Set(reflect.MakeMap(s.Type))
	}
	d.Entries(from, func(name string, member jsondoc.Value) {
		key := reflect.ValueOf(name).Convert(s.Type.Key())
		d.scope.push(step{key: name, index: -1})
		defer d.scope.pop()
		if member.Kind() == jsondoc.Null {
			d.scope.forget()
			v.SetMapIndex(key, reflect.Value{})
			return
		}
		entry := reflect.New(s.Elem.Type).Elem()
		if old := v.MapIndex(key); old.IsValid() {
			entry.Set(old)
		} else {
			SetDefaults(s.Elem, entry)
		}
		if d.Host.Spend(member, int64(s.Elem.Type.Size())) {
			d.Into(s.Elem, entry, member)
			v.SetMapIndex(key, entry)
		}
	})
}

func (d Decoder) refuseRepeatedKeys(from jsondoc.Value) {
	if from.Kind() == jsondoc.Object {
		d.Entries(from, func(_ string, member jsondoc.Value) { d.refuseRepeatedKeys(member) })
	} else if from.Kind() == jsondoc.List {
		for _, item := range from.Items() {
			d.refuseRepeatedKeys(item)
		}
	}
}
