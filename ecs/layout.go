package ecs

import (
	"fmt"
	"reflect"
	"strconv"
	"unsafe"
)

// layout describes a Go type as plain data, for deep copies and hashes.
type layout struct {
	typ  reflect.Type
	kind reflect.Kind
	size uintptr
	// pointers is set if the garbage collector must see writes to a value.
	pointers bool
	// aliased is set if a plain copy of a value would share mutable memory.
	aliased bool
	fields  []field
	key     *layout
	elem    *layout
	// lastPool is its pool in the arena that asked last.
	lastArena *arena
	lastPool  *pool
}

type field struct {
	offset uintptr
	typ    reflect.Type
	// layout is nil for a cache.
	layout *layout
	// names are the saved name and then its aliases. A cache has none.
	names []string
	// since is the revision of its type that added the field; see [Type.Form].
	since int
	// kept marks a cache that copies share. Any other is zero in a copy.
	kept bool
}

// layoutOf describes t, or says which part of it cannot be saved.
func (w *World) layoutOf(t reflect.Type) (*layout, error) {
	if l := w.layouts[t]; l != nil {
		return l, nil
	}
	l, err := describeLayout(t, t.Name(), map[reflect.Type]*layout{}, nil)
	if err == nil {
		w.layouts[t] = l
	}
	return l, err
}

// describeLayout keeps the types being described in open. Those in pointedFrom
// were left through a pointer, so meeting one again would allow a cycle.
func describeLayout(t reflect.Type, path string, open map[reflect.Type]*layout, pointedFrom map[reflect.Type]bool) (*layout, error) {
	if pointedFrom[t] {
		return nil, fmt.Errorf("%s points back to %s; refer to an ecs.Entity or an index instead", path, t)
	}
	if l := open[t]; l != nil {
		return l, nil
	}
	l := &layout{typ: t, kind: t.Kind(), size: t.Size()}
	open[t] = l
	defer delete(open, t)

	var err error
	switch l.kind {
	case reflect.Func, reflect.Chan, reflect.Interface, reflect.UnsafePointer, reflect.Uintptr, reflect.Complex64, reflect.Complex128:
		return nil, fmt.Errorf("%s is a %s, which cannot be saved; use plain data, or tag the field `ecs:\"-\"` if it is a cache", path, t)
	case reflect.String:
		l.pointers = true
	case reflect.Array:
		if l.elem, err = describeLayout(t.Elem(), path+"[]", open, pointedFrom); err == nil {
			l.pointers, l.aliased = l.elem.pointers, l.elem.aliased
		}
	case reflect.Slice:
		l.pointers, l.aliased = true, true
		if t == reflect.TypeFor[Firings]() {
			// Values in an interface cannot change, so copies may share them.
			l.elem = &layout{typ: t.Elem(), kind: reflect.Interface, size: t.Elem().Size(), pointers: true}
		} else {
			l.elem, err = describeLayout(t.Elem(), path+"[]", open, pointedFrom)
		}
	case reflect.Map:
		l.pointers, l.aliased = true, true
		if l.key, err = describeLayout(t.Key(), "a key of "+path, open, pointedFrom); err != nil {
			return nil, err
		}
		if l.key.aliased {
			return nil, fmt.Errorf("%s has pointers for keys, which cannot be saved; use plain data", path)
		}
		l.elem, err = describeLayout(t.Elem(), path+"[]", open, pointedFrom)
	case reflect.Pointer:
		l.pointers, l.aliased = true, true
		behind := map[reflect.Type]bool{}
		for outer := range open {
			behind[outer] = true
		}
		l.elem, err = describeLayout(t.Elem(), path, open, behind)
	case reflect.Struct:
		err = l.describeFields(path, open, pointedFrom)
	}
	return l, err
}

