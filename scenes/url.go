package scenes

import (
	"context"
	"errors"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// URLSource reads a game from a web server: with the browser's fetch in wasm, and with net/http elsewhere.
type URLSource struct {
	// Base is the address of the game's folder. A query on it is sent with every request.
	Base string
	// Timeout is how long the server may stay silent during one file. Zero means 30 seconds.
	Timeout time.Duration
}

// FromURL reads a game from the folder at an address.
func FromURL(base string) Source { return URLSource{Base: base} }

// Fetch downloads one file.
func (s URLSource) Fetch(ctx context.Context, path string) ([]byte, error) {
	timeout := s.Timeout
	if timeout <= 0 {
		timeout = 30 * time.Second
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(timeout, func() {
		cancel(errors.New("timed out: the server sent nothing for " + timeout.String()))
	})
	defer silence.Stop()
	data, err := download(ctx, s.address(path), func() { silence.Reset(timeout) })
	if err != nil && ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return data, err
}

func (s URLSource) address(path string) string {
	address, query, hasQuery := strings.Cut(s.Base, "?")
	if address = strings.TrimSuffix(address, "/"); s.Base == "" {
		address = "."
	}
	for step := range strings.SplitSeq(path, "/") {
		address += "/" + url.PathEscape(step)
	}
	if hasQuery {
		address += "?" + query
	}
	return address
}

func statusError(code int) error {
	text := "the server answered " + strconv.Itoa(code)
	switch code {
	case 404:
		return missingFile(text + " (not found)")
	case 403:
		text += " (forbidden)"
	}
	return errors.New(text)
}
