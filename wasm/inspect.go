//go:build js

package wasm

import "github.com/flintecs/flint/render"

func (l *loop) drawInspector() {
	if inspector := l.session.Inspector(); inspector.Draws() {
		l.renderer.DrawOver(render.Hook{Draw: func(frame *render.Frame) { inspector.Draw(frame) }})
	}
}
