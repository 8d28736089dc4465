// Package audio plays the sounds and music of package view. It only reads the world, so a run is the same with it and
// without it.
//
// The stock player drives it. A host of your own calls [New] before the first
// click or key, which is what a browser waits for, and [Player.AfterTick] after every tick.
//
// In a site that 'flint build' made, the browser decodes and plays. Elsewhere the sound goes through Ebitengine's audio
// context, and only WAV and Vorbis are decoded. In a program that imports Ebitengine's package audio, New makes that
// context, at 48,000 Hz, unless there is one.
package audio

import _ "github.com/flintecs/flint/internal/runtime/nodestub" // so that a game's tests run as wasm
