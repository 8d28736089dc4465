package ecs

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Group is a phase of the tick.
type Group uint8

// The groups, in the order they run.
const (
	Basic          Group = iota // config, the scene swap, input; ends with [AfterBasic]
	UpdateOnChange              // heavy rebuilds, only while [Status.Changed] is up
	Regular                     // the game itself, around [AfterCollision]
	HandleInput                 // UI buttons and the host's requests
	CreateDestroy               // the factories; ends with [EndOfTick]
)

// String is the group's Go name.
func (g Group) String() string {
	return [...]string{"Basic", "UpdateOnChange", "Regular", "HandleInput", "CreateDestroy"}[g]
}

// Barrier names a point of the tick where queued changes take effect.
type Barrier string

// The barriers of every world. [BarrierSystem] adds more.
const (
	AfterBasic     Barrier = "barrier.AfterBasic"
	AfterCollision Barrier = "barrier.AfterCollision"
	EndOfTick      Barrier = "barrier.EndOfTick"
)

type barrier struct {
	id       uint32
	name     Barrier
	commands Commands
	placed   bool
}

type scheduled struct {
	System
	group Group
	// next is the barrier that this system is, or else the first after it.
	next    *barrier
	watcher watcher
	elapsed time.Duration
}

func (s *scheduled) destroy() {
	if s.Destroy != nil {
		s.Destroy()
	}
}

type schedule struct {
	systems  []*scheduled
	barriers []*barrier
	// loopEnd takes the changes of loops that run outside any system.
	loopEnd *barrier
	current *scheduled
	// turn counts the systems' turns. acted is the last in which one did anything.
	turn, acted uint64
	ticking     bool
	timed       bool
}

func (w *World) initSchedule() {
	s := &w.schedule
	s.loopEnd = w.barrierNamed("the end of a loop")
	s.loopEnd.placed = true
	w.insert(0, Basic, BarrierSystem(AfterBasic))
	w.insert(1, Regular, BarrierSystem(AfterCollision))
	w.insert(2, CreateDestroy, DestroyFactory(w), CreateFactory(w), BarrierSystem(EndOfTick))
}

// barrierNamed finds a barrier, which may be named before it has a place.
func (w *World) barrierNamed(name Barrier) *barrier {
	s := &w.schedule
	for _, b := range s.barriers {
		if b.name == name {
			return b
		}
	}
	b := &barrier{id: uint32(len(s.barriers)), name: name}
	b.commands.world, b.commands.barrier = w, b
	s.barriers = append(s.barriers, b)
	return b
}

func (s *schedule) nextBarrier() *barrier {
	if s.current != nil {
		return s.current.next
	}
	return s.systems[0].next
}

// AddSystems appends systems to a group, ahead of the barrier that ends Basic
// or CreateDestroy. A stock barrier or factory among them moves to that place,
// so one list can give the whole order.
func (w *World) AddSystems(group Group, systems ...System) {
	s := &w.schedule
	closing := map[Group]Barrier{Basic: AfterBasic, CreateDestroy: EndOfTick}[group]
	for _, system := range systems {
		if system.stock {
			s.mustBeIdle("AddSystems")
			s.systems = slices.DeleteFunc(s.systems, func(old *scheduled) bool { return old.stock && old.Name == system.Name })
		}
		at := slices.IndexFunc(s.systems, func(old *scheduled) bool {
			return old.group > group || closing != "" && old.barrier == closing && old.group == group
		})
		if at < 0 {
			at = len(s.systems)
		}
		w.insert(at, group, system)
		if system.barrier == closing {
			closing = ""
		}
	}
}

// InsertBefore puts systems just before the named one, in its group.
func (w *World) InsertBefore(name string, systems ...System) {
	at := w.schedule.find(name, "InsertBefore")
	w.insert(at, w.schedule.systems[at].group, systems...)
}

// InsertAfter puts systems just after the named one, in its group.
func (w *World) InsertAfter(name string, systems ...System) {
	at := w.schedule.find(name, "InsertAfter")
	w.insert(at+1, w.schedule.systems[at].group, systems...)
}

