package ecs

import "slices"

// watcher remembers which entities a system has been told of.
type watcher struct {
	held []Entity
	// generations has, by entity index, the generation that is held, or 0.
	generations []uint32
	version     uint64
	scratch     []Entity
}

func (t *watcher) notify(s *System) {
	q := s.Watch
	if q.Version() == t.version {
		return
	}
	t.version = q.Version()
	w := q.world
	w.beginLoop()
	t.held = slices.DeleteFunc(t.held, func(e Entity) bool {
		if q.Matches(e) || w.Frozen(e) {
			return false
		}
		t.generations[e.index] = 0
		if s.Stopped != nil {
			s.Stopped(e)
		}
		return true
	})
	t.scratch = q.AppendEntities(t.scratch[:0])
	for _, e := range t.scratch {
		if t.hold(e) && s.Started != nil {
			s.Started(e)
		}
	}
	w.endLoop()
}

func (t *watcher) restore(held []Entity) {
	for _, e := range t.held {
		t.generations[e.index] = 0
	}
	t.held = t.held[:0]
	for _, e := range held {
		t.hold(e)
	}
}

// hold reports whether e is new.
func (t *watcher) hold(e Entity) bool {
	if missing := e.Index() + 1 - len(t.generations); missing > 0 {
		t.generations = append(t.generations, make([]uint32, missing)...)
	}
	if t.generations[e.index] == e.generation {
		return false
	}
	t.generations[e.index] = e.generation
	t.held = append(t.held, e)
	return true
}
