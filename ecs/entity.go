package ecs

import (
	"errors"
	"math"
	"strconv"
)

// MaxEntities is the most entities that a world holds, not counting the
// Messenger and event entities.
const MaxEntities = 1_000_000

// ErrEntityLimit is returned by whatever would pass [MaxEntities].
var ErrEntityLimit = errors.New("the world is full: it holds at most 1,000,000 entities")

// Entity is a handle. Once its entity is destroyed it reads as dead for good,
// never as another entity. The zero Entity is always dead.
type Entity struct{ index, generation uint32 }

// Gone returns a handle that is dead in every world, and is not the zero Entity.
func Gone(private) Entity { return Entity{0, math.MaxUint32} }

// IsZero reports whether e refers to nothing.
func (e Entity) IsZero() bool { return e == Entity{} }

// Index is a small number that no other living entity has, for side tables. It
// is reused after the entity's death.
func (e Entity) Index() int { return int(e.index) }

// String gives the index and the generation, as in "#12.3".
func (e Entity) String() string {
	return "#" + strconv.Itoa(int(e.index)) + "." + strconv.Itoa(int(e.generation))
}

// slot says where an entity's components are. A slot whose table is nowhere is
// free, or reserved if its row names the barrier that will make the entity.
type slot struct {
	generation uint32
	table      uint32
	row        uint32
	order      uint32
}

// Alive reports whether e exists. A handle from a queued create is not alive
// until its barrier.
func (w *World) Alive(e Entity) bool {
	if int(e.index) >= len(w.slots) {
		return false
	}
	s := &w.slots[e.index]
	return s.generation == e.generation && s.table != nowhere
}

// Pending reports whether e comes from a queued create that has not run yet.
func (w *World) Pending(e Entity) bool {
	if int(e.index) >= len(w.slots) {
		return false
	}
	s := &w.slots[e.index]
	return s.generation == e.generation && s.table == nowhere && s.row != 0
}

// Enabled reports whether e is alive and not disabled.
func (w *World) Enabled(e Entity) bool { return w.Alive(e) && !w.tableOf(e).disabled }

// Frozen reports whether e is alive under an overlay.
func (w *World) Frozen(e Entity) bool { return w.Alive(e) && w.tableOf(e).frozen }

// Active reports whether e is alive, enabled and not frozen, so that ordinary
// queries can match it.
func (w *World) Active(e Entity) bool {
	if !w.Alive(e) {
		return false
	}
	t := w.tableOf(e)
	return !t.disabled && !t.frozen
}

// Order ranks living entities by when they were made, which for a scene's
// entities is their order in the file. It is 0 for a dead entity.
func (w *World) Order(e Entity) int {
	if !w.Alive(e) {
		return 0
	}
	return int(w.slots[e.index].order)
}

// Len is the number of entities that count towards [MaxEntities], queued creates included.
func (w *World) Len() int { return w.count }

func (w *World) tableOf(e Entity) *table { return w.tables[w.slots[e.index].table] }

// newHandle takes a free slot, or a new one.
func (w *World) newHandle() Entity {
	if last := len(w.free) - 1; last >= 0 {
		index := w.free[last]
		w.free = w.free[:last]
		return Entity{index, w.slots[index].generation}
	}
	if len(w.slots) == cap(w.slots) {
		w.growSlots(1)
	}
	w.slots = append(w.slots, slot{generation: 1})
	return Entity{uint32(len(w.slots) - 1), 1}
}

func (w *World) growSlots(extra int) {
	if need := len(w.slots) + extra; need > cap(w.slots) {
		w.slots = append(make([]slot, 0, grownCapacity(cap(w.slots), need)), w.slots...)
	}
}

// reserve hands out a handle for an entity that the barrier will make.
func (w *World) reserve(at *barrier) (Entity, error) {
	if w.count >= MaxEntities {
		return Entity{}, ErrEntityLimit
	}
	w.count++
	e := w.newHandle()
	w.slots[e.index].row = at.id + 1
	return e, nil
}

// release ends a handle. A slot whose generations are used up is never reused.
func (w *World) release(e Entity) {
	w.slots[e.index] = slot{generation: e.generation + 1}
	if e.generation+1 != 0 {
		w.free = append(w.free, e.index)
	}
}

// grownCapacity doubles small stores and adds a third to large ones, which
// bounds the memory that spare capacity costs per entity.
func grownCapacity(have, need int) int {
	if have < 1<<13 {
		return max(need, 2*have, 8)
	}
	return max(need, have+have/3)
}
