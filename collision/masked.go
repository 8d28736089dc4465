package collision

import (
	"slices"
	"strconv"
	"strings"

	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/ecs"
)

// TraceMasked is the system that notes in the trace each overlap that a trigger ignores. It runs only
// while the world is traced, and belongs right after [Triggers].
func TraceMasked(w *ecs.World) ecs.System {
	m := &maskTracer{Space: SpaceOf(w), last: map[Contact]bool{}, next: map[Contact]bool{}}
	m.all = ecs.NewQuery(w, ecs.All[Collider](), ecs.All[Trigger]())
	return ecs.System{Name: "collision.TraceMasked", When: w.Tracing, Update: m.update}
}

type maskTracer struct {
	*Space
	// last holds the ignored overlaps of the tick lastTick, so that each is noted once.
	last, next map[Contact]bool
	lastTick   uint64
	found      []int32
	all        *ecs.Query
	zones      []ecs.Entity
	moving     grid.Grid // what is not ordinary, and has moved
}

func (m *maskTracer) update() {
	if m.lastTick+1 != m.world.Now() {
		clear(m.last)
	}
	m.catchUp(true)
	m.tidy()
	m.zones = m.all.AppendEntities(m.zones[:0])
	slices.SortFunc(m.zones, func(a, b ecs.Entity) int { return m.world.Order(a) - m.world.Order(b) })
	// Zones lie over walls and over each other all the time, and nobody expects those to fire.
	m.moving.Reset()
	for _, slot := range m.awake {
		if p := &m.proxies[slot]; p.usable && !p.ordinary() && p.moved() {
			m.moving.Add(slot, m.boundsOf(p))
		}
	}
	m.moving.Build()
	visits := 0
	for _, e := range m.zones {
		if t := m.find(e); t.usable && visits <= maxOverlaps {
			visits += m.findIgnored(t)
		}
	}
	for pair := range m.last {
		if t, p := m.usable(pair.Trigger), m.usable(pair.Entity); t != nil && p != nil && t.zone && !t.trigger.senses(p) && overlapNow(p, t) {
			m.next[pair] = true // It may have stopped inside.
		}
	}
	clear(m.last)
	m.last, m.next, m.lastTick = m.next, m.last, m.world.Now()
}

// findIgnored returns the number of colliders that it looked at.
func (m *maskTracer) findIgnored(t *proxy) (visits int) {
	m.found = m.found[:0]
	visit := func(other int32) {
		visits++
		if p := &m.proxies[other]; p != t && !t.trigger.senses(p) {
			m.found = append(m.found, other)
		}
	}
	m.moving.Search(m.boundsOf(t), visit)
	for _, c := range m.classes {
		if c.ordinary() && t.trigger.Mask != nil {
			m.indexOf(c).Search(m.boundsOf(t), visit)
		}
	}
	m.sortByCreation(m.found)
	for _, other := range m.found {
		m.consider(t, &m.proxies[other])
	}
	return visits
}

func (m *maskTracer) consider(t, p *proxy) {
	pair := Contact{Trigger: t.entity, Entity: p.entity}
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
