//go:build !js

package render_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
)

func TestManyVerticesAreUploadedFromWasmAndALargeImageIsStillCopied(t *testing.T) {
	game := onescene.Game{Config: tiny, Art: art(), Scenes: map[string]string{
		"main": `{"entities": [` + at(3, 1, four("")) + strings.Repeat(at(1, 1, square("red", "")), 8000) + at(5, 1, four("")) + `]}`,
		"large": `{"entities": [` + at(1, 1, `"Sprite": {"image": "large.png", "scale": 0.00390625}`) +
			strings.Repeat(at(3, 1, square("#0f0", "")), 4000) + `]}`,
	}}
	game.Art["large.png"] = testart.PNG(slices.Repeat([]string{strings.Repeat("B", 256) + strings.Repeat("Y", 256)}, 512)...)
	page := browsertest.Play(t, game.Dir(t), browsertest.Options{Script: `{
		const upload = WebGL2RenderingContext.prototype.bufferSubData;
		WebGL2RenderingContext.prototype.bufferSubData = function (...args) {
			window.fromWasm ||= args[2].byteOffset > 0;
			upload.apply(this, args);
		};
	}`})
	page.WaitInFrame("window.fromWasm")
	wantPicture(t, page, "a crowd", "RRRGRG.......... RRBYBY..........")
	page.Do(`game.loadScene("large")`)
	page.Frames(3)
	wantPicture(t, page, "a large image", "BYGG............ BYGG............")
}
