package ecs

import (
	"math"
	"reflect"
	"unsafe"
)

// equal reports whether two values are the same as far as [World.Hash] can tell.
func (w *World) equal(l *layout, a, b unsafe.Pointer) bool {
	switch l.kind {
	case reflect.Float64:
		return sameFloat(*(*float64)(a), *(*float64)(b))
	case reflect.Float32:
		return sameFloat(float64(*(*float32)(a)), float64(*(*float32)(b)))
	case reflect.String:
		return *(*string)(a) == *(*string)(b)
	case reflect.Struct:
		for i := range l.fields {
			if f := &l.fields[i]; f.layout != nil && !w.equal(f.layout, unsafe.Add(a, f.offset), unsafe.Add(b, f.offset)) {
				return false
			}
		}
		return true
	case reflect.Array:
		return w.equalAll(l.elem, a, b, l.typ.Len())
	case reflect.Slice:
		x, y := (*rawSlice)(a), (*rawSlice)(b)
		return x.len == y.len && (x.data == nil) == (y.data == nil) && w.equalAll(l.elem, x.data, y.data, x.len)
	case reflect.Pointer:
		x, y := *(*unsafe.Pointer)(a), *(*unsafe.Pointer)(b)
		return x == y || x != nil && y != nil && w.equal(l.elem, x, y)
	case reflect.Map:
		return w.equalMaps(l, l.valueAt(a), l.valueAt(b))
	case reflect.Interface:
		if firstDifference(a, b, l.size) == l.size {
			return true
		}
		t, x := w.unboxed(*(*any)(a))
		other, y := w.unboxed(*(*any)(b))
		return t == other && w.equal(t.layout, x, y)
	}
	return firstDifference(a, b, l.size) == l.size
}

func sameFloat(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

func (w *World) equalAll(l *layout, a, b unsafe.Pointer, n int) bool {
	for i := l.countIdentical(a, b, n); i < n; i++ {
		if at := uintptr(i) * l.size; !w.equal(l, unsafe.Add(a, at), unsafe.Add(b, at)) {
			return false
		}
	}
	return true
}

func (w *World) equalMaps(l *layout, a, b reflect.Value) bool {
	if a.Len() != b.Len() {
		return false
	}
	for entry := a.MapRange(); entry.Next(); {
		other := b.MapIndex(entry.Key())
		if !other.IsValid() || !w.equal(l.elem, addressOf(entry.Value()), addressOf(other)) {
			return false
		}
	}
	return true
}

// countIdentical is the number of values, from the first on, that have the same bits in two lists of n.
func (l *layout) countIdentical(a, b unsafe.Pointer, n int) int {
	if l.size == 0 {
		return n
	}
	return int(firstDifference(a, b, uintptr(n)*l.size) / l.size)
}

// firstDifference returns the offset of the first byte that differs, or size. In wasm, Go's own comparison goes byte by byte.
//
//go:noinline
func firstDifference(a, b unsafe.Pointer, size uintptr) (at uintptr) {
	for at+8 <= size && *(*uint64)(unsafe.Add(a, at)) == *(*uint64)(unsafe.Add(b, at)) {
		at += 8
	}
	for at < size && *(*byte)(unsafe.Add(a, at)) == *(*byte)(unsafe.Add(b, at)) {
		at++
	}
	return at
}
