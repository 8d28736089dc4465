package ecs

import (
	"slices"
	"unsafe"
)

// maxOverlays bounds the overlay depth of a decoded snapshot.
const maxOverlays = 1024

// Decoding adjusts [World.DecodeSnapshot]. Its zero value is ready.
type Decoding struct {
	// Default returns the value of a component's type, or a pointer to it, from
	// which fields that the bytes lack are taken. With nil they are zero.
	Default func(*Type) any
	// Visit sees a pointer to each component, firing and Messenger value as it is read.
	Visit func(value any)
	// Dropped hears, once each, of the types, fields and values that the bytes hold and the world has no place for.
	Dropped func(what string)
}

// DecodeSnapshot reads what [World.EncodeSnapshot] wrote, perhaps in an earlier
// version of the game, and changes nothing in the world. Types and fields go by
// their saved names: those that are gone are dropped, and new ones start from their defaults.
//
// The bytes are not trusted: all that this package relies on is checked. A type
// adds checks of its own with a method CheckSaved() error on its pointer.
func (w *World) DecodeSnapshot(data []byte, options Decoding) (s *Snapshot, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			problem, ok := cause.(corruptError)
			if !ok {
				panic(cause)
			}
			s, err = nil, problem
		}
	}()
	r := wireReader{
		world: w, options: options, data: data, structs: map[wireFields][]wireField{}, dropped: map[string]bool{},
		budget: min(16<<20+64*uint64(len(data)), 1<<30),
	}
	u := &unpacker{world: w, drop: r.drop}
	r.value(w.archiveLayout(), unsafe.Pointer(&u.archive))
	require(len(r.data) == 0, "there is more after its end")
	u.unpack()
	return u.s, nil
}

// unpacker makes a snapshot of an archive, and panics with the first rule that it finds broken.
type unpacker struct {
	archive
	world *World
	s     *Snapshot
	drop  func(what string)
	// claimed marks the slots that are accounted for.
	claimed  []bool
	parents  map[Entity]Entity
	children map[Entity]Children
}

func (u *unpacker) unpack() {
	n := len(u.generations)
	require(n >= 2 && len(u.orders) == n && u.generations[0] == 0, "its list of entities is malformed")
	require(u.depth >= 0 && u.depth <= maxOverlays, "the number of overlays is impossible")
	require(len(u.requests) <= MaxRequests, "too many requests are waiting")
	u.s = &Snapshot{
		now: u.now, random: u.random, depth: u.depth, lastOrder: u.lastOrder, requests: u.requests,
		slots: make([]slot, n), free: u.free, watched: map[string][]Entity{},
	}
	u.claimed, u.parents, u.children = make([]bool, n), map[Entity]Entity{}, map[Entity]Children{}
	u.claim(u.world.messenger, messengerTable)
	for _, e := range u.events {
		u.claim(e, eventTable)
	}
	u.s.tables = []savedTable{u.unpackMessenger(), {}}
	for _, t := range u.tables {
		u.s.tables = append(u.s.tables, u.unpackTable(t))
	}
	u.reservePending()
	for _, index := range u.free {
		require(int(index) < n, "a free slot does not exist")
		u.claim(Entity{index, u.generations[index]}, nowhere)
	}
	u.checkSlots()
	u.checkFamilies()
	u.unpackStores()
	u.unpackCommands()
	for _, e := range u.s.Shared(u.world.factory).(*factoryQueue).Destroy {
		u.checkTarget(e)
	}
	for _, watcher := range u.watched {
		for _, e := range watcher.held {
			require(int(e.index) < n, "a system watches an entity that never existed")
		}
		u.s.watched[watcher.system] = watcher.held
	}
}

// claim gives a slot its one use.
func (u *unpacker) claim(e Entity, table uint32) {
	require(int(e.index) < len(u.claimed) && e.generation != 0 && u.generations[e.index] == e.generation, "an entity's handle does not match its slot")
	require(!u.claimed[e.index], "an entity is in two places")
	u.claimed[e.index] = true
	u.s.slots[e.index] = slot{generation: e.generation, table: table}
	if table > messengerTable {
		u.s.slots[e.index].order = u.orders[e.index]
	}
}

func (u *unpacker) checkSlots() {
	require(u.s.count <= MaxEntities, "it has more than 1,000,000 entities")
	var orders []uint32
	for i, s := range u.s.slots {
		require(u.claimed[i] || u.generations[i] == 0, "a slot is neither used nor free")
		if s.table > messengerTable {
			require(s.order != 0 && s.order <= u.lastOrder, "an entity is newer than the newest")
			orders = append(orders, s.order)
		}
	}
	slices.Sort(orders)
	require(len(orders) == len(slices.Compact(orders)), "two entities were made at once")
}

