package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
)

// A decoder allocates whatever the counts in a header ask for, so they are checked before it sees them.
const (
	maxComments = 1 << 16
	// These two hold for all of a file's codebooks together.
	maxCodebookEntries = 1 << 17
	maxCodebookValues  = 1 << 22
)

// readVorbisHeaders reads the three packets that a stream starts with.
func (p *Part) readVorbisHeaders(packets [][]byte) error {
	first := packets[0]
	if len(first) < 30 || binary.LittleEndian.Uint32(first[7:]) != 0 {
		return errors.New("the Ogg file's Vorbis headers are damaged")
	}
	if short, long := first[28]&15, first[28]>>4; short < 6 || short > long || long > 13 {
		return errors.New("the Ogg file's Vorbis headers are damaged: a block size is out of range")
	}
	p.Channels, p.Rate = int(first[11]), int(binary.LittleEndian.Uint32(first[12:]))
	if err := checkComments(packets[1], "\x03vorbis"); err != nil {
		return err
	}
	if header, ok := bytes.CutPrefix(packets[2], []byte("\x05vorbis")); !ok || !codebooksFit(&bitReader{data: header}) {
		return errors.New("the Ogg file's setup header is damaged: its codebooks are cut short or too large")
	}
	return nil
}

// checkComments checks the list of tags, which has the same form in Vorbis and in Opus.
func checkComments(packet []byte, magic string) error {
	rest, ok := bytes.CutPrefix(packet, []byte(magic))
	number := func() (n int64) {
		if ok = ok && len(rest) >= 4; ok {
			n, rest = int64(binary.LittleEndian.Uint32(rest)), rest[4:]
		}
		return n
	}
	skipText := func() {
		size := number()
		if ok = ok && size <= int64(len(rest)); ok {
			rest = rest[size:]
		}
	}
	skipText() // the vendor
	count := number()
	if count > maxComments {
		return errors.New("the Ogg file's comment header is damaged: it lists more than the limit of 65,536 comments")
	}
	for range count {
		skipText()
	}
	if !ok {
		return errors.New("the Ogg file's comment header is damaged: it is cut short")
	}
	return nil
}

// codebooksFit steps over the codebooks at the start of a setup header, and adds up their sizes.
func codebooksFit(r *bitReader) bool {
	var allEntries, allValues int64
	for range r.read(8) + 1 {
		r.read(24) // the sync pattern
		dimensions, entries := r.read(16), r.read(24)
		if allEntries += entries; dimensions == 0 || entries == 0 || allEntries > maxCodebookEntries || !skipCodeLengths(r, entries) {
			return false
		}
		if lookup := r.read(4); lookup != 0 {
			r.at += 64 // the minimum and the step
			width, stored := r.read(4)+1, entries*dimensions
			if allValues += stored; lookup == 1 {
				stored = int64(math.Pow(float64(entries), 1/float64(dimensions))) // rounded as the decoder does
			}
			r.at += 1 + stored*width
		}
		if allValues > maxCodebookValues || r.overrun() {
			return false
		}
	}
	return true
}

func skipCodeLengths(r *bitReader, entries int64) bool {
	if ordered := r.read(1) == 1; ordered {
		r.read(5)
		for entries > 0 && !r.overrun() {
			entries -= r.read(bits.Len64(uint64(entries)))
		}
		return entries == 0
	}
	sparse := r.read(1) == 1
	for range entries {
		if !sparse || r.read(1) == 1 {
			r.read(5)
		}
	}
	return true
}

// bitReader reads the lowest bits first, and zeros past the end.
type bitReader struct {
	data []byte
	at   int64
}

func (r *bitReader) read(width int) (value int64) {
	for i := range width {
		if r.at++; !r.overrun() {
			value |= int64(r.data[(r.at-1)/8]>>((r.at-1)%8)&1) << i
		}
	}
	return value
}

func (r *bitReader) overrun() bool { return r.at > 8*int64(len(r.data)) }
