package ecs

import (
	"sync/atomic"
	"unsafe"
)

// firingTrace is what a store keeps for the trace alone. None of it is simulation state.
type firingTrace struct {
	// sources says who fired the queued firings, by place. It may be shorter than the queue.
	sources []Entity
	// shown holds the notes of the visible batch, while nothing is known to read it.
	shown []Note
	// read is set by a read while the store listens. Jobs may read at the same time.
	read atomic.Bool
	// queried is set once a query names the type.
	queried bool
	// warned is set once a firing with no source has been noted as unread.
	warned bool
}

// markRead notes that some code looks for the type's firings.
func (s *store) markRead() {
	if s.listening {
		s.firingTrace.read.Store(true)
	}
}

// get is [SingleFire.Get].
func (s *store) get(e Entity) unsafe.Pointer {
	s.markRead()
	if i := s.position(e); i >= 0 && s.world.Alive(e) {
		return s.visible.values.at(s.typ, i)
	}
	return nil
}

func (s *store) isRead() bool {
	read := s.firingTrace.queried || s.firingTrace.read.Load()
	for i := 0; !read && i < len(s.world.schedule.systems); i++ {
		read = s.world.schedule.systems[i].reads == s
	}
	return read
}

// setSource names the source of the firing that was queued last.
func (s *store) setSource(source Entity) {
	l := &s.firingTrace
	for len(l.sources) < len(s.queued.receivers)-1 {
		l.sources = append(l.sources, Entity{})
	}
	l.sources = append(l.sources, source)
}

func (s *store) sourceOf(i int) Entity {
	if i < len(s.firingTrace.sources) {
		return s.firingTrace.sources[i]
	}
	return Entity{}
}

// traceUnread runs as a batch leaves, by when every system has had its chance.
func (s *store) traceUnread() {
	l := &s.firingTrace
	if s.listening = !s.quiet && !s.isRead(); s.listening {
		for _, note := range l.shown {
			// Code that announces things, whether or not anyone cares, is told only once.
			if !note.Other.IsZero() || !l.warned {
				note.Kind, l.warned = NoteUnread, l.warned || note.Other.IsZero()
				s.world.tracer(note)
			}
		}
	}
	l.shown = l.shown[:0]
}

// firstSources gives, for each receiver in a batch that is about to be merged, the source of its first firing.
func (s *store) firstSources() map[Entity]Entity {
	if s.event || len(s.firingTrace.sources) == 0 {
		return nil
	}
	first := map[Entity]Entity{}
	for i := len(s.firingTrace.sources) - 1; i >= 0; i-- {
		first[s.visible.receivers[i]] = s.firingTrace.sources[i]
	}
	return first
}

func (s *store) traceShown(firstSources map[Entity]Entity) {
	l := &s.firingTrace
	for i, e := range s.visible.receivers {
		source := firstSources[e]
		if s.event {
			source = s.sourceOf(i)
		}
		s.trace(NoteFire, e, source, "")
		if s.listening {
			l.shown = append(l.shown, Note{Entity: e, Other: source, Component: s.typ.name})
		}
	}
	l.sources = l.sources[:0]
}

// traceDropped notes the queued firings that are about to be removed, and keeps the others' sources in step.
func (s *store) traceDropped(reason string, leaves func(Entity) bool) {
	kept := s.firingTrace.sources[:0]
	for i, e := range s.queued.receivers {
		if leaves(e) {
			s.trace(NoteDrop, e, s.sourceOf(i), reason)
		} else if i < len(s.firingTrace.sources) {
			kept = append(kept, s.firingTrace.sources[i])
		}
	}
	s.firingTrace.sources = kept
}

// resetTrace is for when the batches change with no tracer watching.
func (s *store) resetTrace() {
	s.listening, s.firingTrace.sources, s.firingTrace.shown = false, nil, nil
}

func (s *store) trace(kind NoteKind, e, source Entity, reason string) {
	if s.world.tracer != nil && !s.quiet {
		s.world.tracer(Note{Kind: kind, Entity: e, Other: source, Component: s.typ.name, Reason: reason})
	}
}
