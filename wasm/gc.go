//go:build js

package wasm

import (
	"runtime"
	"runtime/debug"
)

// startGCPercent is the GOGC that web/frame/player.js sets, so that no collection holds up the start.
const startGCPercent = 500

// restoreGC brings back Go's usual pace after the first collection, unless the game has chosen its own.
func restoreGC() {
	runtime.AddCleanup(new([32]byte), func(percent int) {
		if old := debug.SetGCPercent(percent); old != startGCPercent {
			debug.SetGCPercent(old)
		}
	}, 100)
}
