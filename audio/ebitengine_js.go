//go:build !flint_webaudio

package audio

import "syscall/js"

// canMakeSound tries an AudioContext, which some browsers lack and some refuse to make.
func canMakeSound() (ok bool) {
	defer func() { ok = recover() == nil }()
	js.Global().Get("AudioContext").New().Call("close")
	return true
}
