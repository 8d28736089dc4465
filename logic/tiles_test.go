package logic_test

import (
	"testing"

	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
)

func TestAnExpressionReadsATile(t *testing.T) {
	g := onescene.Game{Config: `"counters": {"flipped": {}, "tile": {}, "outside": {}, "none": {}}`,
		Art: map[string][]byte{"sheet.png": testart.PNG("RGB")}, Scenes: onescene.Main(
			named("level", `"Tilemap": {"tileWidth": 1, "tileHeight": 1, "left": -1, "tilesets": [{"image": "sheet.png"}],
			"rows": ["ab"], "legend": {"a": {"tile": 2, "flipX": true}, "b": {"tile": 3}}}, `+
				fires(`"SetTile": {"column": 0, "row": 0, "tile": 1}`)) + "," +
				named("reader", `"Bind": {"flipped": "tile(level, -0.5, 0)", "tile": "tile(level, 0, 0)", "outside": "tile(level, 1, 0) + 7",
				"none": "tile(self, 0, 0) + 7"}`),
		)}.Start(t)
	g.Run(1)
	equal(t, "flipped", counter(g, "flipped"), 2)
	equal(t, "before the edit", counter(g, "tile"), 3)
	equal(t, "outside", counter(g, "outside"), 7)
	equal(t, "of no map", counter(g, "none"), 0)
	g.Run(2)
	equal(t, "after the edit", counter(g, "tile"), 1)
}