// slotOf is the slot of an entity that is alive or pending, or else a free one.
func (u *unpacker) slotOf(e Entity) slot {
	if int(e.index) < len(u.s.slots) && u.s.slots[e.index].generation == e.generation {
		return u.s.slots[e.index]
	}
	return slot{}
}

// checkTarget refuses a structural change to what is, or may become, the Messenger or an event entity.
func (u *unpacker) checkTarget(e Entity) {
	s := u.slotOf(e)
	gone := e.IsZero() || int(e.index) < len(u.s.slots) && e.generation <= u.s.slots[e.index].generation-1
	require(gone || s.table >= firstOrdinaryTable || s.row != 0, "a change is queued for an entity that cannot take one")
}

// column packs values, which must all be of one type.
func (u *unpacker) column(t *Type, values Firings, n int) rawSlice {
	require(len(values) == n, "the values of "+t.name+" do not match their entities")
	packed := rawSlice{t.ops.alloc(n), n, n}
	for i, value := range values {
		require(u.world.TypeOf(value) == t, "the values of "+t.name+" are mixed with others")
		t.ops.unbox(packed.at(t, i), value)
	}
	return packed
}

func (u *unpacker) unpackMessenger() savedTable {
	w := u.world
	saved := savedTable{entities: []Entity{w.messenger}}
	for _, value := range u.messenger {
		if t := w.TypeOf(value); t.shared == nil {
			u.drop(t.key)
		}
	}
	for _, c := range w.tables[messengerTable].columns {
		t := c.typ
		if i := slices.IndexFunc(u.messenger, func(value any) bool { return w.TypeOf(value) == t }); i >= 0 {
			saved.columns = append(saved.columns, savedColumn{typ: t, values: u.column(t, u.messenger[i:i+1], 1)})
		} else if t.shared.initial != nil {
			saved.columns = append(saved.columns, savedColumn{typ: t, values: t.cloneValues(t.shared.initial, 1)})
		} else {
			u.s.unsaved = append(u.s.unsaved, t)
		}
	}
	return saved
}

// startCollection gives a collection that a snapshot lacks the value that it has in a new scene.
func (t *Type) startCollection() {
	if s := t.shared; s.clear != nil {
		s.clear()
	} else if !s.disposed {
		s.build()
	}
}

func (u *unpacker) unpackTable(t archivedTable) savedTable {
	require(t.depth >= 0 && t.depth <= u.depth, "an entity is in an overlay that is not open")
	saved := savedTable{entities: t.entities, disabled: t.disabled, depth: t.depth}
	for _, e := range t.entities {
		u.claim(e, firstOrdinaryTable)
	}
	u.s.count += len(t.entities)
	var seen mask
	for _, c := range t.columns {
		if len(c.values) == 0 {
			continue // The game no longer has this component.
		}
		typ := u.world.TypeOf(c.values[0])
		if typ.kind != KindLasting {
			u.drop(typ.key)
			continue
		}
		require(!seen.has(typ.id), "an entity has "+typ.name+" twice")
		seen.set(typ.id, true)
		saved.columns = append(saved.columns, savedColumn{typ, c.off, u.column(typ, c.values, len(t.entities))})
		for i, value := range c.values {
			switch kin := value.(type) {
			case Parent:
				u.parents[t.entities[i]] = kin.Entity
			case Children:
				u.children[t.entities[i]] = kin
			}
		}
	}
	return saved
}

// checkFamilies requires that parents and children agree, and form trees.
func (u *unpacker) checkFamilies() {
	const problem = "parents and children do not match"
	var family []Entity
	for e := range u.children {
		if _, isChild := u.parents[e]; !isChild {
			family = append(family, e)
		}
	}
	reached := map[Entity]bool{}
	for i := 0; i < len(family); i++ {
		for _, child := range u.children[family[i]] {
			require(u.parents[child] == family[i] && !reached[child], problem)
			reached[child], family = true, append(family, child)
		}
	}
	require(len(reached) == len(u.parents), problem)
}

// barrierFor finds the snapshot's barrier for a saved one. The work of one that is gone waits for the end of the tick.
func (u *unpacker) barrierFor(name Barrier) *barrier {
	for _, b := range u.world.schedule.barriers {
		if b.name == name && b.placed && b != u.world.schedule.loopEnd {
			return b
		}
	}
	return u.world.barrierNamed(EndOfTick)
}

