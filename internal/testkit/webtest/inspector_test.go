//go:build !js

package webtest

import (
	"fmt"
	"image/color"
	"net/http"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
)

// panel works the inspector as a user does.
type panel struct{ *bt.Page }

func inPanel(selector string) string {
	return `document.querySelector("flint-inspector")?.shadowRoot.querySelector(` + strconv.Quote(selector) + `)`
}

func (p panel) click(selector string) {
	p.Wait(inPanel(selector) + "?.checkVisibility()")
	p.ClickOn(inPanel(selector))
}

func (p panel) reads(selector, text string) {
	p.Wait(inPanel(selector) + "?.textContent.includes(" + strconv.Quote(text) + ")")
}

func (p panel) write(selector, text string) {
	p.click(selector)
	p.Do(inPanel(selector) + ".select()")
	bt.Call(p.Page, input.InsertText, input.InsertTextParams{Text: text})
}

func (p panel) rewind(tick int) {
	p.Do(fmt.Sprintf(`{ const slider = %s; slider.value = %d; slider.dispatchEvent(new Event("input")) }`, inPanel("#timeline"), tick))
	p.reads("#tick", fmt.Sprint("tick ", tick, " of"))
}

func (p panel) pick(x, y float64) {
	p.click("#pick")
	at := bt.Eval[[2]float64](p.Page, fmt.Sprintf(`{ const box = game.getBoundingClientRect(), scale = box.width / 640;
		[box.left + %v * scale, box.top + %v * scale] }`, x, y))
	p.Click(at[0], at[1])
}

// shows reports whether the game has a pixel of a colour.
func (p panel) shows(want color.RGBA) bool {
	picture := p.Screenshot()
	for i := range 640 * 360 {
		if picture.RGBAAt(i%640, i/640) == want {
			return true
		}
	}
	return false
}

func TestTheInspectorFindsWhyADoorStaysShutAndMendsIt(t *testing.T) {
	p := panel{bt.NewPage(t)}
	p.Resize(1040, 720, 1)
	var fetches atomic.Int32
	embed(t, p.Page, bt.ServeHandler(t, before(bt.Site(t, "testdata/inspected", ""), func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/flint-inspector.js" {
			fetches.Add(1)
		}
		return false
	})), "paused")
	p.Do("game.ready")
	equal(t, "fetches of the panel before it is opened", fetches.Load(), 0)
	equal(t, "the button is hidden in a built site", bt.Eval[bool](p.Page, `game.shadowRoot.querySelector("[part=inspect]").hidden`), true)

	p.Do("game.inspect()")
	p.reads("#list", "<img src=x onerror=alert(1)>")
	equal(t, "a name made markup", bt.Eval[bool](p.Page, inPanel("img")+" !== null"), false)
	p.Step(20)
	atTick20 := p.State().Hash
	p.Step(30)
	p.pick(200, 225)
	p.reads("#heading", "door")
	p.click("#as-trigger")
	p.click("#list button")
	p.reads("#heading", "hero")
	p.click("#as-entity")
	p.reads("#verdict", `hero overlaps door, but is masked out: its layer is "player", and the mask is ["Player"]`)
	p.reads("#story", "tick 31: hero overlaps door")
	amber, pink := color.RGBA{255, 190, 50, 255}, color.RGBA{255, 60, 130, 255}
	equal(t, "a trigger is outlined", p.shows(amber), true)
	equal(t, "a contact is drawn for what is masked out", p.shows(pink), false)
	p.Save("inspector-why")

	p.rewind(21)
	p.click("#back")
	p.reads("#tick", "tick 20 of 50")
	equal(t, "the state after a rewind", p.State().Hash, atTick20)
	p.reads("#verdict", "they are 20 px apart")

	p.click("[data-tab=entities]")
	p.write("#filter", "trigger")
	p.Wait(inPanel("#list") + ".children.length === 1")
	p.click("#list button")
	p.reads("#heading", "door")
	p.write("[name=Collider] [data-field=radius]", "-3")
	p.Press("Enter")
	p.reads("[name=Collider] [role=alert]", "radius: must be more than 0, not -3")
	equal(t, "the state after an invalid edit", p.State().Hash, atTick20)
	p.Save("inspector-fault")
	p.Press("Escape")
	p.write("[name=Trigger] [data-field=mask]", `["player"]`)
	p.Press("Enter")
	p.Wait(inPanel("#tick") + `.textContent === "tick 20"`)

	p.Step(10)
	p.click("#step")
	p.reads("#verdict", "tick 31: LoadScene from door is fired on hero")
	equal(t, "a contact is drawn", p.shows(pink), true)
	p.Step(10)
	waitForFloor(t, p.Page, green)
	p.reads("#tick", "tick 41")
	p.rewind(20)
	waitForFloor(t, p.Page, blue)

	p.click("[data-tab=events]")
	p.click("#play")
	p.reads("#events", "tick 32: the scene is now hall")
	p.click("[data-tab=systems]")
	p.reads("#systems", "collision.Triggers")
	p.Wait(`parseFloat(` + inPanel("#systems td + td") + `.textContent) > 0`)
	p.click("#play")
	p.reads("#play", "Resume")
	p.Save("inspector-systems")

	p.Do(`game.loadScene({entities: Array.from({length: 10000}, (_, i) =>
		({name: "dot" + i, prefab: "dot", components: {Transform: {x: i % 125 * 5 + 8, y: Math.floor(i / 125) * 4.4 + 4}}}))}, {reset: true})`)
	p.click("[data-tab=entities]")
	p.write("#filter", "dot")
	p.reads("#count", "100 of 10,000")
	p.write("#filter", "dot9999")
	p.reads("#list", "dot9999")
	p.Resize(390, 780, 1)
	p.Frames(3)
	p.Wait(`game.getBoundingClientRect().bottom <= ` + inPanel("aside") + `.getBoundingClientRect().top`)
	p.click("#list button")
	p.reads("#heading", "dot9999")
	p.Save("inspector-narrow")

	p.click("#close")
	p.Wait(`!document.querySelector("flint-inspector") && getComputedStyle(document.documentElement).paddingBottom === "0px"`)
	equal(t, "the state has events once the panel is closed", bt.Eval[bool](p.Page, `game.step(1).then(() => game.state()).then((s) => "events" in s)`), false)
	equal(t, "fetches of the panel", fetches.Load(), 1)
}
