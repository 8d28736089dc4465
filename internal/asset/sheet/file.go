package sheet

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"image"
	"image/png"
	"slices"
)

const (
	// MaxSide is the most pixels on a side of a page or a frame.
	MaxSide = 4096
	// MaxPages bounds a sheet's memory, to 512 MiB.
	MaxPages = 8

	indexChunk, pageChunk = "flIx", "flPg"
	// headerLength covers a PNG's signature and IHDR chunk. The sheet's chunks come next.
	headerLength = 33
)

// Encode makes a sheet's file of its pages, which are PNG files.
func Encode(index *Index, pages [][]byte) ([]byte, error) {
	text, err := json.Marshal(index)
	if err != nil {
		return nil, err
	}
	file := appendChunk(slices.Clone(pages[0][:headerLength]), indexChunk, text)
	for _, page := range pages[1:] {
		file = appendChunk(file, pageChunk, page)
	}
	return append(file, pages[0][headerLength:]...), nil
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	start := len(file) + 4
	file = append(append(binary.BigEndian.AppendUint32(file, uint32(len(data))), kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// split returns no index for a file that is no sheet.
func split(file []byte) (index []byte, pages [][]byte) {
	pages = [][]byte{file}
	for rest := file[min(len(file), headerLength):]; len(rest) >= 12; {
		length, kind := uint64(binary.BigEndian.Uint32(rest)), string(rest[4:8])
		if length > uint64(len(rest)-12) {
			break
		}
		switch data := rest[8 : 8+length]; kind {
		case indexChunk:
			index = data
		case pageChunk:
			pages = append(pages, data)
		default:
			return index, pages
		}
		rest = rest[12+length:]
	}
	return index, pages
}

// FurtherPixels counts, by their headers, the pixels of the pages after the first.
func FurtherPixels(file []byte) (pixels int64) {
	_, pages := split(file)
	for _, page := range pages[1:] {
		if header, err := png.DecodeConfig(bytes.NewReader(page)); err == nil {
			pixels += min(int64(header.Width)*int64(header.Height), MaxSide*MaxSide)
		}
	}
	return pixels
}

// Decode returns nil, and no error, for a file that is no sheet.
func Decode(file []byte, decodePage func([]byte) (*image.RGBA, error)) (*Sheet, error) {
	index, pages := split(file)
	if index == nil {
		return nil, nil
	}
	s, damaged := &Sheet{}, errors.New("the sheet's index is damaged")
	if len(pages) > MaxPages || json.Unmarshal(index, &s.Index) != nil {
		return nil, damaged
	}
	for _, data := range pages {
		page, err := decodePage(data)
		if err != nil {
			return nil, err
		}
		s.Pages = append(s.Pages, page)
	}
	if !s.valid() {
		return nil, damaged
	}
	for i := range s.Frames {
		if !s.Frames[i].Center.Empty() {
			s.NineSlices = append(s.NineSlices, i)
		}
	}
	s.Picture = s.Untrimmed(&s.Frames[0])
	return s, nil
}

func (s *Sheet) valid() bool {
	for _, f := range s.Frames {
		if f.Page < 0 || f.Page >= len(s.Pages) || !f.Stored.In(s.Pages[f.Page].Rect) || f.Milliseconds < 0 ||
			min(f.Size.X, f.Size.Y) < 1 || max(f.Size.X, f.Size.Y) > MaxSide {
			return false
		}
	}
	for _, clip := range s.Clips {
		if len(clip.Frames) == 0 || slices.Min(clip.Frames) < 0 || slices.Max(clip.Frames) >= len(s.Frames) {
			return false
		}
	}
	return len(s.Frames) > 0
}
