package render

import (
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// motion remembers how far things moved in the last tick, so that a frame can show them part of the way.
type motion struct {
	// tracks goes by the entity's index.
	tracks []track
	// last, by index too, has where each was a tick ago. It is apart, since a frame does not read it.
	last []spatial.Transform
	// tick counts calls of recordMotion. It skips ahead at a cut, which leaves every track out of date.
	tick     uint32
	arrivals *ecs.SingleFire[spatial.Arrived]

	camera, cameraStep view.Viewport
}

type track struct {
	entity           ecs.Entity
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
	items, tracks, places, now := r.list.items, m.tracks, m.last, m.tick
	for i := range items {
		it := &items[i]
		t, last, at := &tracks[it.entity.Index()], &places[it.entity.Index()], it.transform
		known := t.entity == it.entity
		if known && t.tick == now || it.kind >= particleKind {
			continue
		}
		dx, dy, turn := at.X-last.X, at.Y-last.Y, at.Rotation-last.Rotation
		if smooth := known && t.tick == now-1 && dx < jump && dx > -jump && dy < jump && dy > -jump; !smooth {
			dx, dy, turn = 0, 0, 0
		} else if turn != 0 {
			turn -= 360 * math.Floor(turn/360+0.5)
		}
		t.entity, t.tick, t.dx, t.dy, t.rotation = it.entity, now, float32(dx), float32(dy), float32(turn)
		last.X, last.Y, last.Rotation = at.X, at.Y, at.Rotation
	}
	for e := range m.arrivals.Queued() {
		if i := e.Index(); i < len(tracks) && tracks[i].entity == e {
			tracks[i].dx, tracks[i].dy, tracks[i].rotation = 0, 0, 0
		}
	}
}

// place returns where an entity is drawn, some part of a tick before it reached now.
func (m *motion) place(e ecs.Entity, now *spatial.Transform, lag float64) spatial.Transform {
	if i := e.Index(); i < len(m.tracks) {
		if t := &m.tracks[i]; t.entity == e && t.tick == m.tick {
			return spatial.Transform{X: now.X - float64(t.dx)*lag, Y: now.Y - float64(t.dy)*lag, Rotation: now.Rotation - float64(t.rotation)*lag}
		}
	}
	return *now
}
