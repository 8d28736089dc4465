package testart

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"slices"
)

// Aseprite describes an Aseprite file. Bits is 32 if it is left out.
type Aseprite struct {
	Width, Height, Bits int
	// Flags is added to 1, which says that layers have an opacity.
	Flags  int
	Frames []Frame
}

// Frame is a frame of an Aseprite file.
type Frame struct {
	Milliseconds int
	Chunks       [][]byte
}

// pack writes an int as 16 bits, a string with its length, and anything else as it is in memory.
func pack(values ...any) (data []byte) {
	for _, value := range values {
		switch v := value.(type) {
		case int:
			value = uint16(v)
		case string:
			value = append(pack(len(v)), v...)
		}
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, value); err != nil {
			panic(err)
		}
	}
	return data
}

func sized(data []byte) []byte { return pack(uint32(4+len(data)), data) }

// Chunk makes a chunk of a type. An int takes 16 bits.
func Chunk(kind int, values ...any) []byte { return sized(pack(kind, pack(values...))) }

// Bytes returns the file.
func (a Aseprite) Bytes() []byte {
	if a.Bits == 0 {
		a.Bits = 32
	}
	file := pack(0xA5E0, len(a.Frames), a.Width, a.Height, a.Bits, uint32(1|a.Flags), [110]byte{})
	for _, f := range a.Frames {
		file = append(file, sized(pack(0xF1FA, len(f.Chunks), f.Milliseconds, [6]byte{}, slices.Concat(f.Chunks...)))...)
	}
	return sized(file)
}

// Deflate compresses as Aseprite does.
func Deflate(data []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write(data) // to memory
	_ = w.Close()
	return out.Bytes()
}

// RGBA returns the pixels of rows of the letters that Color knows.
func RGBA(rows ...string) (pixels []byte) {
	for _, row := range rows {
		for _, letter := range []byte(row) {
			pixels = append(pixels, pack(Color(letter))...)
		}
	}
	return pixels
}

// Layer makes a layer. Flag 1 is visible; kind 1 is a group, and 2 a tilemap of tileset 0.
func Layer(flags, kind, level, mode int, opacity byte) []byte {
	return Chunk(0x2004, flags, kind, level, 0, 0, mode, opacity, [3]byte{}, "layer", uint32(0))
}

// CelOf makes an opaque cel of a type, with a z-index.
func CelOf(layer, x, y, kind, z int, rest ...any) []byte {
	return Chunk(0x2005, layer, x, y, byte(255), kind, z, [5]byte{}, pack(rest...))
}

// Cel makes a compressed cel of rows of the letters that Color knows.
func Cel(layer, x, y int, rows ...string) []byte {
	return CelOf(layer, x, y, 2, 0, len(rows[0]), len(rows), Deflate(RGBA(rows...)))
}

// Tag makes a tag. The directions are forward, reverse, ping-pong and its reverse.
func Tag(name string, from, to int, direction byte, repeat int) []byte {
	return Chunk(0x2018, 1, [8]byte{}, from, to, direction, repeat, [10]byte{}, name)
}

// Slice makes a slice of one key: x, y, width and height, then those of its centre with flag 1, then its pivot with flag 2.
func Slice(name string, flags uint32, key ...int32) []byte {
	return Chunk(0x2022, uint32(1), flags, uint32(0), name, uint32(0), key)
}
