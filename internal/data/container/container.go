// Package container is the wrapping that saves and recordings share: a line of
// text with the kind and the format, a checksum, and compressed parts.
package container

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strconv"
)

// The limits of a file, and of its parts together once inflated.
const (
	MaxBytes    = 64 << 20
	maxInflated = 256 << 20
	maxParts    = 1 << 16
)

// Kind is a kind of file in its newest format.
type Kind struct {
	Name   string
	Format int
}

// Pack makes a file. It refuses one that Unpack would.
func (k Kind) Pack(parts ...[]byte) ([]byte, error) {
	var body bytes.Buffer
	deflater, _ := flate.NewWriter(&body, flate.DefaultCompression) // The level is valid.
	inflated := 0
	for _, part := range parts {
		// Writing to a buffer cannot fail. A flush gives each part codes of its own.
		_, _ = deflater.Write(binary.LittleEndian.AppendUint32(nil, uint32(len(part))))
		_, _ = deflater.Write(part)
		_ = deflater.Flush()
		inflated += 4 + len(part)
	}
	_ = deflater.Close()
	file := fmt.Appendf(nil, "flint %s %d\n", k.Name, k.Format)
	file = binary.LittleEndian.AppendUint32(file, uint32(body.Len()))
	file = binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(body.Bytes()))
	if file = append(file, body.Bytes()...); len(file) > MaxBytes || inflated > maxInflated || len(parts) > maxParts {
		return nil, k.tooLarge()
	}
	return file, nil
}

func (k Kind) tooLarge() error {
	return fmt.Errorf("the %s is too large: the limit is 64 MiB, and 256 MiB unpacked", k.Name)
}

// Damaged describes a fault in a file of this kind.
func (k Kind) Damaged(cause error) error { return fmt.Errorf("the %s is damaged: %w", k.Name, cause) }

// Unpack returns a file's parts, of which there must be at least so many.
func (k Kind) Unpack(file []byte, least int) ([][]byte, error) {
	body, err := k.body(file)
	if err != nil {
		return nil, err
	}
	// Counting first keeps a small file from claiming much memory.
	size, err := io.Copy(io.Discard, io.LimitReader(flate.NewReader(bytes.NewReader(body)), maxInflated+1))
	if size > maxInflated {
		return nil, k.tooLarge()
	}
	rest := make([]byte, size)
	if err == nil {
		_, err = io.ReadFull(flate.NewReader(bytes.NewReader(body)), rest)
	}
	if err != nil {
		return nil, k.Damaged(err)
	}
	var parts [][]byte
	for len(rest) >= 4 && len(parts) < maxParts {
		n := uint64(binary.LittleEndian.Uint32(rest))
		if n > uint64(len(rest)-4) {
			break
		}
		parts, rest = append(parts, rest[4:4+n:4+n]), rest[4+n:]
	}
	if len(rest) > 0 || len(parts) < least {
		return nil, k.Damaged(errors.New("its parts do not add up"))
	}
	return parts, nil
}

func (k Kind) body(file []byte) ([]byte, error) {
	line, rest, whole := bytes.Cut(file, []byte("\n"))
	words := bytes.SplitN(line, []byte(" "), 3)
	switch {
	case len(file) > MaxBytes:
		return nil, k.tooLarge()
	case len(file) == 0:
		return nil, fmt.Errorf("the %s is empty", k.Name)
	case len(words) != 3 || len(line) > 32 || string(words[0]) != "flint":
		return nil, fmt.Errorf("this is not a Flint %s; one starts with \"flint %[1]s\", and must be copied as a binary file", k.Name)
	case string(words[1]) != k.Name:
		return nil, fmt.Errorf("this is a Flint %q file, not a %s", words[1], k.Name)
	}
	switch format, err := strconv.Atoi(string(words[2])); {
	case whole && (err != nil || format < 1):
		return nil, k.Damaged(errors.New("its first line has been changed; it must be copied as a binary file, not as text"))
	case format > k.Format:
		return nil, fmt.Errorf("the %s has format %d, and this version of Flint reads up to %d; update the game", k.Name, format, k.Format)
	case len(rest) < 8 || uint64(len(rest)-8) < uint64(binary.LittleEndian.Uint32(rest)):
		return nil, fmt.Errorf("the %s is cut short, after %d bytes", k.Name, len(file))
	}
	// What follows the body, such as a line end that an editor added, is no part of it.
	body := rest[8 : 8+binary.LittleEndian.Uint32(rest)]
	if crc32.ChecksumIEEE(body) != binary.LittleEndian.Uint32(rest[4:]) {
		return nil, k.Damaged(errors.New("its checksum does not match"))
	}
	return body, nil
}
