package ecs

import (
	"fmt"
	"time"
)

// Tick advances the world by one fixed step, and then tells observers what systems posted.
func (w *World) Tick() {
	s := &w.schedule
	s.mustBeIdle("Tick")
	w.finishJobs()
	w.mustBeUnlocked("Tick")
	w.checkBarriers()
	for _, t := range w.types[w.settled:] {
		t.settleKind(t.kind)
	}
	w.settled = len(w.types)
	hooks := w.around
	for _, hook := range hooks {
		hook.run(hook.before)
	}
	w.runSystems()
	for i := len(hooks) - 1; i >= 0; i-- {
		hooks[i].run(hooks[i].after)
	}
	w.deliverMessages()
}

func (w *World) runSystems() {
	if w.rescue != nil {
		defer w.recoverTick()
	}
	s := &w.schedule
	s.ticking, s.acted = true, 0
	w.now, w.appeared = w.now+1, 0

	group, changed := Basic, false
	for _, system := range s.systems {
		if group == Basic && system.group != Basic {
			// Lowered first, so that a rebuild can ask for another.
			changed, w.status.Changed = w.status.Changed, false
		}
		group, system.elapsed = system.group, 0
		switch {
		case group == UpdateOnChange && !changed:
		case s.timed:
			start := time.Now()
			w.runSystem(system)
			system.elapsed = time.Since(start)
		default:
			w.runSystem(system)
		}
	}
	w.settleLinks()
	for _, fired := range w.stores {
		fired.dropDead()
	}
	w.dropUnservedRequests()
	s.ticking, s.acted = false, 0
}

// Turn numbers the systems' turns, so that a cache can be refreshed once in
// each. It is 0 between ticks, when the host may change anything at any time.
func (w *World) Turn() uint64 {
	if !w.schedule.ticking {
		return 0
	}
	return w.schedule.turn
}

// LastActiveTurn is the last finished [World.Turn] of this tick in which a barrier, or a system's Update
// or notices, ran; or 0. A cache that was right at the end of that turn is still right as this one begins.
//
// A system that mirrors components, as a spatial index does, stores [World.Turn] when it has read them. A
// later system that finds the same number here can skip its own pass, since nothing has run in between.
// Systems whose When did not hold do not count. Between ticks it is 0.
func (w *World) LastActiveTurn() uint64 { return w.schedule.acted }

func (w *World) runSystem(system *scheduled) {
	s := &w.schedule
	s.turn++
	if system.barrier != "" {
		system.next.commands.play()
		for _, fired := range w.stores {
			if fired.barrier == system.next {
				fired.swapBatches()
			}
		}
		s.acted = s.turn
		return
	}
	s.current = system
	if system.Started != nil || system.Stopped != nil {
		system.watcher.notify(&system.System)
		s.acted = s.turn
	}
	if system.Update != nil && (system.When == nil || system.When()) {
		system.Update()
		s.acted = s.turn
	}
	w.finishJobs()
	s.current = nil
	if w.loops != 0 {
		panic(fmt.Sprintf("ecs: system %q left a loop open; stop each iter.Pull, and do not recover from a panic inside a loop", system.Name))
	}
}

// checkBarriers panics if something waits for a barrier that never runs.
func (w *World) checkBarriers() {
	for _, b := range w.schedule.barriers {
		if b.placed {
			continue
		}
		waiting := "a command buffer"
		for _, fired := range w.stores {
			if fired.barrier == b {
				waiting = fired.typ.name
			}
		}
		panic(fmt.Sprintf("ecs: %s waits for barrier %q, which is not in the order; add ecs.BarrierSystem(%[2]q)", waiting, b.name))
	}
}
