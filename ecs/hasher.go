package ecs

import (
	"maps"
	"slices"
	"unsafe"
)

// Hasher hashes a world as another version of the game would, which had other types. Replays use it.
type Hasher struct {
	_     private
	world *World
	forms map[string]uint32
	// revisions says, by type id, which revision of the type the other version had, or that it had none.
	revisions []int
	// foreign collects the types met by Whole that the other version lacked, or had in another form.
	foreign map[string]bool
	// sums is set during ByType, and owner is the entity whose value is being hashed.
	sums  map[string]uint64
	owner uint64
}

// The revisions of a type that cannot be hashed as the other version did.
const (
	typeIsNew = -1 - iota
	typeIsReshaped
)

// HashAs returns a Hasher for a version whose types had these forms, by saved name; see [Type.Form].
// With nil it is for this version.
func (w *World) HashAs(_ private, forms map[string]uint32) *Hasher {
	return &Hasher{world: w, forms: forms, foreign: map[string]bool{}}
}

func (a *Hasher) revisionOf(t *Type) int {
	for _, next := range a.world.types[len(a.revisions):] {
		form, known := a.forms[next.key]
		_, revision := next.formAt(newestRevision)
		for ; known && revision > typeIsNew; revision-- {
			if digest, _ := next.formAt(revision); digest == form {
				break
			}
		}
		switch {
		case a.forms != nil && !known:
			revision = typeIsNew
		case revision < 0:
			revision = typeIsReshaped
		}
		a.revisions = append(a.revisions, revision)
	}
	return a.revisions[t.id]
}

// Reshaped reports whether the other version had the type with other fields. Those tagged `since` do not count.
func (a *Hasher) Reshaped(t *Type) bool { return a.revisionOf(t) == typeIsReshaped }

// Whole is [World.Hash] without the Messenger values and `since` fields that the other version lacked. It is of
// no use if foreign is not empty: that lists the types in use that the other version lacked or had in another form.
func (a *Hasher) Whole() (hash uint64, foreign []string) {
	clear(a.foreign)
	h := hasher{world: a.world, as: a}
	if hash = h.whole(); len(a.foreign) > 0 {
		foreign = slices.Sorted(maps.Keys(a.foreign))
	}
	return hash, foreign
}

// ByType hashes the values of each type in use apart, by saved name, and under "entities" all that is of no type.
// No type's hash depends on any other type, or on the order of rows. New and reshaped types are left out.
func (a *Hasher) ByType() map[string]uint32 {
	w := a.world
	a.sums = map[string]uint64{}
	rest := hasher{world: w}
	rest.handles()
	for _, t := range append(w.occupiedTables(), w.tables[messengerTable]) {
		for row, e := range t.entities {
			a.sums["entities"] += scramble(e.bits() + scramble(uint64(t.depth)<<1|flag(t.disabled)))
			for _, c := range t.columns {
				a.add(c.typ, e.bits()<<1|flag(t.off.has(c.typ.id)), unsafe.Add(c.data, uintptr(row)*c.typ.layout.size))
			}
		}
	}
	for _, s := range w.stores {
		for i, b := range []*batch{&s.queued, &s.visible, &s.parked} {
			for k, e := range b.receivers {
				a.add(s.typ, e.bits()+scramble(uint64(k<<2|i)), b.values.at(s.typ, k))
			}
		}
	}
	for _, b := range w.schedule.barriers {
		for _, c := range b.commands.list {
			command := c.entity.bits() + scramble(c.other.bits()+scramble(uint64(c.op)<<1|flag(c.on)))
			if c.typ == nil {
				a.sums["entities"] += scramble(command)
			} else {
				a.add(c.typ, command, b.commands.valueOf(&c))
			}
		}
	}
	a.sums["entities"] += rest.sum
	hashes := make(map[string]uint32, len(a.sums))
	for name, sum := range a.sums {
		hashes[name] = uint32(scramble(sum))
	}
	a.sums = nil
	return hashes
}

// add counts one value, which may be nil, towards its type's hash.
func (a *Hasher) add(t *Type, owner uint64, value unsafe.Pointer) {
	h := hasher{world: a.world, as: a, revision: a.revisionOf(t)}
	if h.revision == typeIsNew {
		return
	}
	// A reshaped value is still walked, for the firings in it.
	reshaped := h.revision == typeIsReshaped
	if h.word(owner); value != nil {
		a.owner = owner
		h.value(t.layout, value)
	}
	if !reshaped {
		a.sums[t.key] += scramble(h.sum)
	}
}

func (e Entity) bits() uint64 { return uint64(e.generation)<<32 | uint64(e.index) }

func flag(on bool) uint64 {
	if on {
		return 1
	}
	return 0
}
