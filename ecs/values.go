package ecs

import (
	"reflect"
	"unsafe"
)

// ops is the little that must be compiled once per component type. All else
// works on raw memory through it, which keeps the wasm small.
type ops interface {
	goType() reflect.Type
	alloc(n int) unsafe.Pointer
	copy(dst, src unsafe.Pointer, n int)
	clear(p unsafe.Pointer, n int)
	// move swap-removes the value at gap: it copies that to kept unless kept is nil, fills gap from end, and zeroes end.
	move(kept, gap, end unsafe.Pointer)
	// unbox stores a T or the target of a *T.
	unbox(dst unsafe.Pointer, value any)
}

type opsOf[T any] struct{}

func (opsOf[T]) goType() reflect.Type { return reflect.TypeFor[T]() }

func (opsOf[T]) alloc(n int) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(make([]T, n))) }

func (opsOf[T]) copy(dst, src unsafe.Pointer, n int) { copy(sliceAt[T](dst, n), sliceAt[T](src, n)) }

func (opsOf[T]) clear(p unsafe.Pointer, n int) { clear(sliceAt[T](p, n)) }

func (opsOf[T]) move(kept, gap, end unsafe.Pointer) {
	if kept != nil {
		*(*T)(kept) = *(*T)(gap)
	}
	var zero T
	*(*T)(gap) = *(*T)(end)
	*(*T)(end) = zero
}

func (opsOf[T]) unbox(dst unsafe.Pointer, value any) {
	if p, ok := value.(*T); ok {
		*(*T)(dst) = *p
	} else {
		*(*T)(dst) = value.(T)
	}
}

// sliceAt views n values at p, or none if p is nil.
func sliceAt[T any](p unsafe.Pointer, n int) []T {
	if p == nil {
		return nil
	}
	return unsafe.Slice((*T)(p), n)
}

// rawSlice has the memory layout of a slice, so that typed code can append to
// it and untyped code can too.
type rawSlice struct {
	data     unsafe.Pointer
	len, cap int
}

func (s *rawSlice) at(t *Type, i int) unsafe.Pointer {
	return unsafe.Add(s.data, uintptr(i)*t.layout.size)
}

// push adds a cell for the caller to fill.
func (s *rawSlice) push(t *Type) unsafe.Pointer {
	if s.len == s.cap {
		s.cap = grownCapacity(s.cap, s.len+1)
		data := t.ops.alloc(s.cap)
		t.ops.copy(data, s.data, s.len)
		s.data = data
	}
	s.len++
	return s.at(t, s.len-1)
}

// truncate keeps the first n values and lets go of what the others point to.
func (s *rawSlice) truncate(t *Type, n int) {
	if t.layout.pointers && n < s.len {
		t.ops.clear(s.at(t, n), s.len-n)
	}
	s.len = n
}

// cloneValues copies n values at p so that the copy shares nothing mutable with them.
func (t *Type) cloneValues(p unsafe.Pointer, n int) rawSlice {
	clone := rawSlice{t.ops.alloc(n), n, n}
	t.copyDeeply(clone.data, p, n)
	return clone
}

// cloneValuesIn is cloneValues in an arena.
func (t *Type) cloneValuesIn(a *arena, p unsafe.Pointer, n int) (clone rawSlice) {
	if a == nil {
		return t.cloneValues(p, n)
	} else if n > 0 {
		clone = a.clone(t.layout, rawSlice{p, n, n})
		t.layout.detachIn(a, clone.data, n)
	}
	return clone
}

func (t *Type) copyDeeply(dst, src unsafe.Pointer, n int) { t.copyDeeplyIn(nil, dst, src, n) }

func (t *Type) copyDeeplyIn(a *arena, dst, src unsafe.Pointer, n int) {
	t.ops.copy(dst, src, n)
	t.layout.detachIn(a, dst, n)
}

// store puts a deep copy of a T or *T in a cell.
func (t *Type) store(cell unsafe.Pointer, value any) {
	t.ops.unbox(cell, value)
	t.layout.detachAll(cell, 1)
}
