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
	w.mustHoldStill("Tick")
	w.checkBarriers()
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
	s.ticking = true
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
	for _, fired := range w.stores {
		fired.dropDead()
	}
	w.dropUnservedRequests()
	s.ticking = false
}

// Turn numbers the systems' turns, so that a cache can be refreshed once in
// each. It is 0 between ticks, when the host may change anything at any time.
func (w *World) Turn() uint64 {
	if !w.schedule.ticking {
		return 0
	}
	return w.schedule.turn
}

func (w *World) runSystem(system *scheduled) {
	w.schedule.turn++
	if system.barrier != "" {
		system.next.commands.play()
		for _, fired := range w.stores {
			if fired.barrier == system.next {
				fired.turn()
			}
		}
		return
	}
	w.schedule.current = system
	if system.Started != nil || system.Stopped != nil {
		system.watcher.notify(&system.System)
	}
	if system.Update != nil && (system.When == nil || system.When()) {
		system.Update()
	}
	w.finishJobs()
	w.schedule.current = nil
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
