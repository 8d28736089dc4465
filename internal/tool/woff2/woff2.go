// Package woff2 unpacks the tables of a WOFF2 font. Only the stock command may import it, since the go.sum of an
// existing Go game lacks the module that it needs.
package woff2

import (
	"bytes"
	"io"

	"github.com/andybalholm/brotli"
)

// Unpack is a fontfile.Brotli.
func Unpack(packed []byte, limit int64) ([]byte, error) {
	return io.ReadAll(io.LimitReader(brotli.NewReader(bytes.NewReader(packed)), limit))
}
