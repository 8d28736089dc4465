package render

import (
	"math"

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
	if !same(string(c), string(l.color)) {
		l.color, l.paint = c, paintOf(c.RGBA())
	}
	return l.paint
}

// spriteRun is what [Renderer.fillTriangles] and its caller hand each other.
type spriteRun struct {
	path    string
	texture *texture
	// The rest of what one item needs, once prepareSprite has found it.
	prepared *item
	sprite   view.Sprite
	layout   view.Layout

	// A sprite that is placed, but is no small upright one.
	x, y, rotation float64
	about, from    box
	paint          paint
}

// stop says why fillTriangles returned.
type stop uint8

const (
	endOfSprites stop = iota
	needsPreparing
	needsQuad
	needsFlush
)

// drawSprites draws the run of sprites that order starts with, and returns its length.
func (r *Renderer) drawSprites(order []ranked) (n int) {
	b, run := r.batch, &r.sprites
	run.path, run.prepared = "", nil
	for {
		var why stop
		switch n, why = r.fillTriangles(order, n); why {
		case endOfSprites:
			return n
		case needsPreparing:
			r.prepareSprite(&r.list.items[order[n].item])
		case needsFlush:
			b.flush()
			b.texture = run.texture
		case needsQuad:
			if at := run.about; run.rotation == 0 {
				b.upright(run.texture, box{run.x + at.left, run.y + at.top, run.x + at.right, run.y + at.bottom}, run.from, run.paint)
			} else {
				sin, cos := spatial.SinCos(run.rotation)
				b.turned(run.texture, float64(snap(run.x)), float64(snap(run.y)), sin, cos, at, run.from, run.paint)
			}
			n++
		}
	}
}

// prepareSprite does for one item all that takes a call.
func (r *Renderer) prepareSprite(it *item) {
	run, s, l := &r.sprites, it.sprite, &r.looks[it.entity.Index()]
	run.prepared = it
	if incomplete(s) {
		run.sprite = s.Complete()
	}
	if it.onScreen {
		run.layout = r.view.Layout(it.entity)
	}
	if !same(s.Image, l.image) || l.texture.image == nil {
		l.image, l.texture = s.Image, r.texture(s.Image)
	}
	run.path, run.texture = s.Image, l.texture
	l.paintOf(s.Tint)
}

// incomplete reports whether s may be a Go literal that no tick has seen yet.
func incomplete(s *view.Sprite) bool {
	return s.Opacity <= 0 || s.Scale == 0 || s.ScaleX == 0 || s.ScaleY == 0
}

