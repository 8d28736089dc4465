package lint

import (
	"slices"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

// checkEffects finds effects that would not show, or not as their maker expects.
func checkEffects(r *scenes.Review) {
	for at, s := range scenes.Each[view.Shader](r) {
		warner(at)((s.On == "" || s.On == "sprite") && !at.Has("Sprite"), "", `its entity has no Sprite; set "on" to "world" or "screen" to shade those`)
	}
	dark := false
	for range scenes.Each[view.Ambient](r) {
		dark = true
	}
	for at := range scenes.Each[view.Light](r) {
		// A prefab, or a hero who goes on to other scenes, may carry its lamp by day too.
		warner(at)(!dark && at.InScene() && !at.Has("Persistent"), "", "the scene has no Ambient to make it dark")
	}
	for at, c := range scenes.Each[collision.Collider](r) {
		if at.Has("Mirror") && (c.Offset.X != 0 || !mirrorsItself(c.Points)) {
			at.Warn("", "a Mirror does not mirror this Collider, which is not the same to its left and right; put it on a child, whose place is mirrored")
		}
	}
}

func mirrorsItself(points [][2]float64) bool {
	return !slices.ContainsFunc(points, func(p [2]float64) bool { return !slices.Contains(points, [2]float64{-p[0], p[1]}) })
}
