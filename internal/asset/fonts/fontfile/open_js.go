package fontfile

import (
	"fmt"
	"hash/crc32"
	"syscall/js"

	"github.com/flintecs/flint/internal/data/promise"
)

// open accepts any file where there is no frame, as under Node, since nothing is drawn with it.
func open(data []byte, _ Brotli) (*Font, error) {
	host := js.Global().Get("flintHost")
	if host.IsUndefined() {
		return &Font{}, nil
	}
	// The name comes from the content, so the browser keeps one copy however many scenes load the file.
	family := fmt.Sprintf("flint-%x-%x", len(data), crc32.ChecksumIEEE(data))
	file := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(file, data)
	if _, err := promise.Await(host.Get("typesetter").Call("load", family, file)); err != nil {
		return nil, damaged(err)
	}
	return &Font{Family: family}, nil
}
