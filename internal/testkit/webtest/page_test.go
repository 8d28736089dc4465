//go:build !js

package webtest

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/memory"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
)

func TestAStrictHostShowsAGameFromACarelessServer(t *testing.T) {
	// "localhost" makes the game another site, in a process of its own.
	game := strings.Replace(bt.ServeHandler(t, before(bt.Site(t, fixture, ""), func(w http.ResponseWriter, r *http.Request) bool {
		if strings.Contains(r.URL.Path, ".wasm") {
			w.Header().Set("Content-Type", "text/plain")
		}
		return false
	})), "127.0.0.1", "localhost", 1)
	page := bt.NewPage(t)
	page.BeforeScripts(`window.violations = []; addEventListener("securitypolicyviolation", (e) => violations.push(e.violatedDirective))`)
	page.Open(bt.ServeHandler(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", fmt.Sprintf(
			"default-src 'none'; img-src 'self'; script-src %s; frame-src %[1]s; require-trusted-types-for 'script'; trusted-types 'none'", game))
		w.Header().Set("Permissions-Policy", "gamepad=(), fullscreen=()")
		fmt.Fprint(w, "<!doctype html>", bt.Embed(game, ""))
	})))
	page.Wait("game.state().then((s) => s.tick > 10)")
	waitForFloor(t, page, blue)
	equal(t, "the focus", bt.Eval[string](page, "document.activeElement.localName"), "body")
	equal(t, "violations", bt.Eval[string](page, "violations.join()"), "")
	equal(t, "the size", bt.Eval[string](page, "game.clientWidth + 'x' + game.clientHeight"), "624x351")
}

func TestTwoGamesStayApartAndStrangersAreIgnored(t *testing.T) {
	game := bt.Serve(t, bt.Site(t, fixture, ""))
	page := bt.NewPage(t)
	page.Open(bt.Host(t, `<style>flint-game { width: 300px }</style><iframe id="stranger"></iframe>`+
		bt.Embed(game, "paused")+bt.Embed(game, `paused id="other" scene="hall"`)))
	page.Do(`Promise.all([game.step(3), other.step(5)])`)

	// A greeting from its own frame would restart a game. These differ from that in the window alone.
	page.Do(fmt.Sprintf(`for (const source of [window, stranger.contentWindow]) {
		dispatchEvent(new MessageEvent("message", { data: { flint: "hello" }, origin: new URL(%q).origin, source }));
	}`, game))
	equal(t, "the games", bt.Eval[string](page, `Promise.all([game.state(), other.state()]).then((all) => all.map((s) => s.scene + s.tick).join())`),
		"yard3,hall5")
	equal(t, "errors", bt.Eval[int](page, `events.filter((e) => e.type === "flint-error").length`), 0)

	// A bare frame is told to start by a sibling first, and by its parent second.
	equal(t, "who the frame answers", bt.Eval[string](page, fmt.Sprintf(`new Promise((answered) => {
		const frame = Object.assign(document.createElement("iframe"), { src: %q });
		const start = "(target, heard) => { const { port1, port2 } = new MessageChannel(); port1.onmessage = heard;" +
			"target.postMessage({ flint: 'start', options: { src: 'not a URL' } }, '*', [port2]) }";
		frame.onload = () => {
			stranger.contentWindow.eval(start)(frame.contentWindow, () => answered("the sibling"));
			window.eval(start)(frame.contentWindow, () => answered("the parent"));
		};
		document.body.append(frame);
	})`, game+"flint-frame.html")), "the parent")
}

func TestTheGameIsAGoodGuest(t *testing.T) {
	page := bt.NewPage(t)
	page.Resize(640, 400, 1)
	page.Open(bt.Host(t, `<style>html { scrollbar-width: none } body { margin: 0; height: 3000px }</style>`+
		bt.Embed(bt.Serve(t, bt.Site(t, fixture, "")), "")+`<input id="next">`))
	const hinted = `!game.shadowRoot.querySelector("[part=hint]").hidden`
	const heroX = `game.state().then((s) => s.entities.find((e) => e.name === "hero").components.Transform.x)`
	page.Wait(hinted)
	page.Save("unfocused")

	page.Click(320, 100)
	page.Wait("!" + hinted)
	page.Press("Tab")
	page.Wait("document.activeElement === next && " + hinted)
	start := page.State()
	page.KeyDown("KeyA")
	page.Wait(fmt.Sprintf("game.state().then((s) => s.tick > %d) ", start.Tick+5))
	page.KeyUp("KeyA")
	equal(t, "what was typed", bt.Eval[string](page, "next.value"), "a")
	equal(t, "the hero's x while typing", bt.Eval[float64](page, heroX), 100)

	page.Click(320, 100)
	page.Wait("!" + hinted)
	page.KeyDown("ArrowDown")
	page.KeyDown("KeyA")
	page.Wait(heroX + ".then((x) => x < 100)")
	page.KeyUp("KeyA")
	page.KeyUp("ArrowDown")
	equal(t, "the scroll after an arrow key", bt.Eval[float64](page, "scrollY"), 0)

	page.ClickOn(`game.shadowRoot.querySelector("[part=fullscreen]")`)
	page.Wait("document.fullscreenElement === game && game.clientHeight === innerHeight")
	page.Do("document.exitFullscreen()")

	page.Resize(640, 400, 2)
	page.WaitInFrame(`document.querySelector("canvas").width === 1280`)
	equal(t, "the frame's width after a zoom", bt.Eval[float64](page, `game.shadowRoot.querySelector("iframe").getBoundingClientRect().width`), 640)

	page.Wheel(320, 100, 200)
	page.Wait("scrollY > 0")
}

