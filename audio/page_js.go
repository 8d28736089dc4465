package audio

import "syscall/js"

// canMakeSound tries an AudioContext, which some browsers lack and some refuse to make.
func canMakeSound() (ok bool) {
	defer func() { ok = recover() == nil }()
	js.Global().Get("AudioContext").New().Call("close")
	return true
}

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
