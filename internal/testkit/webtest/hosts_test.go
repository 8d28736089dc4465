//go:build !js

package webtest

import (
	"bytes"
	"fmt"
	"image"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/internal/tool/cli"
	"github.com/flintecs/flint/internal/tool/site"
)

// hurry makes every deadline of half a minute two seconds.
const hurry = `{ const real = setTimeout; setTimeout = (act, ms, ...rest) => real(act, ms === 30000 ? 2000 : ms, ...rest) }`

func hangs(dir string, stalls func(path string) bool) http.Handler {
	return before(dir, func(_ http.ResponseWriter, r *http.Request) bool {
		if stalls(r.URL.Path) {
			<-r.Context().Done()
			return true
		}
		return false
	})
}

func withID(t *testing.T, id string) string {
	game := copyOf(t, fixture)
	edit(t, game, "game.json", `"start"`, `"id": "`+id+`", "start"`)
	return game
}

func TestSavesFollowTheIDToANewAddress(t *testing.T) {
	plain, mine, other := bt.Site(t, fixture, ""), bt.Site(t, withID(t, "mine"), ""), bt.Site(t, withID(t, "other"), "")
	var uploads atomic.Value
	uploads.Store(map[string]string{"1": plain})
	host := bt.ServeHandler(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		upload, _, _ := strings.Cut(r.URL.Path[1:], "/")
		http.StripPrefix("/"+upload, http.FileServer(http.Dir(uploads.Load().(map[string]string)[upload]))).ServeHTTP(w, r)
	}))
	page := bt.NewPage(t)
	slots := func(upload string) string {
		page.Open(host + upload + "/")
		return bt.Eval[string](page, `game.saves().then((slots) => slots.join(" "))`)
	}
	slots("1")
	// The first release kept the saves of src="…/1/" apart.
	page.Do(`game.save("old").then(() => {
		const key = Object.keys(localStorage)[0];
		localStorage.setItem(key.replace("game.json", "").replace(/old$/, "folder"), localStorage.getItem(key));
		game.src = "./";
	})`)
	equal(t, "by the folder's address", bt.Eval[string](page, `game.saves().then((slots) => slots.join(" "))`), "folder old")

	uploads.Store(map[string]string{"1": mine, "2": mine, "3": other})
	equal(t, "once it has an id", slots("1"), "folder old")
	equal(t, "at a new address", slots("2"), "folder old")
	page.Do(`game.load("old").then(() => game.deleteSave("old"))`)
	equal(t, "at the old address", slots("1"), "folder")
	equal(t, "another game", slots("3"), "")
}

func TestAnArchiveWarnsOfWhatItchWouldLose(t *testing.T) {
	bt.Player(t, "")
	game := copyOf(t, fixture)
	for i := range 1000 {
		ok(t, os.WriteFile(filepath.Join(game, fmt.Sprint(i, ".txt")), nil, 0o644))
	}
	var output bytes.Buffer
	equal(t, "the status", cli.Run(t.Context(), cli.Env{}, []string{"build", game, "-o", filepath.Join(t.TempDir(), "a.zip")}, &output, &output), 0)
	contains(t, "the warnings", output.String(), `it has no "id"`, "itch.io takes at most 1,000")
}

func TestOnAPhoneNothingCoversAControl(t *testing.T) {
	game := copyOf(t, fixture)
	edit(t, game, "scenes/yard.json", `"entities": [`, `"ui": [{"components": {"Transform": {}, "Button": {"label": "Map", "pointerOnly": true}}}],
		"entities": [{"components": {"OnAction": {"action": "pause", "onPress": {"SendMessage": {"name": "paused"}}}}},`)
	page := bt.NewPage(t)
	bt.Call(page, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
	page.Open(bt.Serve(t, bt.Site(t, game, "")))
	for _, size := range [][2]int{{640, 360}, {360, 640}} {
		bt.Call(page, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: int64(size[0]), Height: int64(size[1]), DeviceScaleFactor: 1, Mobile: true})
		// Sideways the Button is in the top left corner. Upright there is a bar above the picture.
		page.Wait(fmt.Sprintf(`game.shadowRoot.querySelector("[part=fullscreen]").className === %q`, map[int]string{640: "top", 360: "top-left"}[size[0]]))
		page.Save(fmt.Sprint("phone-", size[0]))
		equal(t, "the page's size", bt.Eval[string](page, "`${document.documentElement.scrollWidth} ${document.documentElement.scrollHeight} ${game.clientHeight}`"), fmt.Sprint(size[0], size[1], size[1]))
		page.Do("events.length = 0")
		page.Touch(input.DispatchTouchEventTypeTouchStart, image.Pt(size[0]-28, 28))
		page.Touch(input.DispatchTouchEventTypeTouchEnd)
		page.Wait(`events.some((e) => e.detail.name === "paused")`)
	}
}

