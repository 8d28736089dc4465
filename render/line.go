package render

import (
	"image/color"
	"math"

	"github.com/flintecs/flint/spatial"
)

// Line draws a thin line between two points, as GeoM maps them. It lies over whatever else the hook draws.
func (f *Frame) Line(from, to spatial.Vec, c color.RGBA) {
	x, y := f.GeoM.Apply(from.X, from.Y)
	dx, dy := f.GeoM.Apply(to.X, to.Y)
	dx, dy = dx-x, dy-y
	r, half := f.r, max(1, math.Round(f.r.screen.scale/2))/2
	if length, k := math.Sqrt(dx*dx+dy*dy), r.builtin(); length > 0 {
		r.batch.turned(k.texture, x+half, y+half, dy/length, dx/length, box{-half, -half, length + half, half}, k.plain, paintOf(c.RGBA()))
	}
}

// DrawOver runs a hook over all that [Renderer.Draw] has just drawn.
func (r *Renderer) DrawOver(hook Hook) {
	if r.batch.target != nil {
		r.runHook(&hook)
		r.batch.flush()
	}
}
