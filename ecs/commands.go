package ecs

import "unsafe"

type op uint8

const (
	opCreate op = iota
	opDestroy
	opEnable
	opSetParent
	opAdd
	opRemove
	opEnableComponent
	opFire
	opLink
)

type command struct {
	op     op
	on     bool
	entity Entity
	other  Entity
	typ    *Type
	// number is the value's index among those of its type, or a create's overlay depth.
	number int
}

// commandList is commands with their values, which are kept by type id.
type commandList struct {
	list   []command
	values []rawSlice
}

// Commands queues structural changes, which its barrier plays back in order.
// A command for an entity that is dead by then is dropped. Typed commands are
// methods of the type: [Component.AddLater], [SingleFire.FireLater] and their kin.
type Commands struct {
	commandList
	// spare takes new commands while the list is played.
	spare   commandList
	playing bool
	world   *World
	barrier *barrier
	job     *job
}

// Commands returns the buffer of the next barrier to run. Ask again in each update.
func (w *World) Commands() *Commands {
	w.mustBeOutsideJobs()
	return &w.schedule.nextBarrier().commands
}

// CommandsAt returns the buffer of a named barrier.
func (w *World) CommandsAt(name Barrier) *Commands {
	w.mustBeOutsideJobs()
	return &w.barrierNamed(name).commands
}

// deferred is the buffer for changes asked for inside a loop.
func (w *World) deferred() *Commands {
	if w.schedule.current == nil {
		w.mustBeOutsideJobs()
		return &w.schedule.loopEnd.commands
	}
	return w.Commands()
}

// deferFor returns the buffer where a change to e must wait, or nil if it need not.
func (w *World) deferFor(e Entity) *Commands {
	if w.loops != 0 {
		return w.deferred()
	}
	if w.Pending(e) {
		return &w.schedule.barriers[w.slots[e.index].row-1].commands
	}
	return nil
}

// Create queues [World.Create]. Later commands, components and firings can use the handle at once.
func (c *Commands) Create(components ...any) (e Entity, err error) {
	for _, value := range components {
		c.world.componentOf(value, "Create")
	}
	if c.job != nil {
		e, err = c.job.reserve(c.world)
	} else {
		e, err = c.world.reserve(c.barrier)
	}
	if err == nil {
		c.push(command{op: opCreate, entity: e, number: c.world.newDepth})
		c.set(e, components, "Create")
	}
	return e, err
}

// Destroy queues [World.Destroy].
func (c *Commands) Destroy(e Entity) { c.push(command{op: opDestroy, entity: e}) }

// SetEnabled queues [World.SetEnabled].
func (c *Commands) SetEnabled(e Entity, on bool) { c.push(command{op: opEnable, entity: e, on: on}) }

// SetParent queues [World.SetParent].
func (c *Commands) SetParent(child, parent Entity) {
	c.push(command{op: opSetParent, entity: child, other: parent})
}

func (c *Commands) set(e Entity, components []any, call string) {
	for _, value := range components {
		t := c.world.componentOf(value, call)
		t.store(c.pushValue(opAdd, e, t), value)
	}
}

func (l *commandList) push(c command) { l.list = append(l.list, c) }

// pushValue queues a command that carries a value, and returns the cell for it.
func (l *commandList) pushValue(o op, e Entity, t *Type) unsafe.Pointer {
	if missing := t.id + 1 - len(l.values); missing > 0 {
		l.values = append(l.values, make([]rawSlice, missing)...)
	}
	l.push(command{op: o, entity: e, typ: t, number: l.values[t.id].len})
	return l.values[t.id].push(t)
}

// valueOf is the value that c carries, or nil.
func (l *commandList) valueOf(c *command) unsafe.Pointer {
	if c.op != opAdd && c.op != opFire {
		return nil
	}
	return l.values[c.typ.id].at(c.typ, c.number)
}

// appendAll queues deep copies of other's commands, with each type as translate gives it.
func (l *commandList) appendAll(other *commandList, translate func(*Type) *Type) {
	for _, c := range other.list {
		value := other.valueOf(&c)
		if c.typ != nil {
			c.typ = translate(c.typ)
		}
		if value == nil {
			l.push(c)
		} else {
			c.typ.copyDeeply(l.pushValue(c.op, c.entity, c.typ), value, 1)
		}
	}
}

func sameType(t *Type) *Type { return t }

func (l *commandList) reset(w *World) {
	l.list = l.list[:0]
	for id := range l.values {
		l.values[id].truncate(w.types[id], 0)
	}
}

// play runs the queued commands. Those that it queues here again, because
// their entity is yet to be made, wait for the next tick.
func (c *Commands) play() {
	if c.playing {
		return
	}
	c.playing = true
	for again := true; again && len(c.list) > 0; again = c.barrier == c.world.schedule.loopEnd {
		c.commandList, c.spare = c.spare, c.commandList
		c.world.inBatch(len(c.spare.list), func() {
			for i := range c.spare.list {
				c.world.run(&c.spare.list[i], c.spare.valueOf(&c.spare.list[i]))
			}
		})
		c.spare.reset(c.world)
	}
	c.playing = false
}

func (w *World) run(c *command, value unsafe.Pointer) {
	switch c.op {
	case opCreate:
		if w.Pending(c.entity) {
			w.place(c.entity, w.tableFor(tableKey{depth: min(c.number, w.depth)}))
		}
	case opDestroy:
		w.Destroy(c.entity)
	case opEnable:
		w.SetEnabled(c.entity, c.on)
	case opSetParent:
		w.SetParent(c.entity, c.other)
	case opAdd:
		if cell := c.typ.add(c.entity); cell != nil {
			c.typ.ops.copy(cell, value, 1)
		}
	case opRemove:
		c.typ.Remove(c.entity)
	case opEnableComponent:
		c.typ.setEnabled(c.entity, c.on)
	case opLink:
		c.typ.relation.set(c.entity, c.other)
	case opFire:
		c.typ.ops.copy(c.typ.fired.queued.push(c.typ, c.entity), value, 1)
	}
}
