package ecs

import (
	"bytes"
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// Each value on the wire starts with one of these tags, so that a reader can
// skip what it has no place for. Saves depend on the numbers.
const (
	wireNil      = iota
	wireWhole    // a zigzag varint: an integer, a bool, or a float that is whole
	wireUnsigned // a varint beyond the range of int64
	wireFloat    // 8 bytes
	wireText     // a length, and bytes
	wireList     // a length, and values; a pointer is a list of one
	wireMap      // a length, and keys and values in turn
	wireStruct   // a name that lists the fields, and their values
	wireTyped    // a name that is a type's key, and a value
)

// wireWriter writes plain data. A name is spelled out once, and numbered after that.
type wireWriter struct {
	world   *World
	out     []byte
	names   map[string]int
	structs map[*layout]string
}

func (e *wireWriter) head(tag byte, n int) {
	e.out = binary.AppendUvarint(append(e.out, tag), uint64(n))
}

func (e *wireWriter) name(tag byte, name string) {
	number, known := e.names[name]
	if e.head(tag, number); !known {
		e.names[name] = len(e.names) + 1
		e.text(name)
	}
}

func (e *wireWriter) text(s string) {
	e.head(wireText, len(s))
	e.out = append(e.out, s...)
}

func (e *wireWriter) whole(n int64) { e.out = binary.AppendVarint(append(e.out, wireWhole), n) }

func (e *wireWriter) value(l *layout, p unsafe.Pointer) {
	switch l.kind {
	case reflect.String:
		e.text(*(*string)(p))
	case reflect.Struct:
		e.name(wireStruct, e.fieldNames(l))
		for i := range l.fields {
			if f := &l.fields[i]; f.layout != nil {
				e.value(f.layout, unsafe.Add(p, f.offset))
			}
		}
	case reflect.Array:
		e.list(l.elem, p, l.typ.Len())
	case reflect.Slice:
		e.list(l.elem, (*rawSlice)(p).data, (*rawSlice)(p).len)
	case reflect.Pointer:
		e.list(l.elem, *(*unsafe.Pointer)(p), 1)
	case reflect.Map:
		e.entries(l, l.valueAt(p))
	case reflect.Interface:
		t, cell := e.world.unboxed(*(*any)(p))
		e.name(wireTyped, t.key)
		e.value(t.layout, cell)
	default:
		e.number(l.valueAt(p))
	}
}

func (e *wireWriter) number(v reflect.Value) {
	switch {
	case v.CanInt():
		e.whole(v.Int())
	case v.CanUint() && v.Uint() > math.MaxInt64:
		e.out = binary.AppendUvarint(append(e.out, wireUnsigned), v.Uint())
	case v.CanUint():
		e.whole(int64(v.Uint()))
	case v.CanFloat():
		if f := v.Float(); math.Abs(f) < 1<<53 && math.Float64bits(float64(int64(f))) == math.Float64bits(f) {
			e.whole(int64(f))
		} else {
			e.out = binary.LittleEndian.AppendUint64(append(e.out, wireFloat), math.Float64bits(f))
		}
	case v.Bool():
		e.whole(1)
	default:
		e.whole(0)
	}
}

func (e *wireWriter) list(elem *layout, p unsafe.Pointer, n int) {
	switch {
	case p == nil:
		e.out = append(e.out, wireNil)
	case elem.kind == reflect.Uint8:
		e.text(unsafe.String((*byte)(p), n))
	default:
		e.head(wireList, n)
		for i := range n {
			e.value(elem, unsafe.Add(p, uintptr(i)*elem.size))
		}
	}
}

// entries writes a map in the order of its keys' bytes, so that one state has one encoding.
func (e *wireWriter) entries(l *layout, m reflect.Value) {
	if m.IsNil() {
		e.out = append(e.out, wireNil)
		return
	}
	type entry struct {
		rank       []byte
		key, value unsafe.Pointer
	}
	var sorted []*entry
	for next := m.MapRange(); next.Next(); {
		alone, key := wireWriter{names: map[string]int{}, structs: e.structs}, addressOf(next.Key())
		alone.value(l.key, key)
		sorted = append(sorted, &entry{alone.out, key, addressOf(next.Value())})
	}
	slices.SortFunc(sorted, func(a, b *entry) int { return bytes.Compare(a.rank, b.rank) })
	e.head(wireMap, len(sorted))
	for _, one := range sorted {
		e.value(l.key, one.key)
		e.value(l.elem, one.value)
	}
}

func (e *wireWriter) fieldNames(l *layout) string {
	names, known := e.structs[l]
	if !known {
		var list []string
		for _, f := range l.fields {
			if f.layout != nil {
				list = append(list, f.names[0])
			}
		}
		names = strings.Join(list, " ")
		e.structs[l] = names
	}
	return names
}