func TestWhatHangsHasADeadline(t *testing.T) {
	dist, page := bt.Site(t, fixture, ""), bt.NewPage(t)
	embed(t, page, bt.ServeHandler(t, hangs(dist, func(path string) bool { return path == "/flint-build.json" })), "")
	page.Do(`game.loadScene("hall")`)
	contains(t, "the console", strings.Join(page.Console(), "\n"), "flint-build.json did not arrive")

	page.BeforeScripts(hurry)
	for _, file := range []string{"flint-frame.html", "main.js", "wasm_exec.js"} {
		var recovered atomic.Bool
		game := bt.ServeHandler(t, hangs(dist, func(path string) bool { return strings.HasSuffix(path, file) && !recovered.Load() }))
		// The page's own load event would wait for the frame.
		page.Open(bt.Host(t, bt.Embed(game, `loading="click"`)))
		page.Do(`game.shadowRoot.querySelector("[part=play]").click()`)
		contains(t, file, rejection(page, "game.ready"), "flint-frame.html, or a script", "did not arrive")
		if recovered.Store(true); file == "main.js" {
			page.Do("game.restart()")
		}
	}
	game := bt.ServeHandler(t, hangs(dist, func(path string) bool { return path == "/flint-inspector.js" || path == "/slow.json" }))
	page.Open(game)
	contains(t, "the inspector", rejection(page, "game.inspect()"), "flint-inspector.js did not arrive")
	contains(t, "a scene", rejection(page, `game.loadScene({url: "slow.json"})`), "slow.json: it did not arrive")
}

func TestABadCopyOfThePlayerIsNotUsedAgain(t *testing.T) {
	var mended atomic.Bool
	page := bt.NewPage(t)
	embed(t, page, bt.ServeHandler(t, before(bt.Site(t, fixture, ""), func(w http.ResponseWriter, r *http.Request) bool {
		bad := strings.Contains(r.URL.Path, ".wasm") && !mended.Swap(true)
		if bad {
			w.Header().Set("Cache-Control", "max-age=9999, immutable")
			fmt.Fprint(w, "<html>")
		}
		return bad
	})), "")
	contains(t, "at first", rejection(page, "game.ready"), "something other than the player")
	page.Do(`(game.shadowRoot.querySelector("[part=error] button").click(), game.ready)`)
}

func TestARedirectOrASandboxIsNamed(t *testing.T) {
	game, page := bt.Serve(t, bt.Site(t, fixture, "")), bt.NewPage(t)
	embed(t, page, bt.ServeHandler(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, game+r.URL.Path[1:], http.StatusFound)
	})), "")
	contains(t, "a redirect", rejection(page, "game.ready"), "was redirected to "+strings.TrimSuffix(game, "/games/mine/"))

	page.Open(bt.ServeHandler(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "sandbox allow-scripts")
		fmt.Fprint(w, "<!doctype html>", bt.Embed(game, ""))
	})))
	contains(t, "a sandbox", rejection(page, "game.ready"), "sandbox without allow-same-origin")
}

func TestTheInspectorOpensUnderTrustedTypes(t *testing.T) {
	dist, page := bt.Site(t, fixture, ""), bt.NewPage(t)
	const required = "require-trusted-types-for 'script'"
	game := bt.Serve(t, dist)
	elsewhere := bt.ServeHandler(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", required)
		fmt.Fprint(w, "<!doctype html>", bt.Embed(game, ""))
	}))
	withNoPolicy := bt.ServeHandler(t, before(dist, func(w http.ResponseWriter, _ *http.Request) bool {
		w.Header().Set("Content-Security-Policy", required+"; trusted-types 'none'")
		return false
	}))
	for _, url := range []string{elsewhere, withNoPolicy} {
		page.Open(url)
		page.Do("game.ready.then(() => game.inspect())")
		equal(t, "inspectors", bt.Eval[int](page, `document.querySelectorAll("flint-inspector").length`), 1)
	}
}

func TestThePosterAndTheFirstSceneDoNotWaitForThePlayer(t *testing.T) {
	game := copyOf(t, fixture)
	ok(t, os.WriteFile(filepath.Join(game, "the poster.png"), testart.PNG(strings.Fields(strings.Repeat("RRRRRRRRRRRRRRRR ", 9))...), 0o644))
	edit(t, game, "game.json", `"start"`, `"poster": "the poster.png", "start"`)
	release := make(chan struct{})
	var yards atomic.Int32
	page := bt.NewPage(t)
	page.Open(bt.ServeHandler(t, before(builtSite(t, game), func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/scenes/yard.json" {
			yards.Add(1)
		} else if strings.Contains(r.URL.Path, ".wasm") {
			select {
			case <-release:
			case <-r.Context().Done():
			}
		}
		return false
	})))
	waitForFloor(t, page, red)
	bt.Until(t, "the first scene is fetched", func() bool { return yards.Load() == 1 })
	page.Save("poster")
	close(release)
	waitForFloor(t, page, blue)
	equal(t, "fetches of the first scene", yards.Load(), 1)
}

