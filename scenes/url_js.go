package scenes

import (
	"context"
	"fmt"
	"slices"
	"syscall/js"

	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/promise"
)

// download calls heard whenever the server sends something.
func download(ctx context.Context, address string, heard func()) ([]byte, error) {
	abort := js.Global().Get("AbortController").New()
	defer abort.Call("abort")
	defer context.AfterFunc(ctx, func() { abort.Call("abort") })()
	// no-cache asks the server whether a cached copy is current, so that an edited file shows.
	response, err := promise.Await(js.Global().Call("fetch", address, map[string]any{"signal": abort.Get("signal"), "cache": "no-cache"}))
	if err != nil {
		return nil, fmt.Errorf("the request failed: %w", err)
	}
	if status := response.Get("status").Int(); status != 200 {
		return nil, statusError(status)
	}
	var data []byte
	for body := response.Get("body").Call("getReader"); ; {
		heard()
		piece, err := promise.Await(body.Call("read"))
		if err != nil {
			return nil, fmt.Errorf("the connection was cut: %w", err)
		}
		if piece.Get("done").Bool() {
			return data, nil
		}
		bytes := piece.Get("value")
		from, to := len(data), len(data)+bytes.Length()
		if to > jsondoc.MaxBytes {
			return nil, errTooLarge
		}
		data = slices.Grow(data, to-from)[:to]
		js.CopyBytesToGo(data[from:], bytes)
	}
}
