package picture

import (
	"fmt"
	"image"
	"image/draw"
	"syscall/js"

	"github.com/flintecs/flint/internal/data/promise"
)

// Decode returns the pixels of a file whose size the caller has accepted. It waits for the browser. Where there is
// none, as under Node, nothing is drawn, and the picture is blank.
func Decode(h Header, data []byte) (*image.RGBA, error) {
	window, rgba := js.Global(), image.NewRGBA(image.Rectangle{Max: h.Size})
	if window.Get("createImageBitmap").IsUndefined() {
		return rgba, nil
	}
	file := window.Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(file, data)
	bitmap, err := promise.Await(window.Call("createImageBitmap", window.Get("Blob").New([]any{file}, map[string]any{"type": string(h.Format)})))
	if err != nil {
		return nil, fmt.Errorf("the image is damaged: %w", err)
	}
	defer bitmap.Call("close")
	canvas := window.Get("document").Call("createElement", "canvas")
	canvas.Set("width", h.Size.X)
	canvas.Set("height", h.Size.Y)
	defer canvas.Set("width", 0) // which frees its memory at once
	context := canvas.Call("getContext", "2d", map[string]any{"willReadFrequently": true})
	if context.IsNull() {
		return nil, fmt.Errorf("the browser has no memory for an image of %d by %d", h.Size.X, h.Size.Y)
	}
	context.Call("drawImage", bitmap, 0, 0, h.Size.X, h.Size.Y)
	js.CopyBytesToGo(rgba.Pix, context.Call("getImageData", 0, 0, h.Size.X, h.Size.Y).Get("data"))
	if h.Format == WebP { // the only one with partial alpha to premultiply
		draw.Draw(rgba, rgba.Rect, &image.NRGBA{Pix: rgba.Pix, Stride: rgba.Stride, Rect: rgba.Rect}, image.Point{}, draw.Src)
	}
	return rgba, nil
}
