package render

import (
	"image"
	"math"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/tiles"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
	"github.com/hajimehoshi/ebiten/v2"
)

// tileArt is a grid's looks, ready to draw.
type tileArt struct {
	grid  *tiles.Grid
	looks []tileLook
	// reach is all that a tile may cover, from the corner of its cell.
	reach image.Rectangle

	// In this frame: the lattice's steps that are in sight, where it lies on the target, and its tint.
	seen image.Rectangle
	mapping
	tint paint
}

type tileLook struct {
	// texture is nil for a look that draws nothing.
	texture *texture
	place   box
	// slanted has the quads of a look that is no upright box, in place of place.
	slanted [][4]spatial.Vec
	// corners are the source's, in the order of a quad's.
	corners [4][2]float32
	paint   paint
	// from and until are the milliseconds for which this holds.
	from, until int64
}

func boxOf(r image.Rectangle) box {
	return box{float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)}
}

func (r *Renderer) artOf(e ecs.Entity, m *view.Tilemap) *tileArt {
	grid, art := r.grids(e), r.tilemaps[e]
	if art == nil || art.grid != grid {
		art = &tileArt{grid: grid, reach: image.Rect(0, 0, m.TileWidth, m.TileHeight)}
		r.tilemaps[e] = art
	}
	for _, look := range grid.Looks[len(art.looks):] {
		art.looks = append(art.looks, tileLook{})
		for _, frame := range look.Frames {
			if look.Turn != 0 {
				frame.Place = frame.Place.Inset(-(max(frame.Place.Dx(), frame.Place.Dy()) + 1) / 2)
			}
			art.reach = art.reach.Union(frame.Place)
		}
	}
	return art
}

// tileAt works out how a look is drawn at a time.
func (r *Renderer) tileAt(look *tiles.Look, lattice *tiles.Lattice, now int64) tileLook {
	t := tileLook{paint: optionalPaint(look.Color), until: math.MaxInt64}
	var source box
	switch {
	case len(look.Frames) > 0:
		frame := &look.Frames[0]
		if look.Period > 0 {
			start := now - now%look.Period
			t.from = start
			for i := 1; start+frame.Until <= now; i++ {
				t.from, frame = start+frame.Until, &look.Frames[i]
			}
			t.until = start + frame.Until
		}
		t.texture, t.place, source = r.texture(frame.Image), boxOf(frame.Place), boxOf(frame.Source)
		if look.Turn != 0 {
			t.slanted = turnedQuad(t.place, look.Turn)
		}
	case look.Color != nil:
		t.texture, t.place, source = r.builtin().texture, box{0, 0, lattice.Width, lattice.Height}, r.builtin().plain
		if lattice.Kind != tiles.Orthogonal {
			t.slanted = fanOf(lattice.Outline())
		}
	}
	for i := range t.corners {
		right, bottom := (i&1 != 0) != look.FlipX, (i&2 != 0) != look.FlipY
		if look.FlipDiagonal {
			right, bottom = bottom, right
		}
		t.corners[i] = [2]float32{float32(source.left), float32(source.top)}
		if right {
			t.corners[i][0] = float32(source.right)
		}
		if bottom {
			t.corners[i][1] = float32(source.bottom)
		}
	}
	return t
}

func turnedQuad(b box, degrees float64) [][4]spatial.Vec {
	middle := spatial.Vec{X: (b.left + b.right) / 2, Y: (b.top + b.bottom) / 2}
	corners := [4]spatial.Vec{{X: b.left, Y: b.top}, {X: b.right, Y: b.top}, {X: b.left, Y: b.bottom}, {X: b.right, Y: b.bottom}}
	for i, corner := range corners {
		corners[i] = corner.Sub(middle).Rotate(degrees).Add(middle)
	}
	return [][4]spatial.Vec{corners}
}

// fanOf cuts a convex outline with an even number of corners into quads.
func fanOf(outline [][2]float64) (quads [][4]spatial.Vec) {
	at := func(i int) spatial.Vec { return spatial.Vec{X: outline[i][0], Y: outline[i][1]} }
	for i := 3; i < len(outline); i += 2 {
		quads = append(quads, [4]spatial.Vec{at(0), at(i - 2), at(i), at(i - 1)})
	}
	return quads
}

// layerCorner returns the target's pixel at which a layer's Transform lies, and the scale there.
func (r *Renderer) layerCorner(it *item, parallax spatial.Vec) (x, y, scale float64) {
	place := r.place(it)
	if !it.onScreen {
		place.at.X += r.camera.X * (1 - parallax.X)
		place.at.Y += r.camera.Y * (1 - parallax.Y)
	}
	x, y = place.point()
	return math.Floor(x + 0.5), math.Floor(y + 0.5), place.scale
}

// visibleSteps returns the steps, from first up to end, whose cells reach into the part of an axis from low to high.
func visibleSteps(low, high, step float64, reachLow, reachHigh, first, end int) (int, int) {
	from, to := math.Floor((low-float64(reachHigh))/step)+1, math.Ceil((high-float64(reachLow))/step)
	if overlaps := to > float64(first) && from < float64(end); !overlaps {
		return 0, 0
	}
	return int(max(float64(first), from)), int(min(float64(end), to))
}

