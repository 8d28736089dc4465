package render

import (
	"math"
	"unsafe"

	"github.com/flintecs/flint/internal/data/cheap"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
	"github.com/hajimehoshi/ebiten/v2"
)

// look remembers what an entity's image and colour turned out to be. It holds
// while the component has the very same strings, so nothing need announce a change.
type look struct {
	image   string
	texture *texture
	color   view.Color
	paint   paint
}

func (l *look) paintOf(c view.Color) paint {
	if c == "" {
		return white()
	}
	if !cheap.SameString(string(c), string(l.color)) {
		l.color, l.paint = c, paintOf(c.RGBA())
	}
	return l.paint
}

// spriteRun is what [Renderer.fillTriangles] and its caller hand each other.
type spriteRun struct {
	// templates goes by a hash of what each was made from. frame counts the frames drawn.
	templates [256]spriteTemplate
	frame     uint64

	// prepared is the item that prepareSprite has last seen, and sprite stands in for one that is incomplete.
	prepared *item
	sprite   view.Sprite

	// A sprite that is placed, but is no small upright one.
	texture        *texture
	x, y, rotation float64
	about, from    box
	paint          paint

	triangle triangle // the last that was made to be kept
}

// stop says why fillTriangles returned.
type stop uint8

const (
	endOfSprites stop = iota
	needsPreparing
	needsQuad
	needsEffects
	needsFlush
	isKept
)

// drawSprites draws the run of sprites that order starts with, and returns its length.
func (r *Renderer) drawSprites(order []ranked) (n int) {
	b, run := r.batch, &r.sprites
	run.prepared = nil
	for {
		var why stop
		if n < len(order) && r.stills.has(order[n].item) {
			n = r.fillStills(order, n)
		}
		switch n, why = r.fillTriangles(order, n); why {
		case endOfSprites:
			return n
		case needsPreparing:
			r.prepareSprite(r.list.itemOf(order[n]))
		case needsFlush:
			b.flush()
			b.texture = run.texture
		case needsQuad:
			r.addPlaced(run.paint)
			n++
		case needsEffects:
			r.drawWithEffects(r.list.itemOf(order[n]))
			n++
		}
	}
}

// addPlaced adds the quad of the sprite that fillTriangles has placed.
func (r *Renderer) addPlaced(p paint) {
	b, run := r.batch, &r.sprites
	if at := run.about; run.rotation == 0 {
		b.upright(run.texture, box{run.x + at.left, run.y + at.top, run.x + at.right, run.y + at.bottom}, run.from, p)
	} else {
		sin, cos := spatial.SinCos(run.rotation)
		b.turned(run.texture, float64(snap(run.x)), float64(snap(run.y)), sin, cos, at, run.from, p)
	}
}

// drawWithEffects is addPlaced for a sprite with a blend, a flash or a shader.
func (r *Renderer) drawWithEffects(it *item) {
	p, mode, shader := r.sprites.paint, r.blendOf(it.sprite.Blend), r.styleOf(it.entity).shader
	var flash paint
	if it.sprite.Flash != "" && mode != erase {
		flash = paintOf(it.sprite.Flash.RGBA())
	}
	rest, cover := 1-flash.a, flash.faded(float64(p.a)).silhouette()
	if mode == add && shader != nil {
		mode = lighten
	}
	r.startBlend(mode, it.key)
	switch {
	case shader != nil && r.shadeSprite(it.entity, shader), rest == 0:
	case mode > add:
		r.addPlaced(p.faded(float64(rest)))
	default:
		// The picture is darkened and the flash is added, which leaves its opacity as it is.
		r.addPlaced(paint{p.r * rest, p.g * rest, p.b * rest, p.a})
		cover.a = 0
	}
	if flash.a > 0 {
		r.addPlaced(cover)
	}
	r.batch.setBlend(normal)
}

// prepareSprite does for one item all that takes a call.
func (r *Renderer) prepareSprite(it *item) {
	run, s, l := &r.sprites, it.sprite, &r.looks[it.entity.Index()]
	run.prepared = it
	if incomplete(s) {
		run.sprite = s.Complete()
		s = &run.sprite
	}
	if !cheap.SameString(s.Image, l.image) || l.texture.image == nil {
		l.image, l.texture = s.Image, r.texture(s.Image)
	}
	l.paintOf(s.Tint)
	r.makeTemplate(&run.templates[templateSlot(s)], it, s, l.texture)
}

// incomplete reports whether s may be a Go literal that no tick has seen yet.
func incomplete(s *view.Sprite) bool {
	return s.Opacity <= 0 || s.Scale == 0 || s.ScaleX == 0 || s.ScaleY == 0
}

