package render

import (
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
	"github.com/hajimehoshi/ebiten/v2"
)

// lightShader is given a place in radii, with the cone along x, and in shape the softness and half the cone's angle.
const lightShader = `//kage:unit pixels
package main

func Fragment(_ vec4, at vec2, color vec4, shape vec4) vec4 {
	strength := smoothstep(0, max(shape.x, 0.0001), 1-length(at))
	if shape.y < 3.1415 {
		strength *= smoothstep(0, max(shape.x*shape.y/2, 0.0001), shape.y-abs(atan2(at.y, at.x)))
	}
	return color * strength
}
`

// lighting multiplies the target by a light map: the ambient colour, with each light added to it.
type lighting struct {
	ambients *ecs.Query1[view.Ambient]
	lights   *ecs.Query2[view.Light, spatial.Transform]
	shader   *ebiten.Shader
	lamps    []lamp
	shadows  shadows
}

// lamp is a Light that shows, in the target's pixels.
type lamp struct {
	*view.Light
	center          spatial.Vec
	radius, heading float64
	paint           paint
}

func (l *lamp) bounds() box {
	return box{l.center.X - l.radius, l.center.Y - l.radius, l.center.X + l.radius, l.center.Y + l.radius}
}

func (l *lighting) init(w *ecs.World) {
	l.ambients = ecs.NewQuery1[view.Ambient](w, ecs.IncludeFrozen(), ecs.ReadOnly())
	l.lights = ecs.NewQuery2[view.Light, spatial.Transform](w, ecs.IncludeFrozen(), ecs.ReadOnly())
	l.shadows.init(w)
}

func (r *Renderer) drawAmbient(it *item, ambient *view.Ambient) {
	depth := r.w.OverlayOf(it.entity)
	// A see-through colour darkens that much less.
	color := r.looks[it.entity.Index()].paintOf(ambient.Color).faded(float64(r.styleOf(it.entity).opacity))
	if color = white().flashed(color); color == white() || r.hasNewerAmbient(it.entity, depth) {
		return
	}
	l, lightMap := &r.lighting, r.passes.scratch.get(r.shown)
	if r.gatherLamps(depth); l.shader == nil {
		l.shader = mustCompile(lightShader)
	}
	r.drawOn(lightMap, func() {
		r.fill(r.clip, color)
		r.batch.setBlend(lighten)
		for i := range l.lamps {
			if !l.lamps[i].Shadows {
				r.drawLamp(&l.lamps[i])
			}
		}
		r.gatherSolids(depth)
		for i := range l.lamps {
			if l.lamps[i].Shadows {
				r.batch.setShader(nil)
				r.batch.setBlend(stencil)
				r.stencilShadows(&l.lamps[i])
				r.batch.setBlend(lightenStencil)
				r.drawLamp(&l.lamps[i])
			}
		}
		r.batch.setShader(nil)
		r.batch.setBlend(normal)
	})
	lay(r.batch.target, lightMap, darken.factors())
}

func (r *Renderer) hasNewerAmbient(than ecs.Entity, depth int) bool {
	for c := range r.lighting.ambients.Chunks() {
		for _, e := range c.Entities {
			if r.w.OverlayOf(e) == depth && r.w.Order(e) > r.w.Order(than) {
				return true
			}
		}
	}
	return false
}

func (r *Renderer) gatherLamps(depth int) {
	l := &r.lighting
	l.lamps = l.lamps[:0]
	for c := range l.lights.Chunks() {
		if r.w.OverlayOf(c.Entities[0]) != depth {
			continue
		}
		for i, e := range c.Entities {
			light, st := &c.A[i], r.styleOf(e)
			place := r.place(&item{entity: e, transform: &c.B[i], onScreen: r.view.Layout(e).OnScreen})
			m := lamp{Light: light, radius: light.Radius * place.scale, heading: st.mirror.Apply(place.at, spatial.Offset{Rotation: light.Direction}).Rotation}
			m.center.X, m.center.Y = place.point()
			if strength := light.Intensity * float64(st.opacity); strength > 0 && m.radius > 0 && light.Spread > 0 && r.shows(m.bounds()) {
				m.paint = r.looks[e.Index()].paintOf(light.Color).faded(strength)
				l.lamps = append(l.lamps, m)
			}
		}
	}
}

func (r *Renderer) drawLamp(m *lamp) {
	b := r.batch
	b.setShader(r.lighting.shader)
	sin, cos := spatial.SinCos(m.heading)
	b.turned(r.builtin().texture, m.center.X, m.center.Y, sin, cos, box{-m.radius, -m.radius, m.radius, m.radius}, box{-1, -1, 1, 1}, m.paint)
	for i := b.vertexCount - 4; i < b.vertexCount; i++ {
		b.vertices[i].Custom0, b.vertices[i].Custom1 = float32(m.Softness), float32(m.Spread*math.Pi/360)
	}
}
