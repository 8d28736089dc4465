//go:build !js

package fontfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// maxBytes bounds a font's tables, unpacked. Browsers refuse about as much.
const maxBytes = 128 << 20

var errTooLarge = errors.New("unpacked, the font is larger than the limit of 128 MiB")

type table struct {
	tag  string
	data []byte
	// checksum is 0 if the file gives none. transformed marks a table in WOFF2's own form.
	checksum    uint32
	transformed bool
}

type tables []table

func (all tables) find(tag string) *table {
	if i := slices.IndexFunc(all, func(t table) bool { return t.tag == tag }); i >= 0 {
		return &all[i]
	}
	return nil
}

func open(data []byte, brotli Brotli) (*Font, error) {
	var all tables
	var err error
	switch string(data[:4]) {
	case "wOFF":
		all, err = readWOFF(data)
	case "wOF2":
		if all, err = readWOFF2(data, brotli); err == nil && brotli == nil {
			return &Font{}, nil
		}
	default:
		all, err = readSFNT(data)
	}
	if err == nil {
		err = all.check()
	}
	if errors.Is(err, errTooLarge) {
		return nil, err
	} else if err != nil {
		return nil, damaged(err)
	}
	for _, t := range all {
		// The head table's own checksum is a part of it.
		if t.checksum != 0 && t.tag != "head" && t.checksum != checksum(t.data) {
			return &Font{Doubt: fmt.Sprintf("the checksum of its %q table is wrong, so the font may be damaged", t.tag)}, nil
		}
	}
	return &Font{}, nil
}

func u16(data []byte, at int) int { return int(binary.BigEndian.Uint16(data[at:])) }

func u32(data []byte, at int) int64 { return int64(binary.BigEndian.Uint32(data[at:])) }

func part(data []byte, offset, length int64) ([]byte, error) {
	if offset+length > int64(len(data)) {
		return nil, errCut
	}
	return data[offset : offset+length], nil
}

func checksum(data []byte) (sum uint32) {
	for i, b := range data {
		sum += uint32(b) << (24 - i%4*8)
	}
	return sum
}

func readSFNT(data []byte) (all tables, err error) {
	const header, entry = 12, 16
	directory, err := part(data, header, int64(u16(data, 4))*entry)
	total := 0
	for ; len(directory) > 0 && err == nil; directory = directory[entry:] {
		t := table{tag: string(directory[:4]), checksum: uint32(u32(directory, 4))}
		t.data, err = part(data, u32(directory, 8), u32(directory, 12))
		if all, total = append(all, t), total+len(t.data); total > len(data) {
			return nil, errors.New("its tables overlap")
		}
	}
	return all, err
}

// check looks at the tables that every browser requires.
func (all tables) check() error {
	for _, required := range []struct {
		tag      string
		shortest int
	}{{"head", 54}, {"maxp", 6}, {"hhea", 36}, {"hmtx", 1}, {"cmap", 12}} {
		if t := all.find(required.tag); t == nil || len(t.data) < required.shortest {
			return fmt.Errorf("it has no whole %q table", required.tag)
		}
	}
	const magic = 0x5f0f3cf5
	head, cmap := all.find("head").data, all.find("cmap").data
	if u32(head, 12) != magic {
		return errors.New(`its "head" table is not valid`)
	} else if count := u16(cmap, 2); u16(cmap, 0) != 0 || count == 0 || 4+8*count > len(cmap) {
		return errors.New(`its "cmap" table is not valid`)
	}
	if glyf := all.find("glyf"); glyf != nil {
		return checkGlyphs(glyf, all.find("loca"), u16(all.find("maxp").data, 4), 2<<min(1, u16(head, 50)))
	} else if !slices.ContainsFunc([]string{"CFF ", "CFF2", "CBDT", "sbix"}, func(tag string) bool { return all.find(tag) != nil }) {
		return errors.New("it has no glyphs")
	}
	return nil
}

// checkGlyphs follows each of loca's offsets, which are width bytes wide, to the header of a glyph.
func checkGlyphs(glyf, loca *table, count, width int) error {
	if glyf.transformed {
		return nil
	} else if loca == nil || len(loca.data) < (count+1)*width {
		return errors.New(`it has no whole "loca" table`)
	}
	offset := func(i int) int64 {
		if width == 2 {
			return 2 * int64(u16(loca.data, 2*i))
		}
		return u32(loca.data, 4*i)
	}
	for i := range count {
		start, end := offset(i), offset(i+1)
		if start > end || start < end && !validGlyph(glyf.data, start, end) {
			return fmt.Errorf("its glyph %d is not valid", i)
		}
	}
	return nil
}

// validGlyph requires that a glyph's contours end at ever later points.
func validGlyph(glyf []byte, start, end int64) bool {
	const header = 10
	glyph, err := part(glyf, start, end-start)
	if err != nil || len(glyph) < header {
		return false
	}
	contours := int(int16(u16(glyph, 0)))
	if header+2*contours > len(glyph) {
		return false
	}
	for i := 1; i < contours; i++ {
		if u16(glyph, header+2*i) <= u16(glyph, header+2*i-2) {
			return false
		}
	}
	return true
}
