package audio

import (
	"syscall/js"

	"github.com/flintecs/flint/internal/asset/sound"
)

// frame is the output of web/frame/speakers.js.
type frame struct{ speakers js.Value }

// openFrame returns nil in a page that is not Flint's, and where the browser has no sound.
func openFrame() output {
	host := js.Global().Get("flintHost")
	if !host.Truthy() || !host.Get("speakers").Truthy() || !host.Get("speakers").Call("open").Bool() {
		return nil
	}
	return frame{host.Get("speakers")}
}

func (f frame) ready() bool    { return f.speakers.Call("ready").Bool() }
func (f frame) hold(held bool) { f.speakers.Call("hold", held) }

func (f frame) load(path string, clip *sound.Clip) clipID {
	var parts []any
	for _, part := range clip.Parts {
		data, rate := part.File(), float64(part.Rate)
		file := js.Global().Get("Uint8Array").New(len(data))
		js.CopyBytesToJS(file, data)
		parts = append(parts, map[string]any{"file": file, "seconds": float64(part.Frames) / rate, "delay": float64(part.Delay) / rate})
	}
	return clipID(f.speakers.Call("load", path, parts, clip.Rate(), clip.DecodedBytes() > sound.MaxDecodedBytes).Int())
}

func (f frame) unload(clip clipID) { f.speakers.Call("unload", int(clip)) }

func (f frame) nextFault() string {
	if fault := f.speakers.Call("nextFault"); !fault.IsUndefined() {
		return fault.String()
	}
	return ""
}

func (f frame) play(clip clipID, how start) voiceID {
	return voiceID(f.speakers.Call("play", int(clip), how.loop, how.from, how.fade).Int())
}

func (f frame) set(voice voiceID, to levels) {
	f.speakers.Call("set", int(voice), to.volume, to.pan, to.pitch)
}

func (f frame) stop(voice voiceID, seconds float64, successor voiceID) {
	f.speakers.Call("stop", int(voice), seconds, int(successor))
}

func (f frame) playing(voice voiceID) bool { return f.speakers.Call("playing", int(voice)).Bool() }
