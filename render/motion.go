package render

import (
	"math"
	"unsafe"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// motion remembers how far things moved in the last tick, so that a frame can show them part of the way.
type motion struct {
	// These go by the entity's index, and are apart so that a pass reads only what it needs. last has where each was a tick ago.
	owners []ecs.Entity
	tracks []track
	last   []spatial.Transform
	// tick counts calls of recordMotion. It skips ahead at a cut, which leaves every track out of date.
	tick     uint32
	arrivals *ecs.SingleFire[spatial.Arrived]

	camera, cameraStep view.Viewport
}

type track struct {
	tick             uint32
	dx, dy, rotation float32
}

func (m *motion) cut() {
	m.tick += 2
	m.camera, m.cameraStep = view.Viewport{}, view.Viewport{}
}

func (r *Renderer) recordMotion() {
	m, port := &r.motion, r.view.Viewport()
	m.tick++
	m.cameraStep = view.Viewport{}
	if m.camera.Zoom != 0 && !port.Cut {
		m.cameraStep = view.Viewport{Center: port.Center.Sub(m.camera.Center), Zoom: port.Zoom - m.camera.Zoom}
	}
	m.camera = port

	// What crosses half the screen in a tick was put there, as when it wraps round an edge.
	jump := float64(max(r.config.Width, r.config.Height)) / 2 / port.Zoom
	for c := range r.list.sprites.query.Chunks() {
		m.follow(c.Entities, c.B, jump)
	}
	for i := range r.list.items {
		if it := &r.list.items[i]; it.kind < particleKind {
			m.follow(unsafe.Slice(&it.entity, 1), unsafe.Slice(it.transform, 1), jump)
		}
	}
	for e := range m.arrivals.Queued() {
		if i := e.Index(); i < len(m.tracks) && m.owners[i] == e {
			m.tracks[i].dx, m.tracks[i].dy, m.tracks[i].rotation = 0, 0, 0
		}
	}
}

// follow notes how far entities have come, unless it already has in this tick.
//
//go:noinline
func (m *motion) follow(entities []ecs.Entity, transforms []spatial.Transform, jump float64) {
	tracks, now := m.tracks, m.tick
	places := m.last[:len(tracks)]
	for i, e := range entities[:len(transforms)] {
		t, last, at := &tracks[e.Index()], &places[e.Index()], &transforms[i]
		if t.tick == now {
			continue
		}
		dx, dy, turn := at.X-last.X, at.Y-last.Y, at.Rotation-last.Rotation
		if smooth := t.tick == now-1 && math.Abs(dx) < jump && math.Abs(dy) < jump; !smooth {
			dx, dy, turn = 0, 0, 0
		} else if turn != 0 {
			turn -= 360 * math.Floor(turn/360+0.5)
		}
		t.tick, t.dx, t.dy, t.rotation = now, float32(dx), float32(dy), float32(turn)
		last.X, last.Y, last.Rotation = at.X, at.Y, at.Rotation
	}
}

// place returns where an entity is drawn, some part of a tick before it reached now.
func (m *motion) place(e ecs.Entity, now *spatial.Transform, lag float64) spatial.Transform {
	if i := e.Index(); i < len(m.tracks) {
		if t := &m.tracks[i]; m.owners[i] == e && t.tick == m.tick {
			return spatial.Transform{X: now.X - float64(t.dx)*lag, Y: now.Y - float64(t.dy)*lag, Rotation: now.Rotation - float64(t.rotation)*lag}
		}
	}
	return *now
}
