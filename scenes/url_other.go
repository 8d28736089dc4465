//go:build !js

package scenes

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/flintecs/flint/internal/data/jsondoc"
)

// download calls heard whenever the server sends something.
func download(ctx context.Context, address string, heard func()) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, fmt.Errorf("the request failed: %w", errors.Unwrap(err))
	}
	defer response.Body.Close()
	switch {
	case response.StatusCode != http.StatusOK:
		return nil, statusError(response.StatusCode)
	case response.ContentLength > jsondoc.MaxBytes:
		return nil, errTooLarge
	}
	data, err := readLimited(listener{response.Body, heard}, response.ContentLength)
	if err != nil && !errors.Is(err, errTooLarge) {
		return nil, fmt.Errorf("the connection was cut: %w", err)
	}
	return data, err
}

type listener struct {
	io.Reader
	heard func()
}

func (l listener) Read(p []byte) (int, error) {
	l.heard()
	return l.Reader.Read(p)
}
