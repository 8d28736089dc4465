package ecs

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"unsafe"
)

// Hash digests the whole simulation state: entities, components, the
// Messenger, firings, queued commands, the tick and the random source. It is
// the same on every platform, and does not depend on the order of registration.
// Requests that the host has queued are input, and are left out.
func (w *World) Hash() uint64 {
	h := hasher{world: w, revision: newestRevision}
	return h.whole()
}

// handles digests the clock, the random source and the entities' slots.
func (h *hasher) handles() {
	w := h.world
	h.word(w.now)
	h.word(w.random.state)
	h.word(uint64(w.depth)<<32 | uint64(w.lastOrder))
	for _, s := range w.slots {
		h.word(uint64(s.generation)<<32 | uint64(s.order))
	}
	for _, index := range w.free {
		h.word(uint64(index))
	}
}

func (h *hasher) whole() uint64 {
	w := h.world
	h.handles()
	for _, t := range append(w.occupiedTables(), w.tables[messengerTable], w.tables[eventTable]) {
		h.text(t.rank)
		h.entities(t.entities)
		for _, c := range t.columns {
			if h.as == nil || t.id != messengerTable || h.as.revisionOf(c.typ) != typeIsNew {
				h.begin(c.typ)
				h.values(c.typ.layout, c.data, len(t.entities))
			}
		}
	}
	for _, s := range w.stores {
		for i, b := range []*batch{&s.queued, &s.visible, &s.parked} {
			if len(b.receivers) > 0 {
				h.begin(s.typ)
				h.text(s.typ.key)
				h.word(uint64(i))
				h.entities(b.receivers)
				h.values(s.typ.layout, b.values.data, b.values.len)
			}
		}
	}
	for _, s := range w.schedule.systems {
		if s.barrier != "" {
			h.commands(&s.next.commands.commandList)
		} else if len(s.watcher.held) > 0 {
			h.entities(s.watcher.held)
		}
	}
	return scramble(h.sum)
}

type hasher struct {
	world *World
	sum   uint64
	// as is nil unless the hash is another version's. Fields added after revision are left out.
	as       *Hasher
	revision int
}

// begin readies the hasher for values of t.
func (h *hasher) begin(t *Type) {
	if h.as != nil {
		if h.revision = h.as.revisionOf(t); h.revision < 0 {
			h.as.foreign[t.key] = true
		}
	}
}

func (h *hasher) word(v uint64) {
	x := (h.sum ^ v + 1) * 0x9e3779b97f4a7c15
	h.sum = x ^ x>>29
}

func (h *hasher) bytes(b []byte) {
	h.word(uint64(len(b)))
	for ; len(b) >= 8; b = b[8:] {
		h.word(binary.LittleEndian.Uint64(b))
	}
	var tail [8]byte
	copy(tail[:], b)
	h.word(binary.LittleEndian.Uint64(tail[:]))
}

func (h *hasher) text(s string) { h.bytes(unsafe.Slice(unsafe.StringData(s), len(s))) }

func (h *hasher) float(f float64) {
	if math.IsNaN(f) {
		f = math.NaN() // Platforms disagree on a NaN's other bits.
	}
	h.word(math.Float64bits(f))
}

func (h *hasher) entities(list []Entity) {
	h.word(uint64(len(list)))
	for _, e := range list {
		h.word(e.bits())
	}
}

func (h *hasher) commands(l *commandList) {
	for _, c := range l.list {
		h.word(uint64(c.op))
		h.entities([]Entity{c.entity, c.other})
		if c.on {
			h.word(1)
		}
		if c.typ != nil {
			h.begin(c.typ)
			h.text(c.typ.key)
		}
		if value := l.valueOf(&c); value != nil {
			h.value(c.typ.layout, value)
		}
	}
}

func (h *hasher) values(l *layout, p unsafe.Pointer, n int) {
	h.word(uint64(n))
	switch l.kind {
	case reflect.Uint8, reflect.Uint16, reflect.Uint32:
		// Tile data is long. Go's platforms for games are all little-endian.
		h.bytes(sliceAt[byte](p, n*int(l.size)))
	default:
		for i := range n {
			h.value(l, unsafe.Add(p, uintptr(i)*l.size))
		}
	}
}

func (h *hasher) value(l *layout, p unsafe.Pointer) {
	switch l.kind {
	case reflect.Float64:
		h.float(*(*float64)(p))
	case reflect.Float32:
		h.float(float64(*(*float32)(p)))
	case reflect.Bool, reflect.Int8, reflect.Uint8:
		h.word(uint64(*(*uint8)(p)))
	case reflect.Int16, reflect.Uint16:
		h.word(uint64(*(*uint16)(p)))
	case reflect.Int32, reflect.Uint32:
		h.word(uint64(*(*uint32)(p)))
	case reflect.Int64, reflect.Uint64:
		h.word(*(*uint64)(p))
	case reflect.Int:
		h.word(uint64(*(*int)(p)))
	case reflect.Uint:
		h.word(uint64(*(*uint)(p)))
	case reflect.String:
		h.text(*(*string)(p))
	case reflect.Struct:
		for i := range l.fields {
			if f := &l.fields[i]; f.layout != nil && f.since <= max(h.revision, 0) {
				h.value(f.layout, unsafe.Add(p, f.offset))
			}
		}
	case reflect.Array:
		h.values(l.elem, p, l.typ.Len())
	case reflect.Slice:
		// An absent list and an empty one may mean different things.
		if s := (*rawSlice)(p); s.data != nil {
			h.values(l.elem, s.data, s.len)
		} else {
			h.word(math.MaxUint64)
		}
	case reflect.Pointer:
		if target := *(*unsafe.Pointer)(p); target != nil {
			h.values(l.elem, target, 1)
		} else {
			h.word(0)
		}
	case reflect.Map:
		h.entries(l, l.valueAt(p))
	case reflect.Interface:
		h.firing(*(*any)(p))
	}
}

// entries sums a map's entries, since they come in no fixed order.
func (h *hasher) entries(l *layout, m reflect.Value) {
	var sum uint64
	for entry := m.MapRange(); entry.Next(); {
		one := hasher{world: h.world, as: h.as, revision: h.revision}
		one.value(l.key, addressOf(entry.Key()))
		one.value(l.elem, addressOf(entry.Value()))
		sum += scramble(one.sum)
	}
	h.word(sum)
}

func (h *hasher) firing(value any) {
	t, cell := h.world.unboxed(value)
	if h.text(t.key); h.as != nil && h.as.sums != nil {
		h.as.add(t, h.as.owner, cell)
		return
	}
	outer := h.revision
	h.begin(t)
	h.value(t.layout, cell)
	h.revision = outer
}

// unboxed finds the type of an element of a Firings, and a cell that holds its value.
func (w *World) unboxed(value any) (*Type, unsafe.Pointer) {
	t := w.TypeOf(value)
	if t == nil {
		panic(fmt.Sprintf("ecs: a Firings holds a %T, which this world does not know; call ecs.SingleFireOf[%[1]T](w) first", value))
	}
	cell := t.ops.alloc(1)
	t.ops.unbox(cell, value)
	return t, cell
}

// Pulse digests the little that can be read in no time: the random source, how
// many entities were made and live, and how many firings appeared. It does
// not depend on what types are called or how they are laid out. Call it right after a tick.
func (w *World) Pulse() uint64 {
	return scramble(w.random.state + uint64(w.lastOrder)<<40 + uint64(w.count)<<20 + uint64(w.appeared))
}
