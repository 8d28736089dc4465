//go:build !js

package webtest

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	bt "github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/scenes"
)

func TestAPausedGameStepsToTheStateOfAHeadlessRun(t *testing.T) {
	page := bt.Play(t, fixture, bt.Options{Attributes: `paused scene="hall" seed="18446744073709551615"`})
	page.Frames(5)
	equal(t, "the tick while paused", page.State().Tick, 0)

	headless, err := flint.New(t.Context(), flint.Options{Source: scenes.FromDir(fixture), Scene: "hall", Seed: 1<<64 - 1})
	ok(t, err)
	ok(t, headless.Step(t.Context(), 300))
	page.Step(300)
	equal(t, "the state", bt.Eval[string](page, "game.state().then(JSON.stringify)"),
		bt.Eval[string](page, "JSON.stringify("+string(headless.State())+")"))

	page.Do("game.resume()")
	page.Wait("game.state().then((s) => s.tick > 305)")
	page.Do("game.pause()")
	stopped := page.State().Tick
	page.Frames(5)
	equal(t, "the tick after a pause", page.State().Tick, stopped)
	contains(t, "step(-1)", rejection(page, "game.step(-1)"), "count of ticks")
	contains(t, "an unknown call", rejection(page, "game.call('fly')"), `"fly"`)
}

func TestCallsMadeBeforeReadyWaitTheirTurn(t *testing.T) {
	page := bt.NewPage(t)
	embed(t, page, bt.Serve(t, bt.Site(t, fixture, "")), `loading="click"`)
	page.Do(`window.calls = Promise.all([game.pause(), game.state(), game.loadScene("hall"), game.state(), game.step(3), game.state()]); 0`)
	equal(t, "frames before the click", bt.Eval[int](page, `game.shadowRoot.querySelectorAll("iframe").length`), 0)
	page.Save("click-to-play")
	page.ClickOn(`game.shadowRoot.querySelector("[part=play]")`)
	equal(t, "the states", bt.Eval[string](page, `calls.then((all) => all.filter(Boolean).map((s) => s.scene + s.tick).join())`),
		"yard0,hall0,hall3")
	page.WaitInFrame("document.hasFocus()")
	equal(t, "the order of events", bt.Eval[string](page,
		`[...new Set(events.filter((e) => e.detail.phase !== "scene").map((e) => e.type))].join()`),
		"flint-progress,flint-scene,flint-ready,flint-board")
	equal(t, "the download's last report", bt.Eval[float64](page,
		`{ const { loaded, total } = events.findLast((e) => e.detail.phase === "player").detail; loaded / total }`), 1)
}

func TestLoadScene(t *testing.T) {
	site := bt.Site(t, fixture, "")
	ok(t, os.WriteFile(filepath.Join(site, "scenes", "hall.json"), []byte(`{"entities": []}`), 0o644))
	release := make(chan struct{})
	game := bt.ServeHandler(t, before(site, func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/scenes/hall.json" {
			select {
			case <-release:
			case <-r.Context().Done():
			}
		}
		return false
	}))
	// Neither server sets a CORS header, so only the host page can read its own scene.
	host := t.TempDir()
	ok(t, os.WriteFile(filepath.Join(host, "index.html"), []byte(bt.Embed(game, "paused")), 0o644))
	ok(t, os.WriteFile(filepath.Join(host, "mine.json"), []byte(`{"entities": [{"name": "fetched"}]} // by the host`), 0o644))
	page := bt.NewPage(t)
	page.Open(bt.Serve(t, host))
	page.Do("game.ready")
	names := func() string {
		return bt.Eval[string](page, `game.state().then((s) => s.entities.map((e) => e.name).sort().join())`)
	}

	page.Do(`window.older = game.loadScene("hall").catch((cause) => cause.message); window.stepped = game.step(1); 0`)
	page.Do(`game.loadScene({ entities: [{ name: "inline" }] })`)
	contains(t, "the older load", bt.Eval[string](page, "stepped.then(() => older)"), "newer")
	equal(t, "after an object", names(), "hero,inline")

	page.Do(`game.loadScene({ url: "mine.json" }, { reset: true }); game.step(1)`)
	equal(t, "after a URL", names(), "fetched")

	was := page.State().Hash
	for call, want := range map[string][]string{
		`"hal"`:                {"hal", "hall"},
		`{ url: "gone.json" }`: {"gone.json", "404"},
		`{ text: '{"entities":\n[{"components": {"Collider": {"shape": "circle", "radius": -1}}}]}', file: "a/b.json" }`: {
			"a/b.json:2:", "entities[0].components.Collider.radius",
		},
		`7`: {"loadScene takes"},
	} {
		contains(t, call, rejection(page, "game.loadScene("+call+")"), want...)
	}
	equal(t, "the hash after failed loads", page.State().Hash, was)

	page.Do(`game.loadScene("hall"); window.after = game.step(2).then(() => game.state()); 0`)
	page.Frames(3)
	close(release)
	equal(t, "the scene that step waited for", bt.Eval[string](page, "after.then((s) => s.scene + s.tick)"), "hall4")
	equal(t, "the fault shown after a good load", bt.Eval[string](page, shownError), "")
}

