//go:build js

// Command player is the stock player with a hook and with font files.
package main

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/render"
	"github.com/flintecs/flint/render/ttf"
	"github.com/flintecs/flint/wasm"
	"github.com/hajimehoshi/ebiten/v2"
)

func main() {
	wasm.Run(func(w *ecs.World) {
		ttf.Install(w)
		render.AddHook(w, render.Hook{Layer: 5, Draw: func(f *render.Frame) {
			var options ebiten.DrawImageOptions
			options.GeoM.Translate(1, 0)
			options.GeoM.Concat(f.GeoM)
			f.Target.DrawImage(f.Image("four.png"), &options)
		}})
	})
}
