package ecs

import (
	"fmt"
	"slices"
)

type tickHook struct {
	before, after func()
	stopped       bool
}

func (h *tickHook) run(half func()) {
	if half != nil && !h.stopped {
		half()
	}
}

// AroundTicks calls before and after, either of which may be nil, just outside
// each tick, until stop is called. Like deferred calls, the afters run newest
// first. Observers hear the tick's messages later.
func (w *World) AroundTicks(before, after func()) (stop func()) {
	hook := &tickHook{before: before, after: after}
	w.around = append(w.around, hook)
	return func() {
		hook.stopped = true
		// A tick may be walking the old list.
		w.around = slices.DeleteFunc(slices.Clone(w.around), func(other *tickHook) bool { return other == hook })
	}
}

// Requests returns the host's requests that are waiting, less the first few.
func (w *World) Requests(skip int) []Message {
	if skip >= int(w.host.waiting.Load()) {
		return nil
	}
	return w.host.copyFrom(skip)
}

func (h *host) copyFrom(skip int) []Message {
	h.lock.Lock()
	defer h.lock.Unlock()
	return slices.Clone(h.requests[min(skip, len(h.requests)):])
}

// Rescue makes the next panic of a system end its tick and call rescue, which
// must then call [World.Restore], since the tick was left half done. It is for
// state that came from outside. Nil lets panics pass again.
func (w *World) Rescue(rescue func(cause error)) { w.rescue = rescue }

func (w *World) recoverTick() {
	cause := recover()
	if cause == nil {
		return
	}
	s, where := &w.schedule, "a barrier"
	if s.current != nil {
		where = s.current.Name
	}
	w.abandonJobs()
	w.loops, w.loading, s.ticking, s.current = 0, false, false, nil
	for _, b := range s.barriers {
		b.commands.playing = false
		b.commands.spare.reset(w)
	}
	rescue := w.rescue
	w.rescue = nil
	rescue(fmt.Errorf("%s panicked in tick %d: %v", where, w.now, cause))
}

// abandonJobs waits for the jobs of a failed tick, whose own panics no longer matter.
func (w *World) abandonJobs() {
	defer func() { _ = recover() }()
	w.finishJobs()
}