func (l *layout) describeFields(path string, open map[reflect.Type]*layout, pointedFrom map[reflect.Type]bool) error {
	for i := range l.typ.NumField() {
		f := l.typ.Field(i)
		described := field{offset: f.Offset, typ: f.Type}
		if tag := f.Tag.Get("ecs"); tag == "-" || tag == "shared" {
			described.kept = tag == "shared"
			l.pointers, l.aliased = true, l.aliased || !described.kept
		} else {
			inner, err := describeLayout(f.Type, path+"."+f.Name, open, pointedFrom)
			if err != nil {
				return err
			}
			if err := l.nameField(&described, f); err != nil {
				return fmt.Errorf("%s.%s: %w", path, f.Name, err)
			}
			if text, tagged := f.Tag.Lookup("since"); tagged {
				if described.since, err = strconv.Atoi(text); err != nil || described.since < 1 || described.since > 1000 {
					return fmt.Errorf("%s.%s has `since:%q`; write a whole number from 1 to 1000", path, f.Name, text)
				}
			}
			described.layout = inner
			l.pointers = l.pointers || inner.pointers
			l.aliased = l.aliased || inner.aliased
		}
		l.fields = append(l.fields, described)
	}
	return nil
}

func (l *layout) valueAt(p unsafe.Pointer) reflect.Value { return reflect.NewAt(l.typ, p).Elem() }

// addressOf copies v, which may be a map's element or an interface's, to memory of its own.
func addressOf(v reflect.Value) unsafe.Pointer {
	p := reflect.New(v.Type())
	p.Elem().Set(v)
	return p.UnsafePointer()
}

// detachAll gives n fresh shallow copies at p memory of their own.
func (l *layout) detachAll(p unsafe.Pointer, n int) { l.detachIn(nil, p, n) }

func (l *layout) detachIn(a *arena, p unsafe.Pointer, n int) {
	if l.aliased && n > 0 {
		l.detachEach(a, p, uintptr(n), l.size)
	}
}

// detachEach takes structs a field at a time, so that the many empty lists in a column cost one test each.
func (l *layout) detachEach(a *arena, p unsafe.Pointer, n, stride uintptr) {
	if l.kind != reflect.Struct {
		for i := range n {
			switch at := unsafe.Add(p, i*stride); {
			case l.kind == reflect.Array:
				l.elem.detachIn(a, at, l.typ.Len())
			case *(*unsafe.Pointer)(at) == nil, l.kind == reflect.Slice && (*rawSlice)(at).cap == 0:
			case a != nil:
				a.detach(l, at)
			default:
				l.detach(at)
			}
		}
		return
	}
	for k := range l.fields {
		switch f := &l.fields[k]; {
		case f.kept:
		case f.layout == nil:
			for i := range n {
				reflect.NewAt(f.typ, unsafe.Add(p, i*stride+f.offset)).Elem().SetZero()
			}
		case f.layout.aliased:
			f.layout.detachEach(a, unsafe.Add(p, f.offset), n, stride)
		}
	}
}

func (l *layout) detach(p unsafe.Pointer) {
	switch l.kind {
	case reflect.Slice:
		s := (*rawSlice)(p)
		if s.cap = s.len; s.len > 0 {
			clone := reflect.MakeSlice(l.typ, s.len, s.len)
			reflect.Copy(clone, l.valueAt(p))
			s.data = clone.UnsafePointer()
			l.elem.detachAll(s.data, s.len)
		}
	case reflect.Pointer:
		if target := (*unsafe.Pointer)(p); *target != nil {
			*target = addressOf(l.elem.valueAt(*target))
			l.elem.detachAll(*target, 1)
		}
	case reflect.Map:
		if old := l.valueAt(p); !old.IsNil() {
			clone := reflect.MakeMapWithSize(l.typ, old.Len())
			for entry := old.MapRange(); entry.Next(); {
				value := addressOf(entry.Value())
				l.elem.detachAll(value, 1)
				clone.SetMapIndex(entry.Key(), l.elem.valueAt(value))
			}
			old.Set(clone)
		}
	}
}
