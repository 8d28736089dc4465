package sound

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

const (
	oggHeaderSize = 27

	oggContinued = 1
	oggFirstPage = 2
	oggLastPage  = 4
)

var errOggCutShort = errors.New("the Ogg file is cut short")

// oggPage is one whole page, with its header.
type oggPage []byte

func (p oggPage) is(flag byte) bool { return p[5]&flag != 0 }
func (p oggPage) serial() uint32    { return binary.LittleEndian.Uint32(p[14:]) }
func (p oggPage) segments() []byte  { return p[oggHeaderSize:][:p[26]] }
func (p oggPage) body() []byte      { return p[oggHeaderSize+int(p[26]):] }

// granule is the stream's length in frames so far, or -1 if no packet ends on the page.
func (p oggPage) granule() int64 { return int64(binary.LittleEndian.Uint64(p[6:])) }

// oggChecksums is the table of the pages' CRC.
type oggChecksums [256]uint32

func newOggChecksums() *oggChecksums {
	var table oggChecksums
	for i := range table {
		sum := uint32(i) << 24
		for range 8 {
			sum = sum<<1 ^ (sum>>31)*0x04c11db7
		}
		table[i] = sum
	}
	return &table
}

func (t *oggChecksums) of(page oggPage) (sum uint32) {
	for i, b := range page {
		if i >= 22 && i < 26 {
			b = 0
		}
		sum = sum<<8 ^ t[byte(sum>>24)^b]
	}
	return sum
}

// pageAt finds damage by the page's checksum, far sooner than decoding would.
func (t *oggChecksums) pageAt(data []byte, at int) (oggPage, error) {
	page := oggPage(data[at:])
	if len(page) < oggHeaderSize || len(page) < oggHeaderSize+int(page[26]) {
		return nil, errOggCutShort
	}
	size := oggHeaderSize + int(page[26])
	for _, segment := range page.segments() {
		size += int(segment)
	}
	if size > len(page) {
		return nil, errOggCutShort
	}
	if page = page[:size]; t.of(page) != binary.LittleEndian.Uint32(page[22:]) {
		return nil, fmt.Errorf("the Ogg file is damaged: the page at byte %d fails its checksum", at)
	}
	return page, nil
}

// withGranule returns a copy of a page that ends at another frame.
func (t *oggChecksums) withGranule(page oggPage, granule int64) oggPage {
	page = slices.Clone(page)
	binary.LittleEndian.PutUint64(page[6:], uint64(granule))
	binary.LittleEndian.PutUint32(page[22:], t.of(page))
	return page
}
