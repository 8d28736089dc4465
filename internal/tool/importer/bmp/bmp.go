// Package bmp reads Windows bitmaps. Unlike golang.org/x/image/bmp, it takes all the kinds that Tiled does:
// run-length ones, those of 16 bits or with channel masks, and those with an OS/2 header.
package bmp

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/bits"
)

// The ways in which pixels are stored.
const (
	plain, runs8, runs4, masked, maskedWithAlpha = 0, 1, 2, 3, 6
)

const fileHeader, coreHeader, infoHeader = 14, 12, 40

var errCutShort = errors.New("the BMP file is cut short")

type header struct {
	size               image.Point
	topDown            bool
	depth, compression int
	// masks are for red, green, blue and alpha.
	masks   [4]uint32
	palette [256]color.NRGBA
	pixels  []byte
}

// Is reports whether a file starts as a bitmap does.
func Is(data []byte) bool { return len(data) >= 2 && string(data[:2]) == "BM" }

// Measure reads the size in a file's header.
func Measure(data []byte) (image.Point, error) {
	h, err := readHeader(data)
	return h.size, err
}

func readHeader(data []byte) (h header, err error) {
	short := func(at int) int { return int(binary.LittleEndian.Uint16(data[at:])) }
	long := func(at int) int { return int(int32(binary.LittleEndian.Uint32(data[at:]))) }
	if len(data) < fileHeader+coreHeader || long(fileHeader) < coreHeader || long(fileHeader) > len(data)-fileHeader {
		return h, errCutShort
	}
	length, start, entry, colors := long(fileHeader), long(10), 4, 0
	switch {
	case length == coreHeader:
		h.size, h.depth, entry = image.Pt(short(18), short(20)), short(24), 3
	case length >= infoHeader:
		h.size, h.depth, h.compression, colors = image.Pt(long(18), long(22)), short(28), long(30), long(46)
	default:
		return h, fmt.Errorf("no BMP file has a header of %d bytes", length)
	}
	if h.topDown = h.size.Y < 0; h.topDown {
		h.size.Y = -h.size.Y
	}
	if start < fileHeader+length || start > len(data) {
		return h, errCutShort
	}
	h.pixels = data[start:]
	for i, table := 0, data[fileHeader+length:start]; i < len(h.palette); i++ {
		if h.palette[i].A = 255; (colors == 0 || i < colors) && len(table) >= entry {
			h.palette[i], table = color.NRGBA{table[2], table[1], table[0], 255}, table[entry:]
		}
	}
	return h, h.readMasks(data[:start], length)
}

// readMasks also refuses what is no kind of bitmap. length is that of the header.
func (h *header) readMasks(data []byte, length int) error {
	const first = fileHeader + infoHeader
	var given [4]uint32
	for i := 0; i < len(given) && first+4*i+4 <= len(data); i++ {
		given[i] = binary.LittleEndian.Uint32(data[first+4*i:])
	}
	if length < infoHeader+16 && h.compression != maskedWithAlpha {
		given[3] = 0
	}
	switch c, depth := h.compression, h.depth; {
	case c == plain && (depth == 1 || depth == 2 || depth == 4 || depth == 8), c == runs8 && depth == 8, c == runs4 && depth == 4:
	case c == plain && depth == 16:
		h.masks = [4]uint32{0x7c00, 0x3e0, 0x1f}
	case c == plain && (depth == 24 || depth == 32):
		if h.masks = [4]uint32{0xff0000, 0xff00, 0xff}; depth == 32 && given[3] == 0xff000000 {
			h.masks[3] = given[3]
		}
	case (c == masked || c == maskedWithAlpha) && (depth == 16 || depth == 32):
		h.masks = given
	default:
		return fmt.Errorf("a BMP file of %d bits with compression %d cannot be read; save it as a PNG file", depth, c)
	}
	return nil
}

// Decode returns the pixels of a file whose size the caller has accepted.
func Decode(data []byte) (*image.NRGBA, error) {
	h, err := readHeader(data)
	if err != nil {
		return nil, err
	}
	picture := image.NewNRGBA(image.Rectangle{Max: h.size})
	set := func(x, row int, c color.NRGBA) {
		if !h.topDown {
			row = h.size.Y - 1 - row
		}
		picture.SetNRGBA(x, row, c) // which ignores what is outside
	}
	if h.compression == runs8 || h.compression == runs4 {
		return picture, h.readRuns(set)
	}
	stride := (h.size.X*h.depth + 31) / 32 * 4
	if len(h.pixels) < stride*(h.size.Y-1)+(h.size.X*h.depth+7)/8 {
		return nil, errCutShort
	}
	for row := range h.size.Y {
		for x := range h.size.X {
			set(x, row, h.pixel(h.pixels[row*stride:], x))
		}
	}
	return picture, nil
}

// pixel returns one of those that are packed in a row.
func (h *header) pixel(row []byte, x int) color.NRGBA {
	if h.depth <= 8 {
		return h.palette[row[x*h.depth/8]<<(x*h.depth%8)>>(8-h.depth)]
	}
	var value uint32
	for i, b := range row[x*h.depth/8:][:h.depth/8] {
		value |= uint32(b) << (8 * i)
	}
	parts := [4]uint8{3: 255}
	for i, mask := range h.masks {
		if shift := bits.TrailingZeros32(mask); mask != 0 {
			most := uint64(mask >> shift)
			parts[i] = uint8((uint64(value&mask>>shift)*255 + most/2) / most)
		}
	}
	return color.NRGBA{parts[0], parts[1], parts[2], parts[3]}
}
