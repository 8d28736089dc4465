package aseprite

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/internal/tool/importer/sheets"
)

// maxNesting bounds the canvases that blended groups need at once.
const maxNesting = 32

func (d *document) readLayer(c *cursor) error {
	const visible, background, reference = 1, 8, 64
	flags := c.u16()
	l := &layer{number: len(d.layers), kind: c.u16(), level: c.u16(), background: flags&background != 0, parent: &d.root}
	c.take(4)
	l.mode, l.opacity = c.u16(), c.u8()
	c.take(3)
	if l.name = suggest.Quote(c.text()); l.kind == tilemapLayer {
		l.tileset = c.u32()
	}
	if d.flags&layersHaveOpacity == 0 {
		l.opacity = 255
	}
	if l.background || l.kind == groupLayer && d.flags&groupsAreBlended == 0 {
		l.mode, l.opacity = normal, 255
	}
	if len(d.layers) > 0 {
		l.parent = d.layers[len(d.layers)-1]
	}
	for l.parent.level >= l.level {
		l.parent = l.parent.parent
	}
	switch {
	case l.kind > tilemapLayer:
		return fmt.Errorf("the layer %s is of the unknown type %d", l.name, l.kind)
	case l.mode > divide:
		return fmt.Errorf("the layer %s has the unknown blend mode %d", l.name, l.mode)
	case l.parent.kind != groupLayer || l.parent.level != l.level-1:
		return fmt.Errorf("the layer %s is nested in no group", l.name)
	case l.level > maxNesting:
		return fmt.Errorf("the layer %s is in more than %d groups", l.name, maxNesting)
	}
	l.shown = l.parent.shown && flags&visible != 0 && flags&reference == 0
	d.layers = append(d.layers, l)
	return nil
}

func (d *document) readCel(c *cursor) error {
	const raw, linked, compressed, tilemap = 0, 1, 2, 3
	number := c.u16()
	made := &cel{at: image.Pt(c.i16(), c.i16()), opacity: c.u8()}
	kind := c.u16()
	made.zIndex = c.i16()
	c.take(5)
	if number >= len(d.layers) || d.layers[number].kind == groupLayer {
		return fmt.Errorf("a cel is on layer %d, which the file lacks", number)
	}
	switch kind {
	case linked:
		to := c.u16()
		if to >= len(d.frames) || d.frames[to].cels[number] == nil {
			return fmt.Errorf("a cel is linked to frame %d, which has none on its layer", to)
		}
		original := d.frames[to].cels[number]
		made.size, made.data, made.compressed, made.tiles = original.size, original.data, original.compressed, original.tiles
	case raw, compressed, tilemap:
		made.size, made.compressed = image.Pt(c.u16(), c.u16()), kind != raw
		if kind == tilemap {
			bits := c.u16()
			made.tiles = &tileMasks{bits / 8, c.u32(), c.u32(), c.u32(), c.u32()}
			if c.take(10); bits != 8 && bits != 16 && bits != 32 {
				return fmt.Errorf("a tilemap has %d bits a tile", bits)
			}
		}
		if made.data = c.rest; kind == raw {
			made.data = c.take(made.size.X * made.size.Y * d.depth)
		}
	default:
		return fmt.Errorf("a cel is of the unknown type %d", kind)
	}
	if (made.tiles != nil) != (d.layers[number].kind == tilemapLayer) {
		return errors.New("a cel is not of its layer's type")
	}
	d.frames[len(d.frames)-1].cels[number] = made
	return nil
}

func (d *document) readTags(c *cursor) error {
	count := c.u16()
	for c.take(8); count > 0 && !c.short; count-- {
		tag := sheets.Tag{From: c.u16(), To: c.u16()}
		direction := c.u8()
		tag.Reverse, tag.PingPong, tag.Repeat = direction&1 != 0, direction&2 != 0, c.u16()
		c.take(10)
		if tag.Name = c.text(); direction > 3 {
			return fmt.Errorf("the tag %s has the unknown direction %d", suggest.Quote(tag.Name), direction)
		}
		d.tags = append(d.tags, tag)
	}
	return nil
}

func (d *document) readSlice(c *cursor) {
	const nineSlice, pivoted = 1, 2
	count, flags := c.u32(), c.u32()
	c.take(4)
	slice := sheets.Slice{Name: c.text()}
	for ; count > 0 && !c.short; count-- {
		key := sheets.Key{Frame: c.u32(), Bounds: c.rectangle()}
		if flags&nineSlice != 0 {
			key.Center = c.rectangle()
		}
		if flags&pivoted != 0 {
			key.Pivot = new(image.Pt(c.i32(), c.i32()))
		}
		slice.Keys = append(slice.Keys, key)
	}
	d.slices = append(d.slices, slice)
}

func (d *document) readTileset(c *cursor) {
	const external, embedded, zeroIsEmpty = 1, 2, 4
	id, flags := c.u32(), c.u32()
	set := &tileset{count: c.u32(), size: image.Pt(c.u16(), c.u16()), zeroIsEmpty: flags&zeroIsEmpty != 0}
	c.take(16)
	if c.text(); flags&external != 0 {
		c.take(8)
	}
	if flags&embedded != 0 {
		set.data = c.take(c.u32())
	}
	d.tilesets[id] = set
}

func (d *document) readPalette(c *cursor) {
	const named = 1
	d.palette, d.newPalette = new(*d.palette), true // earlier frames keep theirs
	c.take(4)
	first, last := c.u32(), c.u32()
	c.take(8)
	for i := first; i <= last && !c.short; i++ {
		flags := c.u16()
		if color := (pixel{c.u8(), c.u8(), c.u8(), c.u8()}); i < len(d.palette) {
			d.palette[i] = color
		}
		if flags&named != 0 {
			c.text()
		}
	}
}

func (d *document) readOldPalette(c *cursor, bits int) {
	if d.newPalette {
		return
	}
	d.palette = new(*d.palette)
	channel := func() int {
		n := c.u8() & (1<<bits - 1)
		return n<<(8-bits) | n>>(2*bits-8)
	}
	for packets, i := c.u16(), 0; packets > 0 && !c.short; packets-- {
		i += c.u8()
		for range cmp.Or(c.u8(), 256) {
			if color := (pixel{channel(), channel(), channel(), 255}); i < len(d.palette) {
				d.palette[i] = color
			}
			i++
		}
	}
}
