package aseprite

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
)

// shownLayers lists the visible layers that have a cel in a frame, from the bottom up. A cel's z-index moves it by
// so many layers.
func (d *document) shownLayers(frame int) (layers []*layer) {
	cels := d.frames[frame].cels
	for number := range cels {
		if d.layers[number].shown {
			layers = append(layers, d.layers[number])
		}
	}
	slices.SortFunc(layers, func(a, b *layer) int {
		za, zb := cels[a.number].zIndex, cels[b.number].zIndex
		return cmp.Or(a.number+za-b.number-zb, za-zb)
	})
	return layers
}

func (d *document) flatten(frame int) (*image.NRGBA, error) {
	return d.drawGroup(frame, &d.root, d.shownLayers(frame))
}

// drawGroup draws the layers that are within a group on a new canvas.
func (d *document) drawGroup(frame int, group *layer, layers []*layer) (*image.NRGBA, error) {
	canvas := image.NewNRGBA(image.Rectangle{Max: d.size})
	inner := map[*layer][]*layer{}
	if d.flags&groupsAreBlended != 0 {
		for _, l := range layers {
			if child := l.below(group); child != l {
				inner[child] = append(inner[child], l)
			}
		}
	}
	for _, l := range layers {
		switch child := l.below(group); {
		case inner[child] == nil:
			if err := d.drawCel(canvas, &d.frames[frame], l); err != nil {
				return nil, fmt.Errorf("frame %d, layer %s: %w", frame, l.name, err)
			}
		case inner[child][0] == l:
			drawn, err := d.drawGroup(frame, child, inner[child])
			if err != nil {
				return nil, err
			}
			paint(canvas, canvas.Rect, child.mode, child.opacity, func(x, y int) pixel { return pixelOf(drawn.Pix[drawn.PixOffset(x, y):]) })
		}
	}
	return canvas, nil
}

// below returns the child of a group that is, or holds, l.
func (l *layer) below(group *layer) *layer {
	for l.parent != group {
		l = l.parent
	}
	return l
}

// paint blends an area onto the canvas. source is given points from the area's corner.
func paint(canvas *image.NRGBA, area image.Rectangle, mode, opacity int, source func(x, y int) pixel) {
	shown := area.Intersect(canvas.Rect)
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		for x := shown.Min.X; x < shown.Max.X; x++ {
			if p := source(x-area.Min.X, y-area.Min.Y); p[3] != 0 {
				to := canvas.Pix[canvas.PixOffset(x, y):]
				for i, channel := range blend(mode, pixelOf(to), p, opacity) {
					to[i] = byte(channel)
				}
			}
		}
	}
}

func pixelOf(rgba []byte) pixel { return pixel{int(rgba[0]), int(rgba[1]), int(rgba[2]), int(rgba[3])} }

// colorAt returns the i-th of some pixels in the file's colour depth.
func (d *document) colorAt(data []byte, i int, f *frame, l *layer) pixel {
	switch p := data[i*d.depth:]; {
	case d.depth == 4:
		return pixelOf(p)
	case d.depth == 2:
		return pixel{int(p[0]), int(p[0]), int(p[0]), int(p[1])}
	case p[0] == d.transparent && !l.background:
		return pixel{}
	default:
		return f.palette[p[0]]
	}
}

func (d *document) drawCel(canvas *image.NRGBA, f *frame, l *layer) (err error) {
	c, unit := f.cels[l.number], d.depth
	if c.tiles != nil {
		unit = c.tiles.bytes
	}
	data := c.data
	if c.size.X*c.size.Y == 0 {
		return nil
	} else if c.compressed {
		if data, err = inflate(data, c.size.X*c.size.Y*unit); err != nil {
			return fmt.Errorf("the cel is damaged: %w", err)
		}
	}
	mode, opacity := l.mode, scale(c.opacity, l.opacity)
	if d.depth == 2 && mode >= hue && mode <= luminosity {
		mode = normal // as Aseprite does, since grey has no hue
	}
	if c.tiles == nil {
		paint(canvas, image.Rectangle{Max: c.size}.Add(c.at), mode, opacity, func(x, y int) pixel { return d.colorAt(data, y*c.size.X+x, f, l) })
		return nil
	}
	set, err := d.openTileset(l.tileset)
	if err != nil {
		return err
	}
	area := image.Rect(0, 0, c.size.X*set.size.X, c.size.Y*set.size.Y).Add(c.at)
	paint(canvas, area, mode, opacity, func(x, y int) pixel {
		cell := cursor{rest: data[(y/set.size.Y*c.size.X+x/set.size.X)*unit:]}
		if i := set.locate(cell.unsigned(unit), c.tiles, x%set.size.X, y%set.size.Y); i >= 0 {
			return d.colorAt(set.inflated, i, f, l)
		}
		return pixel{}
	})
	return nil
}

func (d *document) openTileset(id int) (set *tileset, err error) {
	switch set = d.tilesets[id]; {
	case set == nil:
		return nil, errors.New("the file is damaged: it lacks the layer's tileset")
	case set.data == nil:
		return nil, errors.New("its tileset is in another file; only one that is saved in this file can be read")
	case set.inflated == nil:
		if set.inflated, err = inflate(set.data, set.count*set.size.X*set.size.Y*d.depth); err != nil {
			return nil, fmt.Errorf("the tileset is damaged: %w", err)
		}
	}
	return set, nil
}

// locate returns the number of the tileset's pixel that a cell shows at a point, or -1 for none.
func (set *tileset) locate(cell int, masks *tileMasks, x, y int) int {
	id := cell & masks.id
	if cell&masks.flipX != 0 {
		x = set.size.X - 1 - x
	}
	if cell&masks.flipY != 0 {
		y = set.size.Y - 1 - y
	}
	if cell&masks.diagonal != 0 {
		x, y = y, x
	}
	if id >= set.count || id == 0 && set.zeroIsEmpty || x >= set.size.X || y >= set.size.Y {
		return -1
	}
	return (id*set.size.Y+y)*set.size.X + x
}
