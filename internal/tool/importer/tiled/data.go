package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/klauspost/compress/zstd"

	"github.com/flintecs/flint/view"
)

// readCells decodes the tiles of a layer or a chunk. data says how they are encoded, and ignored which flips to drop.
func readCells(from, data *element, width, height int, ignored view.Tile) ([]view.Tile, error) {
	cells, err := from.cells, error(nil)
	switch encoding := data.word("encoding"); {
	case strings.TrimSpace(from.text) == "":
	case encoding == "csv":
		cells, err = fromCSV(from.text)
	case encoding == "base64":
		cells, err = fromBase64(from.text, data.word("compression"), width, height)
	case encoding == "":
		err = errors.New(`its data is text, but has no encoding; it must be "csv" or "base64"`)
	default:
		err = errors.New("the encoding " + quote(encoding) + ` is unknown; it must be "csv" or "base64"`)
	}
	if err != nil {
		return nil, err
	}
	if len(cells) != width*height {
		return nil, fmt.Errorf("its data has %d tiles, but %d by %d makes %d", len(cells), width, height, width*height)
	}
	tiles := make([]view.Tile, len(cells))
	for i, gid := range cells {
		if gid&idBits != 0 {
			tiles[i] = view.Tile(gid) &^ ignored
		}
	}
	return tiles, nil
}

func fromCSV(text string) ([]uint32, error) {
	cells := make([]uint32, 0, strings.Count(text, ",")+1)
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		gid, ok := parseGID(field)
		if !ok {
			return nil, fmt.Errorf("%s, which is value %d of its data, is not a tile's number", quote(field), len(cells)+1)
		}
		cells = append(cells, gid)
	}
	return cells, nil
}

func fromBase64(text, compression string, width, height int) ([]uint32, error) {
	packed, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(text), ""), "="))
	if err != nil {
		return nil, fmt.Errorf("its data is not base64: %w", err)
	}
	raw, size := packed, 4*width*height
	if compression != "" {
		if raw, err = inflate(packed, compression, size+1); err != nil {
			return nil, err
		}
		if len(raw) > size {
			return nil, fmt.Errorf("its data inflates past the %d bytes that %d by %d tiles take", size, width, height)
		}
	}
	if len(raw)%4 != 0 {
		return nil, fmt.Errorf("its data has %d bytes, but %d by %d tiles take %d", len(raw), width, height, size)
	}
	cells := make([]uint32, len(raw)/4)
	for i := range cells {
		cells[i] = binary.LittleEndian.Uint32(raw[4*i:])
	}
	return cells, nil
}

// inflate stops after limit bytes, however many the data holds.
func inflate(packed []byte, compression string, limit int) (raw []byte, err error) {
	var reader io.Reader
	switch input := bytes.NewReader(packed); compression {
	case "gzip":
		reader, err = gzip.NewReader(input)
	case "zlib":
		reader, err = zlib.NewReader(input)
	case "zstd":
		var header zstd.Header
		if header.Decode(packed) == nil && header.HasFCS && header.FrameContentSize >= uint64(limit) {
			return make([]byte, limit), nil // too long by its own account, and so is the window that it asks for
		}
		const window = 128 << 20 // of the highest level of compression
		var decoder *zstd.Decoder
		if decoder, err = zstd.NewReader(input, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true), zstd.WithDecoderMaxWindow(window)); err == nil {
			defer decoder.Close()
			reader = decoder
		}
	default:
		return nil, errors.New("the compression " + quote(compression) + " is unknown; it must be gzip, zlib or zstd")
	}
	if err == nil {
		raw, err = io.ReadAll(io.LimitReader(reader, int64(limit)))
	}
	if err != nil {
		return nil, fmt.Errorf("its %s data is damaged: %w", compression, err)
	}
	return raw, nil
}
