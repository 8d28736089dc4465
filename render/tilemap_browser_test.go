//go:build !js

package render_test

import (
	"image"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/onescene"
)

func TestTileGrids(t *testing.T) {
	pillars := func(more string) string {
		return `"Tilemap": {"tileWidth": 4, "tileHeight": 2, "orientation": "isometric", "rows": ["#", "#"], "legend": {"#": {"tile": 1}},
			"tilesets": [{"offset": [1, 0], "tiles": [{"id": 0, "image": "tall.png"}]}]` + more + `}`
	}
	walker := square("#f0f", `, "ySort": true, "sortOffset": 0.5`)
	colors := func(lattice string) string {
		return `"Tilemap": {"tileWidth": 4, "tileHeight": 4, ` + lattice + `, "rows": ["r", "g"], "legend": {"r": {"color": "#f00"}, "g": {"color": "#0f0"}}}`
	}
	game := onescene.Game{Config: tiny, Art: art(), Scenes: map[string]string{
		"main": `{"entities": [` + at(3, 3, walker) + at(2, 2, pillars(`, "ySort": true`)) + at(7, 2, pillars("")) + at(8, 3, walker) +
			at(12, 2, pillars(`, "ySort": true, "sortOffset": 1`)) + at(13, 3, walker) + at(2, 10, pillars(`, "ySort": true`)) + `]}`,
		"held":   `{"entities": [` + at(0, 0, strings.Replace(tilemap(2, "", 3, 2), `"animation"`, `"once": true, "animation"`, 1)) + `]}`,
		"colors": `{"entities": [` + at(2, 0, colors(`"orientation": "isometric"`)) + at(8, 0, colors(`"orientation": "hexagonal", "hexSide": 2`)) + `]}`,
	}}
	page := browsertest.Play(t, game.Dir(t), browsertest.Options{Attributes: "paused"})
	wantPicture(t, page, "a sprite between two tiles, over them, and behind them", `
		...RG...RG...RG.
		.RGBY.RGBY.RGBY.
		.BYMC.BMMC.BYCC.
		.CCMW.CMMW.CCWW.
		.WW...WW...WW...
		................
		................
		................
		...RG...........`)

	page.Do(`game.loadScene("held")`)
	wantPicture(t, page, "before the frame that holds", `WWCC............`)
	page.Step(18)
	wantPicture(t, page, "an animation that plays once", `GGCC............`)

	page.Do(`game.loadScene("colors")`)
	shot := page.Screenshot()
	for at, want := range map[image.Point]byte{
		{160, 80}: 'R', {90, 10}: '.', {130, 110}: 'R', {110, 130}: 'G', {230, 150}: '.',
		{400, 10}: 'R', {330, 10}: '.', {330, 80}: 'R', {470, 80}: 'R', {420, 135}: 'R', {460, 150}: 'G', {550, 200}: 'G', {550, 270}: '.',
	} {
		if got := letter(shot.RGBAAt(at.X, at.Y)); got != want {
			t.Errorf("plain diamonds and hexagons: %c at %v, want %c", got, at, want)
		}
	}
}