func TestEachVisitDrawsASeedThatItsRecordingKeeps(t *testing.T) {
	game, page := bt.Serve(t, bt.Site(t, fixture, "")), bt.NewPage(t)
	page.Open(game)
	equal(t, "the built page's seed", bt.Eval[string](page, "game.seed"), "random")
	embed(t, page, game, `seed="random" paused record`)
	first := page.State().Hash
	page.Step(9)
	page.Do(`game.recording().then((file) => (window.file = file, game.restart()))`)
	equal(t, "the same hash again", page.State().Hash == first, false)
	page.Do(`game.replay(file).then(() => (addEventListener("flint-replay", (e) => (window.verdict = e.detail)), game.resume()))`)
	page.Wait("window.verdict?.matches")
}

func TestTheBoardAnnouncesItsChanges(t *testing.T) {
	page := bt.Play(t, fixture, bt.Options{Main: "testdata/echo", Attributes: "paused"})
	page.Do(`game.step().then(() => (events.length = 0))`)
	for range 2 {
		page.Do(`game.send("echo", 7).then(() => game.step(3))`)
	}
	equal(t, "events", bt.Eval[string](page, `JSON.stringify(events.filter((e) => e.type === "flint-board").map(({detail}) => [detail.changed, detail.values.heard]))`), `[[["heard"],"7"]]`)
}

// switchable serves one site after another at one address, or with none drops every connection.
type switchable struct{ dir atomic.Value }

func (s *switchable) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	dir := s.dir.Load().(string)
	if dir == "" {
		panic(http.ErrAbortHandler)
	}
	w.Header().Set("Cache-Control", "no-store")
	http.FileServer(http.Dir(dir)).ServeHTTP(w, r)
}

func TestAnOfflineSitePlaysWithNoNetworkAndTakesUpANewVersion(t *testing.T) {
	second := copyOf(t, fixture)
	edit(t, second, "scenes/hall.json", `"entities": [`, `"entities": [{"name": "new"},`)
	host, page := &switchable{}, bt.NewPage(t)
	game := bt.ServeHandler(t, host)
	isNew := func() bool {
		page.Open(game)
		return bt.Eval[bool](page, `game.loadScene("hall").then(() => game.state()).then((s) => s.entities.some((e) => e.name === "new"))`)
	}
	for i, folder := range []string{fixture, second} {
		dist := bt.SiteWith(t, folder, "", site.Options{Offline: true})
		host.dir.Store(dist)
		equal(t, "new, online", isNew(), i == 1)
		page.Do(`fetch("flint-build.json").then((r) => r.json()).then((build) => (window.version = build.version))`)
		page.Wait(`Promise.all([caches.keys(), navigator.serviceWorker.ready]).then(([names, r]) => names.length === 1 && names[0].endsWith(version) && !r.installing && !r.waiting)`)
		equal(t, "the manifest", bt.Eval[string](page, `fetch(document.querySelector("link[rel=manifest]").href).then((r) => r.json()).then((m) => m.display)`), "fullscreen")
		host.dir.Store("")
		equal(t, "new, offline", isNew(), i == 1)
	}
}

func TestAMakersOwnWorkerCanKeepTheSite(t *testing.T) {
	dist, host, page := bt.Site(t, fixture, ""), &switchable{}, bt.NewPage(t)
	ok(t, os.WriteFile(filepath.Join(dist, "mine.js"), []byte(`
		oninstall = (e) => e.waitUntil(fetch("flint-build.json").then((r) => r.json()).then(async (build) =>
			(await caches.open("mine")).addAll(["./", ...build.runtime, ...Object.keys(build.files).filter((f) => f !== "index.html")])));
		onfetch = (e) => e.respondWith(caches.match(e.request).then((kept) => kept ?? fetch(e.request)));`), 0o644))
	host.dir.Store(dist)
	game := bt.ServeHandler(t, host)
	page.Open(game)
	page.Do(`navigator.serviceWorker.register("mine.js").then(() => navigator.serviceWorker.ready).then(() => {})`)
	host.dir.Store("")
	page.Open(game)
	page.Do(`game.loadScene("hall")`)
}

func TestThePlayerIsUnpackedWhenItsWorkerNeverArrives(t *testing.T) {
	var asked atomic.Bool
	page := bt.NewPage(t)
	page.Open(bt.ServeHandler(t, before(builtSite(t, fixture), func(_ http.ResponseWriter, r *http.Request) bool {
		if !strings.HasSuffix(r.URL.Path, "/decoder-worker.js") {
			return false
		}
		asked.Store(true)
		select {
		case <-r.Context().Done():
		case <-t.Context().Done():
		}
		return true
	})))
	page.Wait("game.state().then((s) => s.tick > 0)")
	equal(t, "the worker was asked for", asked.Load(), true)
}
