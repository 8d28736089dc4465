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

// drawSprites draws the run of sprites that order starts with, and returns its
// length. A call is dear in wasm, so the common sprite goes through without one.
func (r *Renderer) drawSprites(order []ranked) int {
	b, items, tracks, clip, lag, tick := r.batch, r.list.items, r.motion.tracks, r.clip, r.lag, r.motion.tick
	var completed view.Sprite
	var t *texture
	var path string
	for n := range order {
		it := &items[order[n].item]
		s := it.sprite
		if s == nil {
			return n
		}
		if s.Opacity <= 0 || s.Scale == 0 || s.ScaleX == 0 || s.ScaleY == 0 {
			completed = s.Complete()
			s = &completed
		}
		if s.Hidden || s.Opacity <= 0 || len(s.Image) == 0 {
			continue
		}
		slot := it.entity.Index()
		if !same(s.Image, path) {
			l := &r.looks[slot]
			if !same(s.Image, l.image) || l.texture.image == nil {
				l.image, l.texture = s.Image, r.texture(s.Image)
			}
			path, t = s.Image, l.texture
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
			frame, columns := float64(s.Frame), math.Floor((sheetWidth+spacing)/(width+spacing))
			row := math.Floor(frame / columns)
			u, v = u+(frame-row*columns)*(width+spacing), v+row*(height+spacing)
			if inSheet := frame >= 0 && v+height <= sheetBottom; !inSheet {
				continue
			}
		}
		// What lies beyond the image is some other image's part of Ebitengine's atlas.
		if u < 0 || v < 0 || u+width > t.width || v+height > t.height {
			continue
		}

		x, y, rotation := it.transform.X, it.transform.Y, it.transform.Rotation+s.Rotation
		if track := &tracks[slot]; track.tick == tick && track.entity == it.entity {
			x, y, rotation = x-float64(track.dx)*lag, y-float64(track.dy)*lag, rotation-float64(track.rotation)*lag
		}
		scaleX, scaleY, to := s.Scale*s.ScaleX, s.Scale*s.ScaleY, &r.world
		if it.onScreen {
			at := r.view.Layout(it.entity).Box(spatial.Vec{X: x, Y: y}, math.Abs(width*scaleX), math.Abs(height*scaleY)).Center()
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
		if shows := x+reach > clip.left && x-reach < clip.right && y+reach > clip.top && y-reach < clip.bottom; !shows {
			continue
		}
		p := white()
		if len(s.Tint) != 0 {
			p = r.looks[slot].paintOf(s.Tint)
		}
		if s.Opacity < 1 {
			p = p.faded(s.Opacity)
		}
		if rotation != 0 {
			sin, cos := spatial.SinCos(rotation)
			b.turned(t, float64(snap(x)), float64(snap(y)), sin, cos, box{left, top, right, bottom}, box{u, v, u + width, v + height}, p)
			continue
		}

		if b.smooth || math.Abs((right-left)*(bottom-top)) > smallSprite {
			b.upright(t, box{x + left, y + top, x + right, y + bottom}, box{u, v, u + width, v + height}, p)
			continue
		}

		if t != b.texture || b.vertexCount+3 > batchVertices {
			b.flush()
			b.texture = t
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
	return len(order)
}
