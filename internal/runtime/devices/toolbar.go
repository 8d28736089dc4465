package devices

import (
	"math"
	"slices"

	"github.com/flintecs/flint/spatial"
)

// toolbarHeight is that of the element's buttons, with their margins.
const toolbarHeight = 44

// FreeSpot names the first place at the window's edge where the element's own buttons, which are this wide, would
// cover no Button and none of the given controls. It is "" if there is none. web/element/style.css has the same names.
func (d *Devices) FreeSpot(width float64, controls []Control) string {
	room := d.window.Sub(spatial.Vec{X: width, Y: toolbarHeight})
	for _, spot := range [...]struct {
		name string
		x, y float64
	}{{"top-right", 1, 0}, {"top-left", 0, 0}, {"top", 0.5, 0}, {"bottom-right", 1, 1}, {"bottom-left", 0, 1}, {"right", 1, 0.5}} {
		if d.isFree(spot.x*room.X, spot.y*room.Y, width, controls) {
			return spot.name
		}
	}
	return ""
}

func (d *Devices) isFree(left, top, width float64, controls []Control) bool {
	const step = 8 // less than any button that a finger could hit
	for y := top + step/2; y < top+toolbarHeight; y += step {
		for x := left + step/2; x < left+width; x += step {
			covers := func(c Control) bool { return math.Hypot(x-c.X, y-c.Y) < c.Radius+step }
			if slices.ContainsFunc(controls, covers) || d.overButton(d.onScreen(x, y)) {
				return false
			}
		}
	}
	return true
}
