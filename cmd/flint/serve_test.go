//go:build unix

package main_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"
	"time"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
)

const starts = `events.filter((e) => e.type === "flint-ready").length`

func square(t *testing.T, c color.RGBA) string {
	picture := image.NewRGBA(image.Rect(0, 0, 1024, 1024))
	draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	var file bytes.Buffer
	ok(t, png.Encode(&file, picture))
	return file.String()
}

func TestServeShowsSavesWithNoRestart(t *testing.T) {
	flint := installed(t)
	red, green := color.RGBA{R: 255, A: 255}, color.RGBA{G: 255, A: 255}
	sh := newShell(t)
	sh.write("game.json", `{"start": "a", "scenes": {"a": "a.json"}}`)
	sh.write("a.json", `{"entities": [{"name": "sign", "components": {"Transform": {"x": false}, "Sprite": {"image": "a.png"}}}]}`)
	sh.write("a.png", square(t, red))
	page := bt.NewPage(t)
	page.Open(bt.StartServe(t, sh.command(flint, "serve", ".", "--port", "0")))

	// A game that is broken from the start begins once it is mended.
	page.Wait(`events.some((e) => e.detail.fatal)`)
	contains(t, bt.Eval[string](page, shownError), "a.json:1:", "Transform.x")
	sh.edit("a.json", "false", "11")
	page.Wait(starts + " === 1")
	page.ClickOn(`game.shadowRoot.querySelector("[part=inspect]:not([hidden])")`)
	page.Wait(`document.querySelector("flint-inspector")?.shadowRoot.textContent.includes("sign")`)
	page.Save("serve-inspector")
	page.Do("game.inspect(false)")
	shows := func(want color.RGBA) {
		bt.Until(t, fmt.Sprint("the screen is ", want), func() bool { return page.Screenshot().RGBAAt(320, 180) == want })
	}
	shows(red)

	saved := time.Now()
	sh.edit("a.json", "11", "22")
	page.Wait(`game.state().then((s) => s.entities[0].components.Transform.x === 22)`)
	t.Log("a saved scene showed after", time.Since(saved))
	sh.write("a.png", square(t, green))
	shows(green)

	sh.edit("a.json", `"Sprite"`, `"Spirte"`)
	page.Wait(shownError + `.includes("Spirte")`)
	page.Wait(fmt.Sprintf("game.state().then((s) => s.tick > %d)", page.State().Tick))
	page.Save("serve-fault")
	sh.edit("a.json", `"Spirte"`, `"Sprite"`)
	page.Wait("!" + shownError)
	if n := bt.Eval[int](page, starts); n != 1 {
		t.Errorf("the game started %d times", n)
	}
}

func TestServeShowsWarningsInThePage(t *testing.T) {
	const shown = `(game.shadowRoot.querySelector("[part=warnings]:not([hidden])")?.innerText ?? "")`
	flint := installed(t)
	sh := newShell(t)
	sh.write("game.json", `{"start": "a", "scenes": {"a": "a.tmx"}}`)
	sh.write("a.tmx", `<map tilewidth="8" tileheight="8"><objectgroup><object id="1" type="ghost"/><object id="2" width="4"/></objectgroup></map>`)
	page := bt.NewPage(t)
	page.Open(bt.StartServe(t, sh.command(flint, "serve", ".", "--port", "0")))
	page.Do("game.ready")
	page.Wait(shown + `.includes("2 warnings")`)
	page.ClickOn(`game.shadowRoot.querySelector("[part=warnings] summary")`)
	page.Wait(shown + `.includes('a.tmx:1:48: layer "", object 1: the class "ghost"')`)
	page.Save("serve-warnings")
	sh.edit("a.tmx", ` type="ghost"/><object id="2" width="4"`, "")
	page.Wait("!" + shown)
}

func TestEveryCommandKnowsAGoGamesComponents(t *testing.T) {
	flint := installed(t)
	sh := newShell(t)
	sh.run(flint, "new", ".", "--go")
	contains(t, sh.run("go", "test", "-trimpath", "./..."), "ok")
	contains(t, sh.run(flint, "schema", "."), `"Spin"`)
	contains(t, sh.run("cat", "scene.schema.json"), `"Spin"`)
	contains(t, sh.run(flint, "run", ".", "--ticks", "1", "--json"), `"Spin"`)

	sh.edit("scenes/meadow.json", `"speed": 180`, `"speed": 99999`)
	check := sh.command(flint, "check", ".")
	output, _ := check.CombinedOutput()
	contains(t, string(output), "Spin.speed")
	if status := check.ProcessState.ExitCode(); status != 1 {
		t.Errorf("exit status %d for a broken game", status)
	}
	sh.edit("scenes/meadow.json", "99999", "180")

	// Code that does not compile at the start is a fault like any other.
	sh.edit("spin.go", "type Spin struct {", "var _ = missing\n\ntype Spin struct {")
	page := bt.NewPage(t)
	page.Open(bt.StartServe(t, sh.command(flint, "serve", ".", "--port", "0")))
	page.Wait(shownError + `.includes("undefined: missing")`)
	sh.edit("spin.go", "var _ = missing\n\n", "")
	page.Wait(starts + " === 1")
	page.Do(`game.loadScene("cave")`)
	sh.edit("spin.go", "type Spin struct {", "type Spin struct {\n\tWobble flaot64 `json:\"wobble\"`")
	page.Wait(shownError + `.includes("flaot64")`)
	if fault := bt.Eval[string](page, shownError); !strings.Contains(fault, "spin.go:") {
		t.Errorf("the compiler's fault has no place: %s", fault)
	}
	sh.edit("spin.go", "flaot64", "float64")
	page.Wait(starts + " === 2")
	page.Wait(`game.state().then((s) => s.scene === "cave")`)
	page.Do(`game.loadScene("meadow")`)
	sh.edit("scenes/meadow.json", `"speed": 180`, `"wobble": 7`)
	page.Wait(`game.state().then((s) => s.entities.some((e) => e.components.Spin?.wobble === 7))`)
}
