package render

import (
	"math"
	"slices"
	"unsafe"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// A Sprite is large, and reading 50,000 costs more than drawing them. So the triangle of a small upright one is kept
// for as long as nothing can have written to it. Its Transform may change as it likes.

// stills has what is kept, by entity index.
type stills struct {
	all []still
	// triangles is what the stills share, since a frame's time goes to reading memory. recent finds one by its hash.
	triangles []triangle
	recent    [1 << recentBits]uint32
	writes    *ecs.Changes
	// era changes whenever all that is kept is out of date, as when the zoom does.
	era   uint32
	scale float64
}

type still struct {
	transform *spatial.Transform
	// era is 0 if nothing is kept, and lentOut for good once something may hold a pointer to the Sprite.
	era      uint32
	triangle uint32
}

const recentBits = 10

type triangle struct {
	texture *texture
	about   box // in the target's pixels, from its place
	// The vertices' texels and colour, as the pairs of float32 that they are stored in.
	texels [3]uint64
	paint  [2]uint64
}

const lentOut = ^uint32(0)

func (s *stills) init(w *ecs.World) {
	s.writes, s.era = ecs.NewWrites(internal.Private, ecs.Of[view.Sprite](w).Type()), 1
}

func (s *stills) forget() { s.era, s.triangles = s.era%(lentOut-1)+1, s.triangles[:0] }

func (t *triangle) hash() uint64 {
	return (t.texels[0] + 31*t.texels[2] + 63*t.paint[0] + 127*t.paint[1] + math.Float64bits(t.about.left)>>20) * 0x9e3779b97f4a7c15 >> (64 - recentBits)
}

// The comparison is in parts, each small enough to be inlined.

func (t *triangle) sameTexels(o *triangle) bool {
	return t.texels[0] == o.texels[0] && t.texels[1] == o.texels[1] && t.texels[2] == o.texels[2] && t.texture == o.texture
}

func (t *triangle) samePaint(o *triangle) bool {
	return t.paint[0] == o.paint[0] && t.paint[1] == o.paint[1]
}

func (t *triangle) sameSize(o *triangle) bool {
	return t.about.left == o.about.left && t.about.top == o.about.top && t.about.right == o.about.right && t.about.bottom == o.about.bottom
}

func (s *stills) has(item uint32) bool { return int(item) < len(s.all) && s.all[item].era == s.era }

func (s *still) drop() {
	if s.era != lentOut {
		s.era = 0
	}
}

// refresh drops what may have changed since the last frame, and tells the list of it.
func (s *stills) refresh(scale float64, list *spriteList) {
	all := s.writes.Begin()
	for i := 0; all && i < len(s.all); i++ {
		list.unsettle(i)
	}
	// Triangles that no sprite uses any longer go when there are too many.
	if all || scale != s.scale || len(s.triangles) > 2*len(s.all)+len(s.recent) {
		s.scale = scale
		s.forget()
	}
	if len(s.triangles) == cap(s.triangles) {
		s.triangles = slices.Grow(s.triangles, max(64, 3*len(s.triangles)))
	}
	s.writes.Visit(true, func(entities []ecs.Entity, lent, _ bool) {
		for _, e := range entities {
			if e.Index() >= len(s.all) {
				continue
			}
			if kept := &s.all[e.Index()]; lent {
				kept.era = lentOut
			} else {
				kept.drop()
			}
			list.unsettle(e.Index())
		}
	})
}

// fillStills draws kept sprites from order[n] on, and returns the index of the first that takes more.
func (r *Renderer) fillStills(order []ranked, n int) int {
	b := r.batch
	room := b.vertices[b.vertexCount:]
	done, drawn := r.placeStills(order[n:], unsafe.Slice((*[3]packedVertex)(unsafe.Pointer(unsafe.SliceData(room))), len(room)/3))
	b.addTriangles(drawn)
	return n + done
}

// placeStills writes a triangle for each sprite in sight, while there is room. It calls nothing, since in wasm a call in a
// loop makes all of it slow, and it has few variables, since Go gives wasm only 16 registers.
//
//go:noinline
func (r *Renderer) placeStills(order []ranked, room [][3]packedVertex) (done, drawn int) {
	all, triangles, texture := r.stills.all, r.stills.triangles, r.batch.texture
	tracks := r.motion.tracks[:len(all)]
	era, tick, lag, to := r.stills.era, r.motion.tick, r.lag, r.world
	sight := box{r.clip.left - smallReach, r.clip.top - smallReach, r.clip.right + smallReach, r.clip.bottom + smallReach}
	for n := range order {
		slot := int(order[n].item)
		if slot >= len(all) || all[slot].era != era || drawn >= len(room) {
			return n, drawn
		}
		at, kept := all[slot].transform, &triangles[all[slot].triangle]
		if kept.texture != texture || at.Rotation != 0 {
			return n, drawn
		}
		x, y := at.X, at.Y
		if track := &tracks[slot]; track.tick == tick {
			if track.rotation != 0 {
				return n, drawn
			}
			x, y = x-float64(track.dx)*lag, y-float64(track.dy)*lag
		}
		if x, y = x*to.scale+to.x, y*to.scale+to.y; x > sight.left && x < sight.right && y > sight.top && y < sight.bottom {
			corners := &room[drawn]
			x0, y0, rg, ba := snap(x+kept.about.left), snap(y+kept.about.top), kept.paint[0], kept.paint[1]
			corners[0].put(x0, y0, kept.texels[0], rg, ba, 0)
			corners[1].put(2*snap(x+kept.about.right)-x0, y0, kept.texels[1], rg, ba, two)
			corners[2].put(x0, 2*snap(y+kept.about.bottom)-y0, kept.texels[2], rg, ba, two<<32)
			drawn++
		}
	}
	return len(order), drawn
}

const (
	// smallReach is how far from its place, in the target's pixels, a sprite that is kept may reach.
	smallReach = 128
	// two is the bits of a float32.
	two = 0x40000000
)

// packedVertex is an ebiten.Vertex that takes fewer stores to fill.
type packedVertex struct {
	x, y                     float32
	texel, rg, ba, across, _ uint64
}

func (v *packedVertex) put(x, y float32, texel, rg, ba, across uint64) {
	v.x, v.y, v.texel, v.rg, v.ba, v.across = x, y, texel, rg, ba, across
}
