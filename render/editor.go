package render

import (
	"math"

	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/spatial"
)

// editorView is what the editor looks at. Its span is the width of the world that shows, and 0 with no editor.
type editorView struct {
	center spatial.Vec
	span   float64
}

// Look is for the editor. Unless span is 0, the whole target shows that width of the world round a point.
func (r *Renderer) Look(_ internal.Token, center spatial.Vec, span float64) {
	r.editor = editorView{center, span}
}

// mapForEditor puts the game's screen, with its UI, where its camera has it in the world.
func (r *Renderer) mapForEditor() {
	port, zoom := r.view.Viewport(), (r.clip.right-r.clip.left)/r.editor.span
	r.camera = port.Center
	r.world = mapping{zoom, math.Round((r.clip.left+r.clip.right)/2 - r.editor.center.X*zoom), math.Round((r.clip.top+r.clip.bottom)/2 - r.editor.center.Y*zoom)}
	corner := r.view.ToWorld(spatial.Vec{})
	if r.screen.scale != zoom/port.Zoom {
		r.dropFonts()
	}
	r.screen = mapping{zoom / port.Zoom, math.Round(r.world.x + corner.X*zoom), math.Round(r.world.y + corner.Y*zoom)}
}
