package audio

import "syscall/js"

func watchVisibility(changed func(hidden bool)) {
	document := js.Global().Get("document")
	if !document.Truthy() {
		return
	}
	tell := func(js.Value, []js.Value) any {
		changed(document.Get("hidden").Truthy())
		return nil
	}
	document.Call("addEventListener", "visibilitychange", js.FuncOf(tell))
	tell(js.Undefined(), nil)
}
