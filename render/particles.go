package render

import (
	"cmp"
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// particles are the renderer's own. They take nothing from the world's random source.
type particles struct {
	layers   []*particleLayer
	count    int
	overlays int // how many were open a tick ago
	rand     ecs.Rand
	emitters *ecs.Query2[view.Emitter, spatial.Transform]
	bursts   *ecs.SingleFire[view.Burst]
	mirrors  *spatial.Mirrors
}

// source is where particles start.
type source struct {
	at       spatial.Transform
	mirror   spatial.Mirror
	opacity  float64
	onScreen bool
}

// particleLayer holds the particles that have one place in the drawing order.
type particleLayer struct {
	key      uint64
	depth    int
	onScreen bool
	blend    blend
	// clock counts the ticks for which the layer was not frozen.
	clock int64
	items []particle
}

// particle's place follows from its age, so a tick has only to drop those that are over.
type particle struct {
	start, velocity, gravity spatial.Vec
	born                     int64
	seconds, size, growth    float64
	from, to                 paint
	texture                  *texture
}

func (p *particles) init(w *ecs.World) {
	p.emitters = ecs.NewQuery2[view.Emitter, spatial.Transform](w, ecs.ReadOnly())
	p.bursts, p.mirrors = ecs.SingleFireOf[view.Burst](w), spatial.MirrorsOf(w)
}

func (p *particles) clear() { p.layers, p.count, p.rand = nil, 0, ecs.NewRand(1) }

func (r *Renderer) emitParticles() {
	p, depth := &r.particles, r.w.Overlays()
	p.count = 0
	for _, c := range p.layers {
		if c.depth == depth {
			c.age()
		} else if c.depth > depth {
			c.items = c.items[:0]
		}
		p.count += len(c.items)
	}
	for e, burst := range p.bursts.All() {
		owner := depth
		if depth > p.overlays && !r.w.Active(e) {
			owner-- // It was fired before the top overlay opened.
		}
		if burst.Place.Known {
			r.emit(owner, &burst.Particles, burst.Count, source{at: spatial.Transform{X: burst.Place.At.X, Y: burst.Place.At.Y}, opacity: 1, onScreen: burst.Place.OnScreen})
		}
	}
	p.overlays = depth
	for c := range p.emitters.Chunks() {
		for i, e := range c.Entities {
			// Each emitter has a phase of its own, so that a row of torches does not puff in step.
			perTick, phase := min(c.A[i].Rate, view.MaxParticles)*ecs.TickSeconds, float64(e.Index())*math.Phi
			due := phase + float64(r.w.Now())*perTick
			if n := math.Floor(due+perTick) - math.Floor(due); n > 0 && !c.A[i].Paused {
				layout, at := r.view.Layout(e), c.B[i]
				at.X, at.Y = at.X+layout.Origin.X, at.Y+layout.Origin.Y
				r.emit(depth, &c.A[i].Particles, int(n), source{at, p.mirrors.Of(e), r.opacityOf(e), layout.OnScreen})
			}
		}
	}
}

func (c *particleLayer) age() {
	c.clock++
	living := 0
	for i := range c.items {
		if float64(c.clock-c.items[i].born-1)*ecs.TickSeconds < c.items[i].seconds {
			if living != i {
				c.items[living] = c.items[i]
			}
			living++
		}
	}
	c.items = c.items[:living]
}

func (p *particles) layerAt(depth int, onScreen bool, layer int, mode blend) *particleLayer {
	key := stageKey(depth, onScreen) | layerKey(layer) | particleRank | uint64(mode)
	for _, c := range p.layers {
		if c.key == key {
			return c
		}
	}
	p.layers = append(p.layers, &particleLayer{key: key, depth: depth, onScreen: onScreen, blend: mode})
	return p.layers[len(p.layers)-1]
}

func (r *Renderer) emit(depth int, style *view.Particles, n int, from source) {
	p := &r.particles
	c, n := p.layerAt(depth, from.onScreen, style.Layer, r.blendOf(style.Blend)), min(n, view.MaxParticles-p.count)
	s := particle{gravity: style.Gravity, born: c.clock, size: cmp.Or(style.Size, 2), growth: style.Growth, from: paintOf(style.Color.RGBA()).faded(from.opacity)}
	if style.EndColor != "" {
		s.to = paintOf(style.EndColor.RGBA()).faded(from.opacity)
	}
	if style.Image != "" {
		s.texture = r.texture(style.Image)
	}
	for range n {
		within := spatial.Vec{X: style.Area.X * p.rand.Float(-0.5, 0.5), Y: style.Area.Y * p.rand.Float(-0.5, 0.5)}
		within = within.Add(style.Offset)
		start := from.mirror.Apply(from.at, spatial.Offset{X: within.X, Y: within.Y, Rotation: style.Direction + style.Spread*p.rand.Float(-0.5, 0.5)})
		s.start = start.Position()
		s.velocity = spatial.Vec{X: style.Speed * (1 - style.Variation*p.rand.Float(0, 1))}.Rotate(start.Rotation)
		s.seconds = cmp.Or(style.Seconds, 0.5) * (1 - style.Variation*p.rand.Float(0, 1))
		c.items = append(c.items, s)
		p.count++
	}
}

func (r *Renderer) drawParticles(c *particleLayer) {
	to, lag, k := r.world, r.lag, r.builtin()
	if c.onScreen {
		to = r.screen
	}
	if c.depth < r.w.Overlays() {
		lag = 0
	}
	if len(c.items) == 0 {
		return
	}
	r.startBlend(c.blend, c.key)
	defer r.batch.setBlend(normal)
	for i := range c.items {
		s := &c.items[i]
		age := max(0, float64(c.clock-s.born)-lag) * ecs.TickSeconds
		if age >= s.seconds {
			continue
		}
		t, from, done := k.texture, k.plain, age/s.seconds
		halfWidth := s.size * (1 + s.growth*done) * to.scale / 2
		halfHeight := halfWidth
		if s.texture != nil {
			if t = s.texture; t.image == nil {
				r.load(t)
			}
			from, halfHeight = box{0, 0, t.width, t.height}, halfWidth*t.height/t.width
		}
		x := (s.start.X+(s.velocity.X+s.gravity.X*age/2)*age)*to.scale + to.x
		y := (s.start.Y+(s.velocity.Y+s.gravity.Y*age/2)*age)*to.scale + to.y
		if area := (box{x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight}); r.shows(area) {
			r.batch.upright(t, area, from, s.from.towards(s.to, float32(done)))
		}
	}
}
