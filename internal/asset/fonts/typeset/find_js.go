package typeset

import (
	"encoding/json"
	"errors"
	"image"
	"syscall/js"
)

type browser struct{ typesetter js.Value }

// Find returns nil where there is no frame.
func Find() Typesetter {
	if host := js.Global().Get("flintHost"); !host.IsUndefined() {
		return browser{host.Get("typesetter")}
	}
	return nil
}

func (b browser) LayOut(request *Request) (*Layout, error) {
	asked, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	layout := &Layout{}
	return layout, json.Unmarshal([]byte(b.typesetter.Call("layOut", string(asked)).String()), layout)
}

func (b browser) Paint(stamp *Stamp) (*image.RGBA, error) {
	asked, err := json.Marshal(stamp)
	if err != nil {
		return nil, err
	}
	pixels := b.typesetter.Call("paint", string(asked))
	if pixels.IsNull() {
		return nil, errors.New("the browser has no memory for it")
	}
	picture := image.NewRGBA(image.Rect(0, 0, stamp.Width, stamp.Height))
	js.CopyBytesToGo(picture.Pix, pixels)
	return picture, nil
}
