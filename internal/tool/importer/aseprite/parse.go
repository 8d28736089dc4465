package aseprite

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/flintecs/flint/internal/tool/importer/sheets"
)

const (
	fileMagic, frameMagic = 0xA5E0, 0xF1FA
	headerSize            = 128
	// defaultMilliseconds is for a file that gives no duration at all.
	defaultMilliseconds = 100
)

var errCutShort = errors.New("it is cut short")

func parse(data []byte) (*document, error) {
	file := &cursor{rest: data}
	header := &cursor{rest: file.take(min(headerSize, len(data)))}
	if header.u32(); header.u16() != fileMagic {
		return nil, errors.New("not an Aseprite file")
	}
	count := header.u16()
	d := &document{size: image.Pt(header.u16(), header.u16()), tilesets: map[int]*tileset{}, palette: &palette{}, root: layer{kind: groupLayer, level: -1, shown: true}}
	bits := header.u16()
	d.depth, d.flags = bits/8, header.u32()
	speed := cmp.Or(header.u16(), defaultMilliseconds)
	header.take(8)
	d.transparent = byte(header.u8())
	header.take(5)
	if width, height := header.u8(), header.u8(); width != height && width*height != 0 {
		d.warnings = append(d.warnings, fmt.Sprintf("its pixels are %d:%d, and are drawn square; make up for it with the Sprite's scaleX or scaleY", width, height))
	}
	switch err := sheets.CheckSize(d.size); {
	case len(data) < headerSize:
		return nil, fmt.Errorf("the file is damaged: %w", errCutShort)
	case bits != 8 && bits != 16 && bits != 32:
		return nil, fmt.Errorf("the file is damaged: it has %d bits a pixel, not 8, 16 or 32", bits)
	case count == 0:
		return nil, errors.New("the file is damaged: it has no frames")
	case err != nil:
		return nil, err
	case count*d.size.X*d.size.Y > sheets.MaxPixels:
		return nil, sheets.ErrTooLarge
	}
	for i := range count {
		if err := d.readFrame(file, speed); err != nil {
			return nil, fmt.Errorf("the file is damaged, or of a newer Aseprite: frame %d: %w", i, err)
		}
	}
	return d, nil
}

func (d *document) readFrame(file *cursor, speed int) error {
	c := &cursor{rest: file.take(file.u32() - 4)}
	if file.short {
		return errCutShort
	} else if c.u16() != frameMagic {
		return errors.New("it does not start as a frame does")
	}
	oldCount := c.u16()
	d.frames = append(d.frames, frame{milliseconds: cmp.Or(c.u16(), speed), cels: map[int]*cel{}})
	c.take(2)
	for range cmp.Or(c.u32(), oldCount) {
		chunk := &cursor{rest: c.take(c.u32() - 4)}
		if err := d.readChunk(chunk); c.short || chunk.short {
			return errCutShort
		} else if err != nil {
			return err
		}
	}
	if c.short {
		return errCutShort
	}
	d.frames[len(d.frames)-1].palette = d.palette
	return nil
}

// readChunk skips the kinds that do not bear on the picture, such as user data.
func (d *document) readChunk(c *cursor) error {
	switch c.u16() {
	case 0x0004:
		d.readOldPalette(c, 8)
	case 0x0011:
		d.readOldPalette(c, 6)
	case 0x2004:
		return d.readLayer(c)
	case 0x2005:
		return d.readCel(c)
	case 0x2018:
		return d.readTags(c)
	case 0x2019:
		d.readPalette(c)
	case 0x2022:
		d.readSlice(c)
	case 0x2023:
		d.readTileset(c)
	}
	return nil
}
