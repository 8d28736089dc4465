// Package render draws the components of package view with Ebitengine. It only
// reads the world, so a run is the same with it and without it.
//
// The stock player drives it. A host of your own calls [Renderer.AfterTick]
// after every tick, and [Renderer.Draw] in every frame. To draw with Ebitengine
// directly, between any two layers, call [AddHook] in the game's set-up.
package render

import _ "github.com/flintecs/flint/internal/runtime/nodestub" // so that a game's tests run as wasm
