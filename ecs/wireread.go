package ecs

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// maxWireDepth is well above what 64 levels of JSON can give.
const maxWireDepth = 512

// wireReader reads values into the types of a world, which may differ from the
// writer's. What has no place, or has changed its kind, is skipped.
type wireReader struct {
	world   *World
	options Decoding
	data    []byte
	names   []string
	structs map[wireFields][]wireField
	// budget is the memory that lists and maps may still take.
	budget uint64
	depth  int
	// holds is the tag of that name on the field being read: a Firings may hold "lasting" or "any" types.
	holds string
	// within is the type whose value is being read, or nil.
	within  *Type
	dropped map[string]bool
}

type wireFields struct {
	name   int
	layout *layout
}

type wireField struct {
	field
	holds string
}

// corruptError is what the reader panics with, and DecodeSnapshot returns.
type corruptError string

func (u corruptError) Error() string { return string(u) }

func require(ok bool, problem string) {
	if !ok {
		panic(corruptError(problem))
	}
}

func (r *wireReader) take(n int) []byte {
	require(n <= len(r.data), "it ends too soon")
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *wireReader) varint() uint64 {
	n, size := binary.Uvarint(r.data)
	require(size > 0, "a number is cut short")
	r.take(size)
	return n
}

// length reads a count of things that each take at least a byte.
func (r *wireReader) length() int {
	n := r.varint()
	require(n <= uint64(len(r.data)), "a list is longer than the file")
	return int(n)
}

func (r *wireReader) name() int {
	number := r.varint()
	if number == 0 {
		require(r.take(1)[0] == wireText, "a name is not text")
		r.names = append(r.names, string(r.take(r.length())))
		return len(r.names) - 1
	}
	require(number <= uint64(len(r.names)), "a name is used before it is given")
	return int(number - 1)
}

func (r *wireReader) spend(n int, size uintptr) {
	cost := uint64(n) * uint64(size)
	require(cost <= r.budget, "it would take far more memory than its size can account for")
	r.budget -= cost
}

// value reads into p, or skips if l is nil.
func (r *wireReader) value(l *layout, p unsafe.Pointer) {
	r.depth++
	require(r.depth <= maxWireDepth, "values are nested too deeply")
	var v reflect.Value
	if l != nil {
		v = l.valueAt(p)
	}
	tag, kind := r.take(1)[0], v.Kind()
	if l != nil && !l.accepts(tag) {
		r.dropValue(l)
	}
	switch tag {
	case wireNil:
		if kind == reflect.Slice || kind == reflect.Map || kind == reflect.Pointer {
			v.SetZero()
		}
	case wireWhole:
		n := r.varint()
		if !setWhole(v, int64(n>>1)^-int64(n&1)) {
			r.dropValue(l)
		}
	case wireUnsigned:
		if n := r.varint(); v.CanUint() && !v.OverflowUint(n) {
			v.SetUint(n)
		} else {
			r.dropValue(l)
		}
	case wireFloat:
		if f := math.Float64frombits(binary.LittleEndian.Uint64(r.take(8))); v.CanFloat() {
			v.SetFloat(f)
		} else if fits := math.Abs(f) < 1<<53 && setWhole(v, int64(f)); !fits {
			r.dropValue(l)
		}
	case wireText:
		if text := r.take(r.length()); kind == reflect.String {
			v.SetString(string(text))
		} else if l != nil && l.elem != nil && l.elem.kind == reflect.Uint8 {
			copy(sliceAt[byte](r.room(l, p, len(text))), text)
		}
	case wireList:
		r.list(l, p)
	case wireMap:
		r.entries(l, v)
	case wireStruct:
		outer := r.holds
		for _, f := range r.fieldsOf(l, kind) {
			r.holds = f.holds
			r.value(f.layout, unsafe.Add(p, f.offset))
		}
		r.holds = outer
	case wireTyped:
		r.typed(v)
	default:
		require(false, "a value is of no known kind")
	}
	r.depth--
}

// accepts reports whether a value with that tag is of a kind that l can hold. Numbers are judged as they are read.
func (l *layout) accepts(tag byte) bool {
	switch tag {
	case wireText:
		return l.kind == reflect.String || l.key == nil && l.elem != nil && l.elem.kind == reflect.Uint8
	case wireList:
		return l.key == nil && l.elem != nil
	case wireMap:
		return l.kind == reflect.Map
	case wireStruct:
		return l.kind == reflect.Struct
	case wireTyped:
		return l.kind == reflect.Interface
	}
	return true
}

func (r *wireReader) drop(what string) {
	if r.options.Dropped != nil && !r.dropped[what] {
		r.dropped[what] = true
		r.options.Dropped(what)
	}
}

// dropValue notes a value that does not fit l. With no l, what holds the value has been dropped already.
func (r *wireReader) dropValue(l *layout) {
	if l != nil && r.within != nil && r.options.Dropped != nil {
		r.drop("a value in " + r.within.key + " that is no " + l.typ.String())
	}
}