func TestTheCollectorHasItsUsualPaceAfterTheStart(t *testing.T) {
	page := bt.Play(t, fixture, bt.Options{Main: "testdata/echo", Attributes: "paused"})
	page.Do(`game.send("collect"); game.step(1)`)
	page.Frames(2)
	page.Do(`game.send("collect"); game.step(1)`)
	equal(t, "GOGC before and after a collection", bt.Eval[string](page,
		`events.filter((e) => e.type === "flint-message").map((e) => e.detail.data).join()`), "500,100")
}

func TestMessagesGoBothWaysAndAPanicIsShown(t *testing.T) {
	page := bt.Play(t, fixture, bt.Options{Main: "testdata/echo", Attributes: "paused"})
	page.Do(`game.send("echo", { n: 1 }); game.send("echo", "two"); game.step(1)`)
	equal(t, "the messages", bt.Eval[string](page, `JSON.stringify(events.filter((e) => e.type === "flint-message").map((e) => e.detail))`),
		`[{"data":{"n":1},"name":"echoed"},{"data":"two","name":"echoed"}]`)
	equal(t, "the board", bt.Eval[string](page, `game.board().then((board) => board.heard)`), `"two"`)
	contains(t, "too many requests", rejection(page, `Promise.all(Array.from({ length: 1025 }, () => game.send("unheard")))`), "1,024")

	page.Do(`game.step(1); game.send("crash")`)
	contains(t, "the step that panicked", rejection(page, "game.step(1)"), "the <b>boiler</b> burst")
	contains(t, "the page", bt.Eval[string](page, shownError), "the <b>boiler</b> burst", "main.go")
	equal(t, "the event is fatal", bt.Eval[bool](page, `events.at(-1).type === "flint-error" && events.at(-1).detail.fatal`), true)
	equal(t, "frozen frames and markup", bt.Eval[int](page, `game.shadowRoot.querySelectorAll("iframe, b").length`), 0)
	contains(t, "a later call", rejection(page, "game.state()"), "boiler")
	page.Save("panic")

	page.ClickOn(`game.shadowRoot.querySelector("[part=error] button")`)
	page.Do("game.ready")
	equal(t, "the tick after trying again", page.State().Tick, 0)
}

func TestAGameThatCannotStartSaysWhy(t *testing.T) {
	site := bt.Site(t, fixture, "")
	player := func(answer http.HandlerFunc) string {
		return bt.ServeHandler(t, before(site, func(w http.ResponseWriter, r *http.Request) bool {
			if strings.Contains(r.URL.Path, ".wasm") {
				answer(w, r)
				return true
			}
			return false
		}))
	}
	broken := copyOf(t, fixture)
	edit(t, broken, "scenes/yard.json", `"radius": 16`, `"radius": 16, "<img src=x>": 1`)
	good := bt.Serve(t, site)

	page := bt.NewPage(t)
	fails := func(name, body string, want ...string) {
		page.Open(bt.Host(t, body))
		message := rejection(page, "game.ready")
		contains(t, name, message, want...)
		equal(t, name+", on the page", bt.Eval[string](page, shownError), message)
		equal(t, name+", in the event", bt.Eval[string](page, `events.find((e) => e.type === "flint-error").detail.message`), message)
		equal(t, name+", frames and markup", bt.Eval[int](page, `game.shadowRoot.querySelectorAll("iframe, img").length`), 0)
	}
	fails("a broken scene", bt.Embed(bt.Serve(t, bt.Site(t, broken, "")), ""), "scenes/yard.json:", "Collider", "<img src=x>")
	page.Save("broken-scene")
	fails("no player", bt.Embed(player(http.NotFound), ""), "could not be downloaded", "404")
	fails("half a player", bt.Embed(player(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(bt.Player(t, "").Wasm[:100_000])
	}), ""), "could not be downloaded", "100000")
	fails("a page for a player", bt.Embed(player(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte("<html>"))
	}), ""), "something other than the player")
	fails("no game.json", strings.Replace(bt.Embed(good, ""), "game.json", "gone/game.json", 1), "game.json", "404")
	fails("no site", strings.Replace(bt.Embed(good, ""), good+"game.json", bt.Serve(t, t.TempDir())+"game.json", 1), "no Flint player")
	fails("no src", strings.Replace(bt.Embed(good, ""), good+"game.json", "", 1), "src")
	fails("a bad seed", bt.Embed(good, `seed="lucky"`), "seed", "lucky")
	fails("an unknown scene", bt.Embed(good, `scene="yart"`), "yart", "yard")

	page.BeforeScripts(`{ const real = setTimeout; setTimeout = (act, ms) => real(act, ms === 60000 ? 0 : ms) }`)
	fails("a silent server", bt.Embed(player(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }), ""),
		"could not be downloaded", "stopped sending")
}
