//go:build !js

package audio_test

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
)

// listen defines heard(), which gives the loudest frequency at the speakers or 0 for silence, and a recorder.
//
//go:embed testdata/listen.js
var listen string

func open(t *testing.T, main, script string) *browsertest.Page {
	t.Helper()
	game := onescene.Game{
		Config: `"sound": {"music": "music.ogg", "musicVolume": 0.2}`,
		Art:    map[string][]byte{"music.ogg": testart.Ogg(), "beep.wav": testart.Tone(1500, 4)},
		Scenes: onescene.Main(`{"components": {"OnAction": {"action": "jump", "onPress": {"PlaySound": {"sound": "beep.wav"}}}}},
			{"components": {"OnAction": {"action": "action", "onPress": {"SetVolume": {"mute": "toggle"}}}}}`),
	}
	page := browsertest.NewPage(t)
	page.BeforeScripts(script)
	page.Open(browsertest.Host(t, browsertest.Embed(browsertest.Serve(t, browsertest.Site(t, game.Dir(t), main)), "")))
	page.Do("game.ready")
	page.Wait("game.state().then(s => s.tick > 10)")
	return page
}

func hear(page *browsertest.Page, hertz int) {
	page.WaitInFrame(fmt.Sprintf("Math.abs(heard() - %d) < 30", hertz))
}

func TestSoundStartsAndStops(t *testing.T) {
	page := open(t, "", listen)
	hide := func(hidden bool) {
		browsertest.EvalInFrame[bool](page, fmt.Sprintf(`Object.defineProperty(document, "hidden", {value: %v, configurable: true}),
			document.dispatchEvent(new Event("visibilitychange", {bubbles: true}))`, hidden))
	}
	if hertz := browsertest.EvalInFrame[float64](page, "heard()"); hertz != 0 {
		t.Errorf("%v Hz before the first click", hertz)
	}
	page.ClickOn("game")
	hear(page, 440)
	page.Press("Space")
	hear(page, 1500)
	hear(page, 440)
	for _, step := range [][2]func(){
		{func() { page.Do("game.pause()") }, func() { page.Do("game.resume()") }},
		{func() { hide(true) }, func() { hide(false) }},
		{func() { page.Do(`game.style.display = "none"`) }, func() { page.Do(`game.style.display = ""`) }},
		{func() { page.Do(`game.style.marginTop = "500vh"`) }, func() { page.Do(`game.style.marginTop = ""`) }},
		{func() { page.ClickOn("game"); page.Press("KeyE") }, func() { page.Press("KeyE") }},
	} {
		step[0]()
		// A busy machine also makes gaps, but not such long ones.
		page.WaitInFrame(`(async () => {
			for (let i = 0; i < 10; i++) if (await new Promise(r => setTimeout(() => r(heard()), 50))) return false;
			return true;
		})()`)
		step[1]()
		hear(page, 440)
	}
}

func TestAGamePlaysWithNoAudioDevice(t *testing.T) {
	page := open(t, "", `globalThis.AudioContext = function () { throw new DOMException("no device", "NotSupportedError"); }`)
	page.ClickOn("game")
	page.Press("Space")
	page.Wait(fmt.Sprintf("game.state().then(s => s.tick > %d)", page.State().Tick+10))
	if n := browsertest.Eval[int](page, `events.filter(e => e.type === "flint-error").length`); n != 0 {
		t.Errorf("%d errors: %v", n, page.Console())
	}
}

func TestTheDeviceOpensOnlyOnceThereIsSound(t *testing.T) {
	game := onescene.Game{Scenes: onescene.Main(`{"components": {"OnAction": {"action": "jump", "onPress": {"LoadScene": {"scene": "loud"}}}}}`)}
	game.Scenes["loud"] = `{"config": {"sound": {"music": "late.wav"}}, "entities": []}`
	dir := browsertest.Site(t, game.Dir(t), "")
	// The build knows nothing of this file.
	if err := os.WriteFile(filepath.Join(dir, "late.wav"), testart.Tone(1500, 4), 0o644); err != nil {
		t.Fatal(err)
	}
	page := browsertest.NewPage(t)
	page.BeforeScripts(listen + `globalThis.opened = 0;
		globalThis.AudioContext = class extends AudioContext { constructor() { super(); opened++; } }`)
	page.Open(browsertest.Host(t, browsertest.Embed(browsertest.Serve(t, dir), "")))
	page.Do("game.ready")
	page.ClickOn("game")
	page.Wait(fmt.Sprintf("game.state().then(s => s.tick > %d)", page.State().Tick+10))
	if n := browsertest.EvalInFrame[int](page, "opened"); n != 0 {
		t.Errorf("a game with no sound made %d AudioContexts", n)
	}
	page.Press("Space")
	hear(page, 1500)
}

func TestTheStockPlayerCarriesNoDriverOrDecoder(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the player")
	}
	for _, module := range []string{"ebitengine/oto", "jfreymuth/vorbis"} {
		if bytes.Contains(browsertest.Player(t, "").Licences, []byte(module)) {
			t.Errorf("the player links %s", module)
		}
	}
}

func TestAGameMayUseEbitenginesContext(t *testing.T) {
	page := open(t, "testdata/owncontext", listen)
	page.ClickOn("game")
	hear(page, 440)
	page.Do(`game.send("beep")`)
	hear(page, 1500)

	// With no frame to play for it, as in a host of the game's own, package audio uses that context too.
	page.BeforeScripts(`Object.defineProperty(globalThis, "flintHost", {configurable: true, set(value) {
		Object.defineProperty(globalThis, "flintHost", {value: {...value, speakers: {open: () => false}}});
	}})`)
	page.Open(browsertest.Eval[string](page, "location.href"))
	page.Wait("game.state().then(s => s.tick > 10)")
	page.ClickOn("game")
	hear(page, 440)
	page.Press("Space")
	hear(page, 1500)
	page.Do("game.pause()")
	hear(page, 0)
	page.Do("game.resume()")
	hear(page, 440)
}