func setWhole(v reflect.Value, n int64) (fits bool) {
	switch {
	case v.CanFloat():
		v.SetFloat(float64(n))
	case v.CanInt() && !v.OverflowInt(n):
		v.SetInt(n)
	case v.CanUint() && n >= 0 && !v.OverflowUint(uint64(n)):
		v.SetUint(uint64(n))
	case v.Kind() == reflect.Bool:
		v.SetBool(n != 0)
	default:
		return false
	}
	return true
}

// room readies the value at p for n elements, and returns where they go and how many fit.
func (r *wireReader) room(l *layout, p unsafe.Pointer, n int) (unsafe.Pointer, int) {
	switch {
	case l == nil:
	case l.kind == reflect.Array:
		return p, l.typ.Len()
	case l.kind == reflect.Slice:
		r.spend(n, l.elem.size)
		l.valueAt(p).Set(reflect.MakeSlice(l.typ, n, n))
		return (*rawSlice)(p).data, n
	case l.kind == reflect.Pointer:
		r.spend(1, l.elem.size)
		*(*unsafe.Pointer)(p) = reflect.New(l.elem.typ).UnsafePointer()
		return *(*unsafe.Pointer)(p), 1
	}
	return nil, 0
}

func (r *wireReader) list(l *layout, p unsafe.Pointer) {
	n := r.length()
	cells, fit := r.room(l, p, n)
	for i := range n {
		if i < fit {
			r.value(l.elem, unsafe.Add(cells, uintptr(i)*l.elem.size))
		} else {
			r.dropValue(l)
			r.value(nil, nil)
		}
	}
	if fit > 0 && l.elem.kind == reflect.Interface {
		*(*Firings)(p) = slices.DeleteFunc(*(*Firings)(p), func(value any) bool { return value == nil })
	}
}

func (r *wireReader) entries(l *layout, m reflect.Value) {
	n := r.length()
	if m.Kind() != reflect.Map {
		for range 2 * n {
			r.value(nil, nil)
		}
		return
	}
	r.spend(n, l.key.size+l.elem.size+16)
	m.Set(reflect.MakeMap(l.typ))
	for range n {
		key, value := reflect.New(l.key.typ), reflect.New(l.elem.typ)
		r.value(l.key, key.UnsafePointer())
		r.value(l.elem, value.UnsafePointer())
		m.SetMapIndex(key.Elem(), value.Elem())
	}
}

// fieldsOf finds, for each field that was written, the one of that name in l.
func (r *wireReader) fieldsOf(l *layout, kind reflect.Kind) []wireField {
	key := wireFields{r.name(), l}
	fields, known := r.structs[key]
	if known {
		return fields
	}
	r.spend(len(r.names[key.name]), 32)
	taken := map[int]bool{}
	for _, name := range strings.Fields(r.names[key.name]) {
		var found wireField
		for i := 0; kind == reflect.Struct && i < len(l.fields); i++ {
			// A struct may have several fields named _.
			if slices.Contains(l.fields[i].names, name) && !taken[i] {
				found, taken[i] = wireField{l.fields[i], l.typ.Field(i).Tag.Get("holds")}, true
				break
			}
		}
		if found.layout == nil && kind == reflect.Struct {
			r.drop(l.typ.String() + "." + name)
		}
		fields = append(fields, found)
	}
	r.structs[key] = fields
	return fields
}

// typed reads an element of a Firings, which stays nil if the world has no such type for that place.
func (r *wireReader) typed(into reflect.Value) {
	key := r.names[r.name()]
	t := r.world.typeByKey(key)
	fits := t != nil && (r.holds == "any" || r.holds == "" && t.kind == KindSingleFire || r.holds == "lasting" && t.isPlain())
	if !fits || into.Kind() != reflect.Interface {
		if !fits {
			r.drop(key)
		}
		r.value(nil, nil)
		return
	}
	r.spend(2, t.layout.size)
	cell, outer, within := t.ops.alloc(1), r.holds, r.within
	if t.shared != nil && t.shared.initial != nil {
		t.copyDeeply(cell, t.shared.initial, 1)
	} else if r.options.Default != nil {
		if value := r.options.Default(t); value != nil {
			t.store(cell, value)
		}
	}
	r.holds, r.within = "", t
	r.value(t.layout, cell)
	r.holds, r.within = outer, within

	value := t.layout.valueAt(cell)
	if t.shared != nil && t.shared.clear != nil && t.layout.kind == reflect.Map && value.IsNil() {
		value.Set(reflect.MakeMap(t.layout.typ))
	}
	pointer := value.Addr().Interface()
	if checked, ok := pointer.(interface{ CheckSaved() error }); ok {
		if err := checked.CheckSaved(); err != nil {
			require(false, fmt.Sprintf("%s: %v", t.name, err))
		}
	}
	if r.options.Visit != nil {
		r.options.Visit(pointer)
	}
	into.Set(value)
}

// isPlain reports whether t is a lasting component that may be set on any entity.
func (t *Type) isPlain() bool {
	return t.kind == KindLasting && t != &t.world.parents.t && t != &t.world.children.t
}
