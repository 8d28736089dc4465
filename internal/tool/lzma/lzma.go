// Package lzma writes .lzma files, which web/frame/lzma.js and xz read. Go's libraries for the format parse
// greedily, and leave a player two fifths larger than this does.
package lzma

import (
	"context"
	"encoding/binary"
	"math/bits"
)

// The format's constants, and the parameters that suit wasm: four bits of the last byte as a literal's context,
// and none of the position.
const (
	literalContextBits = 4
	states             = 12
	// firstMatchState and later ones mean that the last symbol was no literal.
	firstMatchState = 7
	minMatch        = 2
	maxMatch        = 273
	// Distances in slots before endModelSlot have all their bits modelled, and later ones only the low alignBits.
	endModelSlot  = 14
	fullDistances = 1 << (endModelSlot / 2)
	alignBits     = 4
)

// Compress returns data as a .lzma file. It fails only if ctx ends.
func Compress(ctx context.Context, data []byte) ([]byte, error) {
	header := binary.LittleEndian.AppendUint32([]byte{literalContextBits}, 1<<max(12, bits.Len(uint(len(data)))))
	header = binary.LittleEndian.AppendUint64(header, uint64(len(data)))
	e := newEncoder(data, header)
	p := newParser(e)
	for e.at < len(data) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, s := range p.next() {
			e.write(s)
		}
	}
	return e.flush(), nil
}

// symbol is a literal, a match, or a match that repeats one of the last four distances.
type symbol struct {
	length int32
	// back is literal, the index of a repeated distance, or repeats plus a new distance. Distances count from 0.
	back int32
}

const (
	literal = -1
	repeats = 4
)

// history is what the coding of a symbol depends on, besides the data.
type history struct {
	state     uint8
	distances [repeats]int32
}

// after returns the history once s is written.
func (h history) after(s symbol) history {
	pick := func(afterLiteral, afterMatch uint8) uint8 {
		if h.state < firstMatchState {
			return afterLiteral
		}
		return afterMatch
	}
	switch {
	case s.back == literal:
		h.state = [states]uint8{0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5}[h.state]
	case s.back >= repeats:
		h.state, h.distances = pick(7, 10), [repeats]int32{s.back - repeats, h.distances[0], h.distances[1], h.distances[2]}
	case s.length == 1:
		h.state = pick(9, 11)
	default:
		distance := h.distances[s.back]
		copy(h.distances[1:], h.distances[:s.back])
		h.state, h.distances[0] = pick(8, 11), distance
	}
	return h
}

// slotOf gives a distance's slot, which is its bit length and its second bit.
func slotOf(distance int32) int {
	if distance < 4 {
		return int(distance)
	}
	n := bits.Len32(uint32(distance)) - 1
	return 2*n + int(distance>>(n-1)&1)
}
