package lzma

import (
	"encoding/binary"
	"math/bits"
)

const (
	hashBits = 22
	// searchDepth bounds the nodes visited for one position.
	searchDepth = 48
	// niceLength is a match long enough to be taken with no look at others.
	niceLength = 128
)

// matchFinder keeps the earlier positions with the same four-byte hash in a binary search tree of their suffixes.
// Positions are stored plus one, so that 0 is none.
type matchFinder struct {
	data                []byte
	at                  int
	last2, last3, roots []int32
	// children has the smaller and the greater child of each position.
	children [][2]int32
	found    []symbol
}

func newMatchFinder(data []byte) *matchFinder {
	return &matchFinder{
		data: data, children: make([][2]int32, len(data)),
		last2: make([]int32, 1<<16), last3: make([]int32, 1<<hashBits), roots: make([]int32, 1<<hashBits),
	}
}

// common counts the bytes that agree at two positions, up to limit, given that the first n do.
func common(data []byte, earlier, at, n, limit int) int {
	for ; n+8 <= limit; n += 8 {
		if x := binary.LittleEndian.Uint64(data[earlier+n:]) ^ binary.LittleEndian.Uint64(data[at+n:]); x != 0 {
			return n + bits.TrailingZeros64(x)/8
		}
	}
	for n < limit && data[earlier+n] == data[at+n] {
		n++
	}
	return n
}

// next adds the next position, and returns its matches, each longer than the one before.
func (f *matchFinder) next() []symbol {
	at, limit := f.at, min(len(f.data)-f.at, niceLength)
	if f.at, f.found = at+1, f.found[:0]; limit < 4 {
		return nil
	}
	best := 1
	offer := func(earlier, length int) {
		if length > best {
			best, f.found = length, append(f.found, symbol{int32(length), int32(repeats + at - earlier - 1)})
		}
	}
	word := binary.LittleEndian.Uint32(f.data[at:])
	const mix = 2654435761
	for _, last := range []*int32{&f.last2[uint16(word)], &f.last3[word<<8*mix>>(32-hashBits)]} {
		if earlier := int(*last) - 1; earlier >= 0 {
			offer(earlier, common(f.data, earlier, at, 0, limit))
		}
		*last = int32(at + 1)
	}

	// The position becomes the root, and the search splits the old tree into its two children.
	root := &f.roots[word*mix>>(32-hashBits)]
	node, open, agreed := *root, [2]*int32{&f.children[at][0], &f.children[at][1]}, [2]int{}
	*root = int32(at + 1)
	for depth := 0; node != 0 && depth < searchDepth; depth++ {
		earlier := int(node) - 1
		length := common(f.data, earlier, at, min(agreed[0], agreed[1]), limit)
		if offer(earlier, length); length == limit {
			*open[0], *open[1] = f.children[earlier][0], f.children[earlier][1]
			return f.found
		}
		side := 1
		if f.data[earlier+length] < f.data[at+length] {
			side = 0
		}
		*open[side], open[side], agreed[side] = node, &f.children[earlier][1-side], length
		node = *open[side]
	}
	*open[0], *open[1] = 0, 0
	return f.found
}
