package wasmbuild

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/flintecs/flint/internal/tool/lzma"
)

// Compress returns the player as it is sent to browsers: as LZMA, which is a third smaller than gzip and which
// web/frame/unpack.js decodes. That is wrapped in gzip, whose checksum the browser verifies. The result is cached.
func (b Builder) Compress(ctx context.Context, p Player) (Player, error) {
	if p.Compressed() {
		return p, nil
	}
	packed, err := cached(compressedCache, Hash(p.Wasm)+"-parts", func() (Player, error) {
		defer b.announce("Compressing the player, which takes half a minute once")()
		payload, err := compressParts(ctx, p.Wasm)
		if err != nil {
			return Player{}, err
		}
		var out bytes.Buffer
		w, _ := gzip.NewWriterLevel(&out, gzip.NoCompression) // The level is valid.
		_, err = w.Write(payload)
		err = errors.Join(err, w.Close())
		return Player{Wasm: out.Bytes()}, err
	})
	if err != nil {
		return Player{}, fmt.Errorf("compressing the player: %w", err)
	}
	p.Wasm = packed.Wasm
	return p, nil
}

// compressParts makes two .lzma files, for two threads to decode. Before them stand their count and the size of the first.
func compressParts(ctx context.Context, wasm []byte) ([]byte, error) {
	// About here a Go program's code ends and its data begins, so few matches are lost.
	middle := len(wasm) * 4 / 7
	var first []byte
	var firstErr error
	var wg sync.WaitGroup
	wg.Go(func() { first, firstErr = lzma.Compress(ctx, wasm[:middle]) })
	second, err := lzma.Compress(ctx, wasm[middle:])
	wg.Wait()
	header := binary.LittleEndian.AppendUint32([]byte{2}, uint32(len(first)))
	return slices.Concat(header, first, second), cmp.Or(firstErr, err)
}

// Compressed reports whether the player came from [Builder.Compress].
func (p Player) Compressed() bool { return bytes.HasPrefix(p.Wasm, []byte("\x1f\x8b")) }
