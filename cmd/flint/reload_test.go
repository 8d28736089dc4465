//go:build unix

package main_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/chromedp/cdproto/input"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
)

// stateHas is a condition on the state s and its entity e of a name. A call fails while the page is replaced.
func stateHas(name, condition string) string {
	return fmt.Sprintf(`game.state().then((s) => s.entities.some((e) => e.name === %q && %s), () => false)`, name, condition)
}

func inPanel(selector string) string {
	return `document.querySelector("flint-inspector")?.shadowRoot.querySelector(` + strconv.Quote(selector) + `)`
}

func TestServeShowsEverySaveInTheStartersSecondRoom(t *testing.T) {
	flint, sh, page := installed(t), newShell(t), bt.NewPage(t)
	sh.run(flint, "new", ".")
	page.Open(bt.StartServe(t, sh.command(flint, "serve", ".", "--port", "0")))
	page.Do("game.ready")

	// With a fault in another file, a save still shows, and the fault outlasts the door that the hero is put in.
	sh.edit("scenes/settings.json", `"Panel"`, `"Pnael"`)
	page.Wait(shownError + `.includes("Pnael")`)
	sh.edit("scenes/meadow.json", `"x": 120`, `"x": 590`)
	page.Wait(stateHas("hero", "e.components.Transform.x === 590"))
	// The edit is made again if a reload that is still under way refuses it or takes it back.
	page.Wait(`game.state().then((s) => s.scene === "cave" ||
		game.call("inspector.edit", {selected: "hero", component: "spatial.Transform", fields: '{"x": 610}'}).then(() => game.step(3)).then(() => false, () => false))`)
	const inCave = `s.scene === "cave" && e.components.Transform.x === 60`
	page.Wait(stateHas("hero", inCave))
	contains(t, bt.Eval[string](page, shownError), "Pnael")
	sh.edit("scenes/settings.json", `"Pnael"`, `"Panel"`)
	page.Wait("!" + shownError)

	sh.edit("game.json", `"speed": 160`, `"speed": 170`)
	page.Wait(stateHas("hero", inCave+" && e.components.TopDown.speed === 170"))
	sh.edit("scenes/meadow.json", `"name": "hero"`, `"name": "ann"`)
	page.Wait(stateHas("ann", inCave+` && !s.entities.some((other) => other.name === "hero")`))

	sh.write("page.css", `h1 { width: 11px }`)
	sh.write("index.html", `<!doctype html><link rel="icon" href="data:,"><link rel="stylesheet" href="page.css"><h1>Mine</h1>`+bt.Embed("./", ""))
	page.Wait(`document.querySelector("h1")?.offsetWidth === 11`)
	page.Wait(stateHas("ann", inCave))
	sh.edit("page.css", "11", "22")
	page.Wait(`document.querySelector("h1")?.offsetWidth === 22`)
	page.Wait(stateHas("ann", inCave))
}

func TestServeShowsTheFaultOfAStartMapInEveryTab(t *testing.T) {
	flint, sh, page := installed(t), newShell(t), bt.NewPage(t)
	sh.write("game.json", `{"start": "a", "scenes": {"a": "a.tmx"}}`)
	sh.write("a.tmx", `<map tilewidth="8" tileheight="8"><objectgroup></map>`)
	address := bt.StartServe(t, sh.command(flint, "serve", ".", "--port", "0"))
	page.Open(address)
	page.Wait(`events.some((e) => e.detail.fatal)`)
	page.Wait(shownError + `.startsWith("a.tmx:1:")`)

	// The tabs share six connections. These need only their frames, so they are kept from starting players.
	var tab *bt.Page
	for range 7 {
		tab = page.NewTab()
		tab.BeforeScripts(`HTMLCanvasElement.prototype.getContext = () => null`)
		tab.Open(address)
		tab.Wait(shownError + `.startsWith("a.tmx:1:")`)
	}
	sh.edit("a.tmx", "<objectgroup>", "\n<objectgroup>")
	tab.Wait(shownError + `.startsWith("a.tmx:2:")`)
}

func TestTheInspectorUnderServeHidesNothing(t *testing.T) {
	flint, sh, page := installed(t), newShell(t), bt.NewPage(t)
	sh.run(flint, "new", ".")
	page.Resize(1040, 480, 1)
	page.Open(bt.StartServe(t, sh.command(flint, "serve", ".", "--port", "0")))
	page.Do("game.ready.then(() => game.inspect())")
	page.Wait(`game.getBoundingClientRect().right <= ` + inPanel("aside") + `.getBoundingClientRect().left`)
	click := func(element string) {
		page.Wait(element + "?.checkVisibility()")
		page.Do(element + `.scrollIntoView({block: "nearest"})`)
		page.ClickOn(element)
	}
	reads := func(selector, text string) {
		page.Wait(inPanel(selector) + "?.textContent.includes(" + strconv.Quote(text) + ")")
	}
	enter := func(field, text string) {
		click(inPanel(field))
		page.Do(inPanel(field) + ".select()")
		bt.Call(page, input.InsertText, input.InsertTextParams{Text: text})
		page.Press("Enter")
	}
	const width = "[name=Collider] [data-field=width]"

	// The fifth entity is a wall, which has no name to be found by. The third is the door.
	for _, c := range []struct{ row, before, file, old, edited, after string }{
		{"5", "640", "scenes/meadow.json", `"width": 640`, `"width": 600`, "600"},
		{"3", "16", "game.json", `"width": 16`, `"width": 20`, "20"},
	} {
		click(inPanel("#list button:nth-child(" + c.row + ")"))
		page.Wait(inPanel(width) + "?.value === '" + c.before + "'")
		sh.edit(c.file, c.old, c.edited)
		page.Wait(inPanel(width) + "?.value === '" + c.after + "'")
	}

	for _, c := range [][3]string{
		{width, "12,5", "width: write the number as 12.5"},
		{"[name=Trigger] [data-field=mask]", "player", `mask: write the list as ["player"]`},
	} {
		enter(c[0], c[1])
		reads("form [role=alert]:not(:empty)", c[2])
		page.Wait(inPanel("form [role=alert]:not(:empty)") + ".getBoundingClientRect().bottom <= innerHeight + 1")
		page.Save("inspector-hint")
		page.Press("Escape")
	}

	click(inPanel("#step"))
	reads("#play", "Resume")
	page.Step(5)
	enter(width, "12.5")
	page.Wait(stateHas("door", "e.components.Collider.width === 12.5"))
	click(inPanel("#back"))
	reads("#undone", "before you edited door's Collider")
	page.Save("inspector-undone")
	click(inPanel("#step"))
	page.Wait(inPanel("#undone") + `.textContent === ""`)

	click(inPanel("#close"))
	page.Wait(fmt.Sprintf("game.state().then((s) => s.tick > %d)", page.State().Tick))

	page.Do(`game.inspect().then(() => {
		const other = Object.assign(document.createElement("flint-game"), {id: "other", src: "game.json", loading: "click"});
		return document.body.appendChild(other).inspect();
	})`)
	page.Wait(`[...document.querySelectorAll("flint-inspector")].map((panel) => panel.game.id).join() === "other"`)
}