// aimAt works out what this frame shows of a map.
func (r *Renderer) aimAt(it *item, given *view.Tilemap) *tileArt {
	m, art := given.Complete(), r.artOf(it.entity, given)
	if art.seen = (image.Rectangle{}); m.Hidden || m.Opacity <= 0 {
		return art
	}
	x, y, scale := r.layerCorner(it, m.Parallax)
	art.mapping, art.tint = mapping{scale, x, y}, paintOf(m.Tint.RGBA()).faded(min(1, m.Opacity))
	lattice, seen := &art.grid.Lattice, &art.seen
	span := lattice.Span(art.grid.Area())
	seen.Min.X, seen.Max.X = visibleSteps((r.clip.left-x)/scale, (r.clip.right-x)/scale, lattice.StepX, art.reach.Min.X, art.reach.Max.X, span.Min.X, span.Max.X)
	seen.Min.Y, seen.Max.Y = visibleSteps((r.clip.top-y)/scale, (r.clip.bottom-y)/scale, lattice.StepY, art.reach.Min.Y, art.reach.Max.Y, span.Min.Y, span.Max.Y)
	return art
}

// drawTilemap draws a whole map or, of one that has ySort, the line that the item stands for.
func (r *Renderer) drawTilemap(it *item, m *view.Tilemap) {
	now := r.clock * 1000 / ecs.TicksPerSecond
	if it.key>>depthShift > 0 {
		now = int64(r.w.Now()) * 1000 / ecs.TicksPerSecond
	}
	leftwards, upwards := strings.HasPrefix(m.Order, "left"), strings.HasSuffix(m.Order, "Up")
	if art := r.tilemaps[it.entity]; it.index > 0 {
		r.drawTileLine(art, art.seen.Min.Y+int(it.index)-1, leftwards, now)
	}
	if m.YSort {
		return
	}
	art := r.aimAt(it, m)
	for i := range art.seen.Dy() {
		line := art.seen.Min.Y + i
		if upwards {
			line = art.seen.Max.Y - 1 - i
		}
		r.drawTileLine(art, line, leftwards, now)
	}
}

func (r *Renderer) drawTileLine(art *tileArt, line int, leftwards bool, now int64) {
	grid, x, y, scale := art.grid, art.x, art.y, art.scale
	run, cellY := grid.Run(line, art.seen.Min.X, art.seen.Max.X), float64(line)*grid.Lattice.StepY
	for n := range run.Count {
		if leftwards {
			n = run.Count - 1 - n
		}
		index := grid.Cells[run.First+n*run.Stride]
		if index == 0 {
			continue
		}
		t := &art.looks[index]
		if now < t.from || now >= t.until || t.texture != nil && t.texture.image == nil {
			*t = r.tileAt(&grid.Looks[index], &grid.Lattice, now)
		}
		if t.texture == nil {
			continue
		}
		cellX, p := run.X+float64(n)*run.Pitch, t.paint.times(art.tint)
		if t.slanted != nil {
			for _, corners := range t.slanted {
				q := r.batch.next(t.texture)
				for i, at := range corners {
					put(&q[i], float32(x+(cellX+at.X)*scale), float32(y+(cellY+at.Y)*scale), t.corners[i][0], t.corners[i][1], p)
				}
			}
			continue
		}
		// An edge is exact before it is scaled, so two neighbours get the same one.
		q := r.batch.next(t.texture)
		x0, x1 := snap(x+(cellX+t.place.left)*scale), snap(x+(cellX+t.place.right)*scale)
		y0, y1 := snap(y+(cellY+t.place.top)*scale), snap(y+(cellY+t.place.bottom)*scale)
		put(&q[0], x0, y0, t.corners[0][0], t.corners[0][1], p)
		put(&q[1], x1, y0, t.corners[1][0], t.corners[1][1], p)
		put(&q[2], x0, y1, t.corners[2][0], t.corners[2][1], p)
		put(&q[3], x1, y1, t.corners[3][0], t.corners[3][1], p)
	}
}

func (r *Renderer) drawBackdrop(it *item, given *view.Backdrop) {
	d := given.Complete()
	if d.Hidden || d.Opacity <= 0 || d.Image == "" {
		return
	}
	t, p := r.texture(d.Image), paintOf(d.Tint.RGBA()).faded(min(1, d.Opacity))
	x, y, scale := r.layerCorner(it, d.Parallax)
	to, from := box{x, y, x + t.width*scale, y + t.height*scale}, box{0, 0, t.width, t.height}
	repeat := func(start, low, high, length float64) (first, last float64) {
		first = (low - start) / scale
		first -= math.Floor(first/length) * length
		return first, first + (high-low)/scale
	}
	if d.RepeatX {
		to.left, to.right = r.clip.left, r.clip.right
		from.left, from.right = repeat(x, to.left, to.right, t.width)
	}
	if d.RepeatY {
		to.top, to.bottom = r.clip.top, r.clip.bottom
		from.top, from.bottom = repeat(y, to.top, to.bottom, t.height)
	}
	if !r.shows(to) {
		return
	}
	if !d.RepeatX && !d.RepeatY {
		r.batch.upright(t, to, from, p)
		return
	}
	r.batch.flush()
	r.batch.repeats = true
	r.batch.upright(t, to, from, p)
	r.batch.flush()
	r.batch.repeats = false
}

// drawRepeating leaves it to the GPU to wrap the source, so a small pattern is still one quad.
func (b *batch) drawRepeating(vertices []ebiten.Vertex) {
	options := ebiten.DrawTrianglesOptions{Address: ebiten.AddressRepeat, ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, DisableMipmaps: true}
	if b.smooth {
		options.Filter = ebiten.FilterLinear
	}
	b.target.DrawTriangles32(vertices, b.indices[:6], b.texture.image, &options)
}