func TestALazyGameWaitsToBeScrolledToAndTakesItsAspect(t *testing.T) {
	game := copyOf(t, fixture)
	edit(t, game, "game.json", `"start"`, `"config": {"view": {"width": 400, "height": 100}}, "start"`)
	page := bt.NewPage(t)
	page.Open(bt.Host(t, `<div style="height: 3000px"></div>`+
		bt.Embed(bt.Serve(t, bt.Site(t, game, "")), `loading="lazy" style="width: 600px"`)))
	page.Frames(5)
	equal(t, "frames while far away", bt.Eval[int](page, `game.shadowRoot.querySelectorAll("iframe").length`), 0)
	page.Do("game.scrollIntoView(); game.ready")
	equal(t, "the height", bt.Eval[int](page, "game.clientHeight"), 150)
}

func TestRemovingAndRestartingLeaveNothingBehind(t *testing.T) {
	page := bt.NewPage(t)
	embed(t, page, bt.Serve(t, bt.Site(t, fixture, "")), `paused style="width: 64px"`)
	page.Do("window.kept = game; game.step(5)")
	page.Do(`window.pending = game.step(1e9).catch((cause) => cause.message); game.remove()`)
	contains(t, "a pending call", bt.Eval[string](page, "pending"), "removed")
	contains(t, "a call while removed", rejection(page, "kept.state()"), "removed")
	page.Do(`document.body.append(kept); game.ready`)
	equal(t, "the tick when added again", page.State().Tick, 0)

	page.Do(`game.step(5).then(() => { game.src += "?again"; game.setAttribute("scene", "hall"); return game.ready })`)
	equal(t, "after a new src", bt.Eval[string](page, "game.state().then((s) => s.scene + s.tick)"), "hall0")

	// A frame's document keeps its wasm memory, so counting documents counts players.
	measure := func() (documents int64, heap float64) {
		bt.Call(page, runtime.DiscardConsoleEntries, cdp.Empty{})
		bt.Call(page, heapprofiler.CollectGarbage, cdp.Empty{})
		usage := bt.Call(page, runtime.GetHeapUsage, cdp.Empty{})
		return bt.Call(page, memory.GetDOMCounters, cdp.Empty{}).Documents, usage.UsedSize + usage.BackingStorageSize
	}
	documents, heap := measure()
	for range 20 {
		page.Do(`events.length = 0; game.remove(); document.body.append(kept); game.step(2)`)
	}
	bt.Until(t, "memory is level", func() bool {
		nowDocuments, nowHeap := measure()
		return nowDocuments <= documents && nowHeap < heap+4e6
	})
}

func TestNoWebGL(t *testing.T) {
	page := bt.NewPage(t, chromedp.Flag("disable-3d-apis", true))
	embed(t, page, bt.Serve(t, bt.Site(t, fixture, "")), "")
	contains(t, "ready", rejection(page, "game.ready"), "WebGL")
	contains(t, "the page", bt.Eval[string](page, shownError), "WebGL")
	equal(t, "the last event", bt.Eval[string](page, "events.at(-1).type"), "flint-error")
}

func TestANewDeployIsNeverMixedWithTheOld(t *testing.T) {
	changed := copyOf(t, fixture)
	edit(t, changed, "game.json", "Fixture", "Second")
	edit(t, changed, "scenes/yard.json", "#0000ff", "#ff0000")
	edit(t, changed, "scenes/hall.json", "entrance", "porch")
	live := filepath.Join(t.TempDir(), "live")
	ok(t, os.Symlink(bt.Site(t, fixture, ""), live))
	// This server lets everything be cached for good, and says that any cached copy is current.
	game := bt.ServeHandler(t, before(live, func(w http.ResponseWriter, r *http.Request) bool {
		w.Header().Set("Cache-Control", "max-age=31536000")
		if r.Header.Get("If-Modified-Since") != "" {
			w.WriteHeader(http.StatusNotModified)
			return true
		}
		return false
	}))
	host := bt.Host(t, `<style>body { margin: 0 }</style>`+bt.Embed(game, "paused"))
	page := bt.NewPage(t)
	page.Open(host)
	page.Do(`game.loadScene("hall")`)
	page.Open(host)
	page.Do("game.ready")

	ok(t, os.Remove(live))
	ok(t, os.Symlink(bt.Site(t, changed, "testdata/echo"), live))
	contains(t, "a load in the old game", rejection(page, `game.loadScene("hall")`), "newer version")
	waitForFloor(t, page, blue)

	page.Open(host)
	page.Do(`game.send("echo", "new"); game.step(1)`)
	equal(t, "the player", bt.Eval[string](page, "game.board().then((board) => board.heard)"), `"new"`)
	equal(t, "the title", bt.Eval[string](page, `events.find((e) => e.type === "flint-ready").detail.title`), "Second")
	waitForFloor(t, page, red)
	contains(t, "the hall", bt.Eval[string](page, `game.loadScene("hall"); game.step(0); game.state().then(JSON.stringify)`), "porch")
}