// fillTriangles draws sprites from order[n] on, up to one that it needs help
// with. It calls nothing, since in wasm a call in a loop makes all of it slow.
func (r *Renderer) fillTriangles(order []ranked, n int) (int, stop) {
	b, run, t, items, tracks := r.batch, &r.sprites, r.sprites.texture, r.list.items, r.motion.tracks
	for ; n < len(order); n++ {
		it := &items[order[n].item]
		s := it.sprite
		if s == nil {
			break
		}
		if s.Hidden || len(s.Image) == 0 {
			continue
		}
		slot := it.entity.Index()
		if it != run.prepared {
			if incomplete(s) || it.onScreen || !same(s.Image, run.path) || len(s.Tint) != 0 && !same(string(s.Tint), string(r.looks[slot].color)) {
				return n, needsPreparing
			}
		} else if incomplete(s) {
			if s = &run.sprite; s.Opacity <= 0 {
				continue
			}
		}

		u, v, width, height := 0.0, 0.0, t.width, t.height
		if s.Source.Width > 0 && !t.missing {
			u, v, width, height = s.Source.X, s.Source.Y, s.Source.Width, s.Source.Height
		}
		if s.FrameWidth|s.FrameHeight != 0 && !t.missing {
			spacing, sheetWidth, sheetBottom := float64(s.Spacing), width, v+height
			if s.FrameWidth > 0 {
				width = float64(s.FrameWidth)
			}
			if s.FrameHeight > 0 {
				height = float64(s.FrameHeight)
			}
			frame := float64(s.Frame)
			if along := frame * (width + spacing); along+width <= sheetWidth {
				u += along // The first row needs no division.
			} else {
				columns := math.Floor((sheetWidth + spacing) / (width + spacing))
				row := math.Floor(frame / columns)
				u, v = u+(frame-row*columns)*(width+spacing), v+row*(height+spacing)
			}
			if inSheet := frame >= 0 && v+height <= sheetBottom; !inSheet {
				continue
			}
		}
		// What lies beyond the image is some other image's part of Ebitengine's atlas.
		if u < 0 || v < 0 || u+width > t.width || v+height > t.height {
			continue
		}

		x, y, rotation := it.transform.X, it.transform.Y, it.transform.Rotation+s.Rotation
		if track := &tracks[slot]; track.tick == r.motion.tick && track.entity == it.entity {
			x, y, rotation = x-float64(track.dx)*r.lag, y-float64(track.dy)*r.lag, rotation-float64(track.rotation)*r.lag
		}
		scaleX, scaleY, to := s.Scale*s.ScaleX, s.Scale*s.ScaleY, &r.world
		if it.onScreen {
			at := run.layout.Box(spatial.Vec{X: x, Y: y}, math.Abs(width*scaleX), math.Abs(height*scaleY)).Center()
			x, y, to = at.X, at.Y, &r.screen
		} else if s.Drift.X != 0 || s.Drift.Y != 0 {
			x, y = x+r.camera.X*s.Drift.X, y+r.camera.Y*s.Drift.Y
		}
		x, y, scaleX, scaleY = x*to.scale+to.x, y*to.scale+to.y, scaleX*to.scale, scaleY*to.scale
		if s.FlipX {
			scaleX = -scaleX
		}
		if s.FlipY {
			scaleY = -scaleY
		}
		left, top := (-width/2-s.Origin.X)*scaleX, (-height/2-s.Origin.Y)*scaleY
		right, bottom := left+width*scaleX, top+height*scaleY

		// However it is turned or flipped, no corner is further away than this.
		reach := (math.Abs(left+right) + math.Abs(right-left) + math.Abs(top+bottom) + math.Abs(bottom-top)) / 2
		if shows := x+reach > r.clip.left && x-reach < r.clip.right && y+reach > r.clip.top && y-reach < r.clip.bottom; !shows {
			continue
		}
		p := white()
		if len(s.Tint) != 0 {
			p = r.looks[slot].paint
		}
		if s.Opacity < 1 {
			p = p.faded(s.Opacity)
		}
		if rotation != 0 || b.smooth || math.Abs((right-left)*(bottom-top)) > smallSprite {
			run.x, run.y, run.rotation, run.paint = x, y, rotation, p
			run.about, run.from = box{left, top, right, bottom}, box{u, v, u + width, v + height}
			return n, needsQuad
		}
		if t != b.texture || b.vertexCount+3 > batchVertices {
			return n, needsFlush
		}
		first := b.vertexCount
		corners, indices := (*[3]ebiten.Vertex)(b.vertices[first:]), (*[3]uint32)(b.indices[b.indexCount:])
		indices[0], indices[1], indices[2] = first, first+1, first+2
		b.vertexCount, b.indexCount = first+3, b.indexCount+3
		x0, y0, u0, v0 := snap(x+left), snap(y+top), float32(u), float32(v)
		put(&corners[0], x0, y0, u0, v0, p)
		put(&corners[1], 2*snap(x+right)-x0, y0, float32(u+2*width), v0, p)
		put(&corners[2], x0, 2*snap(y+bottom)-y0, u0, float32(v+2*height), p)
		corners[1].Custom0, corners[2].Custom1 = 2, 2
	}
	return n, endOfSprites
}
