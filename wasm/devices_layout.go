//go:build js

package wasm

import "syscall/js"

// learnKey notes what the keyboard calls a key that is pressed. It is all that Firefox and Safari tell.
func (d *devices) learnKey(event js.Value) {
	key := event.Get("key")
	if key.Type() != js.TypeString || event.Get("shiftKey").Truthy() || event.Get("altKey").Truthy() || event.Get("ctrlKey").Truthy() ||
		event.Get("getModifierState").Truthy() && event.Call("getModifierState", "AltGraph").Truthy() {
		return
	}
	d.latch.NameKey(event.Get("code").String(), key.String())
}

// askLayout learns every key at once, where the browser and the page around the frame allow it.
func (d *devices) askLayout() {
	keyboard := js.Global().Get("navigator").Get("keyboard")
	if !keyboard.Truthy() || !keyboard.Get("getLayoutMap").Truthy() {
		return
	}
	var settled js.Func
	settled = js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled.Release()
		// A refusal gives an error in place of the map.
		if layout := args[0]; layout.Truthy() && layout.Get("entries").Truthy() {
			entries := js.Global().Get("Array").Call("from", layout)
			for i := range entries.Length() {
				d.latch.NameKey(entries.Index(i).Index(0).String(), entries.Index(i).Index(1).String())
			}
		}
		return nil
	})
	keyboard.Call("getLayoutMap").Call("then", settled, settled)
}
