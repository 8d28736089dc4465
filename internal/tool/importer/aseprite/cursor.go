package aseprite

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"image"
	"io"
)

// cursor reads little-endian values. Past its end it gives zeros, and is short.
type cursor struct {
	rest  []byte
	short bool
}

func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.rest) {
		c.rest, c.short = nil, true
		return nil
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) unsigned(size int) (n int) {
	for i, b := range c.take(size) {
		n |= int(b) << (8 * i)
	}
	return n
}

func (c *cursor) u8() int  { return c.unsigned(1) }
func (c *cursor) u16() int { return c.unsigned(2) }
func (c *cursor) u32() int { return c.unsigned(4) }
func (c *cursor) i16() int { return int(int16(c.u16())) }
func (c *cursor) i32() int { return int(int32(c.u32())) }

func (c *cursor) text() string { return string(c.take(c.u16())) }

func (c *cursor) rectangle() image.Rectangle {
	corner := image.Pt(c.i32(), c.i32())
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(c.u32(), c.u32()))}
}

// maxInflation is the most that deflate can make of a byte.
const maxInflation = 1032

func inflate(data []byte, size int) ([]byte, error) {
	if size > maxInflation*len(data) {
		return nil, errors.New("its pixels are cut short")
	}
	stream, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("its pixels cannot be read: %w", err)
	}
	inflated := make([]byte, size)
	if _, err = io.ReadFull(stream, inflated); err == nil {
		// Reading on to the end verifies the checksum.
		if _, err = stream.Read(make([]byte, 1)); err == nil || errors.Is(err, io.EOF) {
			return inflated, nil
		}
	}
	return nil, fmt.Errorf("its pixels cannot be read: %w", err)
}
