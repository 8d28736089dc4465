package ecs

import (
	"reflect"
	"unsafe"
)

// arena hands out the memory of deep copies, and takes it all back at once. A nil arena uses the heap.
type arena struct {
	pools map[*layout]*pool
	list  []*pool
}

// pool is an arena's memory for the values of one layout or, if that is a map's, its maps.
type pool struct {
	layout *layout
	// block has handed out its first len values. needed counts those of earlier blocks too.
	block  rawSlice
	needed int
	// Copying through these two slices lets the collector see pointers, and makes no reflect.Value each time.
	headers  [2]rawSlice
	to, from reflect.Value

	maps     []*pooledMap
	usedMaps int
}

// pooledMap has room for one entry on its way, and for a view of the map that is being copied.
type pooledMap struct {
	own, source, key, value reflect.Value
	entries                 reflect.MapIter
}

func (a *arena) poolOf(l *layout) *pool {
	if l.lastArena == a {
		return l.lastPool
	}
	p := a.pools[l]
	if p == nil {
		if p = (&pool{layout: l}); a.pools == nil {
			a.pools = map[*layout]*pool{}
		}
		list := reflect.SliceOf(l.typ)
		p.to, p.from = reflect.NewAt(list, unsafe.Pointer(&p.headers[0])).Elem(), reflect.NewAt(list, unsafe.Pointer(&p.headers[1])).Elem()
		a.pools[l], a.list = p, append(a.list, p)
	}
	l.lastArena, l.lastPool = a, p
	return p
}

func (a *arena) reset() {
	for _, p := range a.list {
		if p.needed > p.block.cap {
			p.grow(p.needed + p.needed/4)
		} else if p.layout.pointers && p.block.len > 0 {
			// Spare capacity must be zero, as the heap's is.
			p.headers[0] = p.block
			p.to.Clear()
		}
		p.block.len, p.needed, p.usedMaps = 0, 0, 0
	}
}

func (p *pool) grow(capacity int) {
	p.block = rawSlice{reflect.MakeSlice(p.to.Type(), 0, capacity).UnsafePointer(), 0, capacity}
}

// clone returns a shallow copy of some values, with the same room to spare.
func (a *arena) clone(l *layout, values rawSlice) rawSlice {
	p := a.poolOf(l)
	if p.needed += values.cap; p.block.cap-p.block.len < values.cap {
		p.grow(p.needed)
	}
	clone := rawSlice{unsafe.Add(p.block.data, uintptr(p.block.len)*l.size), values.len, values.cap}
	if p.block.len += values.cap; l.pointers {
		p.headers = [2]rawSlice{clone, values}
		reflect.Copy(p.to, p.from)
		p.headers[1] = rawSlice{}
	} else {
		size := values.len * int(l.size)
		copy(sliceAt[byte](clone.data, size), sliceAt[byte](values.data, size))
	}
	return clone
}

// detach is [layout.detach] for a slice that has capacity, a pointer or a map.
func (a *arena) detach(l *layout, at unsafe.Pointer) {
	target := (*unsafe.Pointer)(at)
	switch {
	case *target == nil:
	case l.kind == reflect.Slice:
		s := (*rawSlice)(at)
		*s = a.clone(l.elem, *s)
		l.elem.detachIn(a, s.data, s.len)
	case l.kind == reflect.Pointer:
		*target = a.clone(l.elem, rawSlice{*target, 1, 1}).data
		l.elem.detachIn(a, *target, 1)
	default:
		*target = a.cloneMap(l, *target)
	}
}

func (a *arena) cloneMap(l *layout, source unsafe.Pointer) unsafe.Pointer {
	p := a.poolOf(l)
	if p.usedMaps == len(p.maps) {
		p.maps = append(p.maps, &pooledMap{
			own: reflect.MakeMap(l.typ), source: reflect.New(l.typ).Elem(), key: reflect.New(l.key.typ).Elem(), value: reflect.New(l.elem.typ).Elem(),
		})
	}
	m := p.maps[p.usedMaps]
	p.usedMaps++
	*(*unsafe.Pointer)(unsafe.Pointer(m.source.UnsafeAddr())) = source
	if m.own.Clear(); m.source.Len() == 0 {
		return m.own.UnsafePointer()
	}
	for m.entries.Reset(m.source); m.entries.Next(); {
		m.key.SetIterKey(&m.entries)
		m.value.SetIterValue(&m.entries)
		l.elem.detachIn(a, unsafe.Pointer(m.value.UnsafeAddr()), 1)
		m.own.SetMapIndex(m.key, m.value)
	}
	return m.own.UnsafePointer()
}
