package collision

import (
	"strconv"
	"strings"

	"github.com/flintecs/flint/ecs"
)

// TraceMasked is the system that notes in the trace each overlap that a trigger ignores. It runs only
// while the world is traced, and belongs right after [Triggers].
func TraceMasked(w *ecs.World) ecs.System {
	m := &maskTracer{Space: SpaceOf(w), last: map[Contact]bool{}, next: map[Contact]bool{}}
	return ecs.System{Name: "collision.TraceMasked", When: w.Tracing, Update: m.update}
}

type maskTracer struct {
	*Space
	// last holds the ignored overlaps of the tick lastTick, so that each is noted once.
	last, next map[Contact]bool
	lastTick   uint64
	found      []int32
}

func (m *maskTracer) update() {
	if m.lastTick+1 != m.world.Now() {
		clear(m.last)
	}
	m.sync()
	visits := 0
	for _, slot := range m.triggers.members {
		if visits > maxOverlaps {
			break
		}
		t := &m.proxies[slot]
		m.found = m.found[:0]
		m.indexOf(&m.everything).SearchAlong(m.boundsOf(t), 0, 0, func(other int32) {
			visits++
			if p := &m.proxies[other]; p != t && !t.trigger.senses(p) {
				m.found = append(m.found, other)
			}
		})
		m.sortByCreation(m.found)
		for _, other := range m.found {
			m.consider(t, &m.proxies[other])
		}
	}
	clear(m.last)
	m.last, m.next, m.lastTick = m.next, m.last, m.world.Now()
}

func (m *maskTracer) consider(t, p *proxy) {
	pair := Contact{Trigger: t.entity, Entity: p.entity}
	// Zones lie over walls and over each other all the time, and nobody expects those to fire.
	if scenery := !p.ordinary() && !p.moved(); scenery && !m.last[pair] {
		return
	}
	inside := overlapNow(p, t)
	if inside {
		m.next[pair] = true
	}
	if m.last[pair] {
		return
	}
	if _, met := m.firstOverlap(p, t); met || inside {
		m.world.Trace(ecs.Note{Kind: ecs.NoteMasked, Entity: p.entity, Other: t.entity, Reason: t.trigger.whyIgnores(p)})
	}
}

// ExplainMask says why a trigger ignores an entity wherever it is, or returns "" if the mask lets it through.
func (s *Space) ExplainMask(trigger, entity ecs.Entity) string {
	switch t, p := s.usable(trigger), s.usable(entity); {
	case t == nil || t.trigger == nil || p == nil:
	case t == p:
		return "a trigger never senses itself"
	case !t.trigger.senses(p):
		return t.trigger.whyIgnores(p)
	}
	return ""
}

func (t *Trigger) whyIgnores(p *proxy) string {
	layer := "it has no layer"
	if p.collider.Layer != "" {
		layer = "its layer is " + strconv.Quote(p.collider.Layer)
	}
	if t.Mask != nil {
		listed := make([]string, len(t.Mask))
		for i, name := range t.Mask {
			listed[i] = strconv.Quote(name)
		}
		return layer + ", and the mask is [" + strings.Join(listed, ", ") + "]"
	}
	kind := "bullet"
	if p.solid {
		kind = "solid"
	} else if p.trigger != nil {
		kind = "trigger"
	}
	return "it is a " + kind + ", which only a mask that lists its layer senses; " + layer + ", and there is no mask"
}