func (u *unpacker) reservePending() {
	for _, b := range u.world.schedule.barriers {
		u.s.barriers = append(u.s.barriers, savedBarrier{name: b.name})
	}
	for _, b := range u.barriers {
		for _, e := range b.pending {
			u.claim(e, nowhere)
			u.s.slots[e.index].row = u.barrierFor(b.name).id + 1
			u.s.count++
		}
	}
}

func (u *unpacker) unpackCommands() {
	for _, b := range u.barriers {
		list := &u.s.barriers[u.barrierFor(b.name).id].commands
		for _, c := range b.commands {
			require(c.op <= opLink && c.depth >= 0, "a queued command is malformed")
			t, kind := u.world.typeByKey(c.key), KindSingleFire
			if c.op != opFire {
				kind = KindLasting
				u.checkTarget(c.entity)
			}
			if c.op < opFire {
				u.checkTarget(c.other)
			}
			switch {
			case c.op < opAdd:
				require(c.op != opSetParent || c.entity != c.other || c.entity.IsZero(), "an entity is to be its own parent")
				list.push(command{op: c.op, on: c.on, entity: c.entity, other: c.other, number: c.depth})
			case t == nil || t.kind != kind || c.op == opLink && t.relation == nil:
				u.drop(c.key)
			case kind == KindLasting && !t.isPlain():
				require(false, "a queued command would part parents from children")
			case c.op == opAdd || c.op == opFire:
				t.ops.copy(list.pushValue(c.op, c.entity, t), u.column(t, c.value, 1).data, 1)
			default:
				list.push(command{op: c.op, on: c.on, entity: c.entity, other: c.other, typ: t})
			}
		}
	}
}

func (u *unpacker) unpackStores() {
	var seen mask
	held := map[Entity]bool{}
	for _, f := range u.stores {
		t := u.world.typeByKey(f.key)
		if t == nil || t.fired == nil {
			continue
		}
		require(!seen.has(t.id), "the firings of "+t.name+" are listed twice")
		seen.set(t.id, true)
		unpack := func(b archivedBatch) batch { return batch{b.receivers, u.column(t, b.values, len(b.receivers))} }
		saved := savedStore{typ: t, queued: unpack(f.queued)}
		if f.event == t.fired.event {
			saved.visible, saved.parked, saved.holders = unpack(f.visible), unpack(f.parked), f.holders
			require(len(f.holders) == len(f.visible.receivers) && (!f.event || len(f.parked.receivers) == 0), "the firings of "+t.name+" are malformed")
		} else if len(f.holders)+len(f.parked.receivers) > 0 {
			u.drop(t.key)
		}
		for i := 0; t.fired.event && i < len(saved.holders); i++ {
			e := saved.holders[i]
			require(u.slotOf(e).table == eventTable && !held[e], "an event has no entity of its own")
			held[e] = true
		}
		u.s.stores = append(u.s.stores, saved)
	}
	for _, e := range u.events {
		if held[e] {
			u.s.tables[1].entities = append(u.s.tables[1].entities, e)
		} else if u.s.slots[e.index] = (slot{generation: e.generation + 1}); e.generation+1 != 0 {
			u.s.free = append(u.s.free, e.index) // Its type is gone.
		}
	}
}

// Shared returns a pointer to a copy of the snapshot's Messenger value that has
// the type of the sample, a value or a pointer. It is nil if there is none.
func (s *Snapshot) Shared(sample any) any {
	for _, c := range s.tables[0].columns {
		if c.typ.world.TypeOf(sample) == c.typ {
			return c.typ.boxed(c.typ.cloneValues(c.values.data, 1))[0]
		}
	}
	return nil
}

// Overlays is the number of overlays that were open.
func (s *Snapshot) Overlays() int { return s.depth }

// WithConfig returns a snapshot like s but for its config, which is given as in [Swap.Config].
func (s *Snapshot) WithConfig(config []any) *Snapshot {
	changed := *s
	changed.world = nil
	changed.tables = slices.Clone(s.tables)
	columns := slices.Clone(s.tables[0].columns)
	changed.tables[0].columns = columns
	for i, c := range columns {
		if t := c.typ; t.kind == KindConfig {
			columns[i].values = t.cloneValues(t.shared.initial, 1)
			for _, value := range config {
				if t.world.TypeOf(value) == t {
					t.store(columns[i].values.data, value)
				}
			}
		}
	}
	return &changed
}
