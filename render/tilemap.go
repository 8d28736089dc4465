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
}

type tileLook struct {
	// texture is nil for a look that draws nothing.
	texture *texture
	place   box
	// corners are the source's, in the order of a quad's.
	corners [4][2]float32
	paint   paint
	// from and until are the milliseconds for which this holds.
	from, until int64
}

func boxOf(r image.Rectangle) box {
	return box{float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)}
}

// addTilemap puts a map on the draw list.
func (r *Renderer) addTilemap(it item, age int) { r.list.add(it, age) }

// tilemapKey is an item's place in the drawing order, within its stage.
func (l *drawList) tilemapKey(it *item) uint64 { return layerKey(l.tilemaps.Get(it.entity).Layer) }

func (r *Renderer) artOf(e ecs.Entity, m *view.Tilemap) *tileArt {
	grid, art := r.grids(e), r.tilemaps[e]
	if art == nil || art.grid != grid {
		art = &tileArt{grid: grid, reach: image.Rect(0, 0, m.TileWidth, m.TileHeight)}
		r.tilemaps[e] = art
	}
	for _, look := range grid.Looks[len(art.looks):] {
		art.looks = append(art.looks, tileLook{})
		for _, frame := range look.Frames {
			art.reach = art.reach.Union(frame.Place)
		}
	}
	return art
}

// tileAt works out how a look is drawn at a time.
func (r *Renderer) tileAt(look *tiles.Look, m *view.Tilemap, now int64) tileLook {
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
	case look.Color != nil:
		t.texture, t.place, source = r.builtin().texture, box{0, 0, float64(m.TileWidth), float64(m.TileHeight)}, r.builtin().plain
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

// visibleCells returns the cells, of count, that reach into the part of an axis from low to high.
func visibleCells(low, high, cell float64, reachLow, reachHigh, count int) (first, end int) {
	from, to := math.Floor((low-float64(reachHigh))/cell)+1, math.Ceil((high-float64(reachLow))/cell)
	if overlaps := to > 0 && from < float64(count); !overlaps {
		return 0, 0
	}
	return int(max(0, from)), int(min(float64(count), to))
}

func (r *Renderer) drawTilemap(it *item, given *view.Tilemap) {
	m := given.Complete()
	if m.Hidden || m.Opacity <= 0 {
		return
	}
	art, tint := r.artOf(it.entity, given), paintOf(m.Tint.RGBA()).faded(min(1, m.Opacity))
	grid, width, height := art.grid, float64(m.TileWidth), float64(m.TileHeight)
	x, y, scale := r.layerCorner(it, m.Parallax)
	left, top := float64(m.Left)*width, float64(m.Top)*height
	firstColumn, endColumn := visibleCells((r.clip.left-x)/scale-left, (r.clip.right-x)/scale-left, width, art.reach.Min.X, art.reach.Max.X, grid.Columns)
	firstRow, endRow := visibleCells((r.clip.top-y)/scale-top, (r.clip.bottom-y)/scale-top, height, art.reach.Min.Y, art.reach.Max.Y, grid.Rows)
	leftwards, upwards := strings.HasPrefix(m.Order, "left"), strings.HasSuffix(m.Order, "Up")
	now := r.clock * 1000 / ecs.TicksPerSecond
	if it.key>>depthShift > 0 {
		now = int64(r.w.Now()) * 1000 / ecs.TicksPerSecond
	}

	for j := firstRow; j < endRow; j++ {
		row := j
		if upwards {
			row = firstRow + endRow - 1 - j
		}
		cells, cellY := grid.Cells[row*grid.Columns:][:grid.Columns], top+float64(row)*height
		for i := firstColumn; i < endColumn; i++ {
			column := i
			if leftwards {
				column = firstColumn + endColumn - 1 - i
			}
			index := cells[column]
			if index == 0 {
				continue
			}
			t := &art.looks[index]
			if now < t.from || now >= t.until || t.texture != nil && t.texture.image == nil {
				*t = r.tileAt(&grid.Looks[index], given, now)
			}
			if t.texture == nil {
				continue
			}
			// An edge is a whole number before it is scaled, so two neighbours get the same one.
			cellX, p, q := left+float64(column)*width, t.paint.times(tint), r.batch.next(t.texture)
			x0, x1 := snap(x+(cellX+t.place.left)*scale), snap(x+(cellX+t.place.right)*scale)
			y0, y1 := snap(y+(cellY+t.place.top)*scale), snap(y+(cellY+t.place.bottom)*scale)
			put(&q[0], x0, y0, t.corners[0][0], t.corners[0][1], p)
			put(&q[1], x1, y0, t.corners[1][0], t.corners[1][1], p)
			put(&q[2], x0, y1, t.corners[2][0], t.corners[2][1], p)
			put(&q[3], x1, y1, t.corners[3][0], t.corners[3][1], p)
		}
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