// fillTriangles draws sprites from order[n] on, up to one that it needs help
// with. It calls nothing, since in wasm a call in a loop makes all of it slow.
func (r *Renderer) fillTriangles(order []ranked, n int) (int, stop) {
	b, run, items, tracks, styles := r.batch, &r.sprites, r.list.sprites.items, r.motion.tracks, r.styles.byIndex
	for start := n; n < len(order); n++ {
		slot := int(order[n].item)
		if slot >= len(items) {
			break
		}
		it, kept := &items[slot], &r.stills.all[slot]
		s := it.sprite
		if n > start && kept.era == r.stills.era && it.transform.Rotation == 0 {
			return n, isKept
		}
		if s.Hidden || len(s.Image) == 0 {
			continue
		}
		st := &run.templates[templateSlot(s)]
		if it != run.prepared {
			if incomplete(s) || it.onScreen || st.frame != run.frame || !st.sameFrames(s) || !st.samePart(s) || !st.samePlacing(s) ||
				len(s.Tint) != 0 && !cheap.SameString(string(s.Tint), string(r.looks[slot].color)) {
				return n, needsPreparing
			}
		} else if incomplete(s) {
			if s = &run.sprite; s.Opacity <= 0 {
				continue
			}
		}

		frame := float64(s.Frame) * st.framed
		row := math.Floor(frame / st.columns)
		u, v := st.first.X+(frame-row*st.columns)*st.step.X, st.first.Y+row*st.step.Y
		x, y, rotation := it.transform.X, it.transform.Y, it.transform.Rotation+s.Rotation
		if track := &tracks[slot]; track.tick == r.motion.tick {
			x, y, rotation = x-float64(track.dx)*r.lag, y-float64(track.dy)*r.lag, rotation-float64(track.rotation)*r.lag
		}
		x, y = x*st.to.scale+st.to.x, y*st.to.scale+st.to.y
		scaleX, scaleY, opacity, effects := s.Scale*s.ScaleX, s.Scale*s.ScaleY, s.Opacity, len(s.Blend)|len(s.Flash) != 0
		styled := slot < len(styles) && styles[slot].frame == run.frame
		if styled {
			style := &styles[slot]
			if opacity, effects = min(opacity, 1)*float64(style.opacity), effects || style.shader != nil; opacity == 0 {
				continue
			}
			if style.mirror.X {
				scaleX = -scaleX
			}
			if style.mirror.Y {
				scaleY = -scaleY
			}
			if style.mirror.X != style.mirror.Y {
				rotation -= 2 * s.Rotation
			}
			// The half turn of a mirrored parent's child must leave it on the same pixels as a flip would.
			if turns := rotation / 180; turns == math.Floor(turns) {
				if rotation = 0; int(turns)&1 != 0 {
					scaleX, scaleY = -scaleX, -scaleY
				}
			}
		}
		reach := st.reach.X*math.Abs(scaleX) + st.reach.Y*math.Abs(scaleY)
		if shows := x+reach > r.clip.left && x-reach < r.clip.right && y+reach > r.clip.top && y-reach < r.clip.bottom &&
			frame >= 0 && u >= 0 && v >= 0 && u <= st.last.X && v <= st.last.Y; !shows {
			continue
		}
		left, top, right, bottom := st.about.left*scaleX, st.about.top*scaleY, st.about.right*scaleX, st.about.bottom*scaleY
		p := white()
		if len(s.Tint) != 0 {
			p = r.looks[slot].paint
		}
		if opacity < 1 {
			p = p.faded(opacity)
		}
		if effects || rotation != 0 || b.smooth || math.Abs((right-left)*(bottom-top)) > smallSprite {
			run.texture, run.x, run.y, run.rotation, run.paint = st.texture, x, y, rotation, p
			run.about, run.from = box{left, top, right, bottom}, box{u, v, u + st.size.X, v + st.size.Y}
			return n, needsQuad + stop(cheap.Bit(effects))
		}
		if st.texture != b.texture || b.vertexCount+3 > batchVertices {
			run.texture = st.texture
			return n, needsFlush
		}
		first := b.vertexCount
		corners, indices := (*[3]ebiten.Vertex)(b.vertices[first:]), (*[3]uint32)(b.indices[b.indexCount:])
		indices[0], indices[1], indices[2] = first, first+1, first+2
		b.vertexCount, b.indexCount = first+3, b.indexCount+3
		x0, y0, u0, v0 := snap(x+left), snap(y+top), float32(u), float32(v)
		put(&corners[0], x0, y0, u0, v0, p)
		put(&corners[1], 2*snap(x+right)-x0, y0, float32(u+2*st.size.X), v0, p)
		put(&corners[2], x0, 2*snap(y+bottom)-y0, u0, float32(v+2*st.size.Y), p)
		corners[1].Custom0, corners[2].Custom1 = 2, 2

		if kept.era != lentOut && !styled && !it.onScreen && s == it.sprite && s.Rotation == 0 && s.Drift == (spatial.Vec{}) && reach <= smallReach {
			packed := (*[3]packedVertex)(unsafe.Pointer(corners))
			made, known := &run.triangle, r.stills.triangles
			made.texture, made.about = st.texture, box{left, top, right, bottom}
			made.texels[0], made.texels[1], made.texels[2] = packed[0].texel, packed[1].texel, packed[2].texel
			made.paint[0], made.paint[1] = packed[0].rg, packed[0].ba
			at := &r.stills.recent[made.hash()]
			if i := int(*at); i >= len(known) || !made.sameTexels(&known[i]) || !made.samePaint(&known[i]) || !made.sameSize(&known[i]) {
				if len(known) == cap(known) {
					continue // The next frame has more room.
				}
				*at, r.stills.triangles = uint32(len(known)), known[:len(known)+1]
				r.stills.triangles[*at] = *made
			}
			kept.era, kept.triangle = r.stills.era, *at
		}
	}
	return n, endOfSprites
}