// ReplaceSystem puts system in the place of the named one, whose Destroy step runs.
func (w *World) ReplaceSystem(name string, system System) {
	at := w.schedule.find(name, "ReplaceSystem")
	group := w.schedule.systems[at].group
	w.RemoveSystem(name)
	w.insert(at, group, system)
}

// RemoveSystem takes out the named system and runs its Destroy step.
func (w *World) RemoveSystem(name string) {
	s := &w.schedule
	at := s.find(name, "RemoveSystem")
	removed := s.systems[at]
	if removed.barrier != "" {
		panic(fmt.Sprintf("ecs: %q is a barrier, which commands and firings may be waiting for; leave it in place", name))
	}
	s.systems = slices.Delete(s.systems, at, at+1)
	removed.destroy()
}

func (s *schedule) find(name, call string) int {
	s.mustBeIdle(call)
	var names []string
	for i, system := range s.systems {
		if system.Name == name {
			return i
		}
		names = append(names, system.Name)
	}
	panic(fmt.Sprintf("ecs: %s: no system is named %q; use one of %s", call, name, strings.Join(names, ", ")))
}

func (s *schedule) mustBeIdle(call string) {
	if s.ticking {
		panic("ecs: " + call + " was called during a tick; call it between ticks, or give the system a When condition")
	}
}

func (w *World) insert(at int, group Group, systems ...System) {
	s := &w.schedule
	s.mustBeIdle("AddSystems")
	for i, system := range systems {
		s.check(group, &system)
		s.systems = slices.Insert(s.systems, at+i, &scheduled{System: system, group: group})
	}
	// Twice around, since systems after the last barrier wait for the first.
	var next *barrier
	for i := 2*len(s.systems) - 1; i >= 0; i-- {
		system := s.systems[i%len(s.systems)]
		if system.barrier != "" {
			next = w.barrierNamed(system.barrier)
			next.placed = true
		}
		system.next = next
	}
	for _, system := range systems {
		if system.Create != nil {
			system.Create()
		}
	}
}

func (s *schedule) check(group Group, system *System) {
	switch {
	case group > CreateDestroy:
		panic(fmt.Sprintf("ecs: system %q is added to no known group; use ecs.Regular or another of the five", system.Name))
	case system.Name == "":
		panic("ecs: a system has no Name; give it one that no other has")
	case slices.ContainsFunc(s.systems, func(old *scheduled) bool { return old.Name == system.Name }):
		panic(fmt.Sprintf("ecs: there is already a system named %q; rename the new one, or use ReplaceSystem", system.Name))
	case system.Watch == nil && (system.Started != nil || system.Stopped != nil):
		panic(fmt.Sprintf("ecs: system %q has Started or Stopped but no Watch; set Watch to a query", system.Name))
	case system.barrier != "" && group == UpdateOnChange:
		panic(fmt.Sprintf("ecs: barrier %q is in UpdateOnChange, which most ticks skip; add it to another group", system.Name))
	}
}

// SystemInfo describes one system's place in the order.
type SystemInfo struct {
	Group Group
	Name  string
	// Time is what the system took in the last tick, if [World.TimeSystems] is on.
	Time time.Duration
	// Passive says that it only offers a service, and has no Update.
	Passive bool
}

// Order is the one list of a world's systems. It prints as a table.
type Order []SystemInfo

// String gives a line for each system.
func (o Order) String() string {
	var text strings.Builder
	for _, s := range o {
		fmt.Fprintf(&text, "%-15s %-32s %s\n", s.Group, s.Name, s.Time)
	}
	return text.String()
}

// Systems lists the systems and barriers in the order they run.
func (w *World) Systems() Order {
	var order Order
	for _, s := range w.schedule.systems {
		order = append(order, SystemInfo{s.group, s.Name, s.elapsed, s.service != nil && s.Update == nil})
	}
	return order
}

// TimeSystems turns the measuring of each system's time on or off.
func (w *World) TimeSystems(on bool) { w.schedule.timed = on }
