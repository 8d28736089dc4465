package main

import (
	"syscall/js"

	"github.com/flintecs/flint/bench/harness"
)

func scriptPeers(w *workload) []harness.Side {
	picks := js.Global().Get("Uint32Array").New(len(w.picks))
	for i, at := range w.picks {
		picks.SetIndex(i, at)
	}
	return []harness.Side{harness.ScriptSide("bitecs", js.Global().Call("bitecsSide", map[string]any{
		"kind": w.kind, "entities": w.entities, "extras": w.extras, "variety": w.variety, "picks": picks, "repeats": w.repeats,
	}))}
}
