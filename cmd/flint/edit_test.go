//go:build unix

package main_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
)

func TestATwoRoomGameIsMadeInTheEditor(t *testing.T) {
	sh, flint := newShell(t), installed(t)
	ok(t, os.Mkdir(filepath.Join(sh.dir, "game"), 0o755))
	e := edit(t, sh, flint)
	drop := func(piece string, x, y float64) { e.drag(e.middleOf(piece), e.at(x, y)) }

	e.click("Game")
	e.fill("Add section", "counters", "Add entry to counters", "keys")

	drop("Add Box", 80, 176)
	e.fill("Name", "hero", "Add component", "TopDown", "TopDown.speed", "240", "Add component", "Persistent")

	drop("Add Circle", 200, 100)
	e.drag(e.at(200, 104), e.at(80, 80))
	e.fill("Name", "key", "Add component", "Trigger", "Add firing to Trigger.onEnter", "ChangeCounter",
		"Trigger.onEnter.ChangeCounter.counter", "keys", "Add firing to Trigger.self", "Destroy")

	e.click("New scene")
	e.typeIn("hall")
	drop("Add Marker", 48, 176)
	e.fill("Name", "mat")
	drop("Add Text", 280, 80)
	e.fill("Text.text", "You are in!")
	e.click("Open scene")
	e.Press("ArrowUp")
	e.key("Enter")
	e.Wait("!!" + labelled("hero"))

	drop("Add Box", 320, 176)
	e.drag(e.at(328, 184), e.at(328, 296))
	e.drag(e.at(320, 168), e.at(320, 56))
	e.fill("Name", "door", "Shape.color", "brown", "Add component", "Trigger", "Trigger.if", "kees > 0")
	e.Wait(problems + `.includes('did you mean "keys"')`)
	e.ClickOn(`document.querySelector(".problems button")`)
	e.typeIn("keys > 0")
	e.fill("Add firing to Trigger.onEnter", "LoadScene", "Trigger.onEnter.LoadScene.scene", "hall", "Trigger.onEnter.LoadScene.at", "mat")
	e.Wait(problems + ` === "No faults"`)
	e.Save("editor")

	e.click("Play")
	e.WaitInFrame("document.hasFocus()")
	walk := func(key, until string) {
		t.Helper()
		e.KeyDown(key)
		e.Wait(`game.state().then((s) => { const named = (name) => s.entities.find((e) => e.name === name), hero = named("hero").components.Transform; return ` + until + ` })`)
		e.KeyUp(key)
	}
	walk("ArrowRight", `hero.x > 340 && s.scene === "main"`)
	e.Save("editor-playing")
	e.click("Stop")
	e.click("Play")
	e.WaitInFrame("document.hasFocus()")
	// Between two looks the hero may walk far, so the rest goes by ticks.
	e.Do("game.pause()")
	for _, leg := range []struct {
		key   string
		ticks int
	}{{"ArrowUp", 25}, {"ArrowRight", 70}} {
		e.KeyDown(leg.key)
		e.Step(leg.ticks)
		e.KeyUp(leg.key)
	}
	e.Wait(`game.state().then((s) => s.scene === "hall")`)
	e.click("Stop")

	e.save()
	sh.run(flint, "check", "--strict", "game")
	e.wantFile("scenes/main.json", `{
  "entities": [
    {"name": "hero", "components": {
      "Transform": {"x": 80, "y": 176},
      "Collider": {"shape": "box", "width": 16, "height": 16},
      "Shape": {"color": "#8fb4ff"},
      "TopDown": {"speed": 240},
      "Persistent": {}
    }},
    {"name": "key", "components": {
      "Transform": {"x": 80, "y": 80},
      "Collider": {"shape": "circle", "radius": 8},
      "Shape": {"color": "#ffd84a"},
      "Trigger": {"onEnter": {"ChangeCounter": {"counter": "keys"}}, "self": {"Destroy": {}}}
    }},
    {"name": "door", "components": {
      "Transform": {"x": 320, "y": 176},
      "Collider": {"shape": "box", "width": 16, "height": 240},
      "Shape": {"color": "brown"},
      "Trigger": {"if": "keys > 0", "onEnter": {"LoadScene": {"scene": "hall", "at": "mat"}}}
    }}
  ]
}
`)
	contains(t, e.file("game.json"), "  \"scenes\": {\n    \"main\": \"scenes/main.json\",\n    \"hall\": \"scenes/hall.json\"\n  },\n  \"config\": {\"counters\": {\"keys\": {}}}\n}\n")
}

const (
	yardManifest = `{"start": "yard", "scenes": {"yard": "yard.json", "hall": "hall.json"}, "data": {"shop": "shop.json"}, "prefabs": {
  "guard": {"components": {"Collider": {"shape": "circle", "radius": 8}, "Shape": {"color": "red"}, "Chaser": {"target": "hero"}}}
}}`
	yard = "// The yard.\r\n{\"entities\": [\r\n" +
		"\t{\"name\": \"hero\", \"components\": {\"transform\": {\"x\": 80, \"y\": 80.0}, \"Persistent\": {}, \"Health\": {}}}, // ours\r\n" +
		"\t{\"name\": \"guard\", \"prefab\": \"guard\", \"components\": {\"Transform\": {\"x\": 200, \"y\": 80}}},\r\n" +
		"\t{\"name\": \"door\", \"components\": {\"Transform\": {\"x\": 400, \"y\": 200}, \"Collider\": {\"shape\": \"polygon\", \"points\": [[0, -32], [32, 32], [-32, 32]]},\r\n" +
		"\t\t\"Trigger\": {\"if\": \"hero.Health.points > 0\", \"onEnter\": {\"LoadScene\": {\"scene\": \"hall\", \"at\": \"mat\"}, \"Transition\": {\"to\": \"guard\"}}}}},\r\n" +
		"\t{\"name\": \"floor\", \"components\": {\"Transform\": {\"x\": 0, \"y\": 256}, \"Tilemap\": {\"rows\": [\"##..\", \"##..\"], \"legend\": {\"#\": {\"color\": \"gray\"}}}}},\r\n" +
		"]}\r\n"
	hall = `{"entities": [{"name": "mat", "components": {"Transform": {}}}], "ui": [{"components": {"Text": {}, "Bind": {"self.Text.text": "hero: {hero.Health.points}"}}}]}`
)

func TestEditingAGameThatWasWrittenByHand(t *testing.T) {
	sh := newShell(t)
	ok(t, os.Mkdir(filepath.Join(sh.dir, "game"), 0o755))
	files := map[string]string{"game.json": yardManifest, "yard.json": yard, "hall.json": hall, "shop.json": `{"sword": {"price": 5}}`}
	for name, text := range files {
		sh.write("game/"+name, text)
	}
	e := edit(t, sh, installed(t))
	// want takes a file's name, a part of it and what that has become, in turns. Then it undoes the work, past the save.
	want := func(changes ...string) {
		t.Helper()
		e.save()
		for name, text := range files {
			for i := 0; i < len(changes); i += 3 {
				if changes[i] == name {
					contains(t, text, changes[i+1])
					text = strings.Replace(text, changes[i+1], changes[i+2], 1)
				}
			}
			e.wantFile(name, text)
		}
		for !bt.Eval[bool](e.Page, labelled("Undo")+".disabled") {
			e.key("Ctrl+z")
		}
		e.save()
		for name, text := range files {
			e.wantFile(name, text)
		}
	}

	e.click("hero")
	e.fill("Transform.x", "96", "Name", "the knight")
	want("yard.json", `"hero", "components": {"transform": {"x": 80`, `"the knight", "components": {"transform": {"x": 96`, "yard.json", `"hero.Health`, `"entity('the knight').Health`,
		"game.json", `"hero"`, `"the knight"`, "hall.json", "{hero.", "{entity('the knight').")

	e.click("guard")
	e.fill("Shape.color", "blue", "Collider.radius", "9")
	e.click("Move Shape.color into the prefab")
	e.click("Revert Collider.radius")
	e.click("Remove Chaser")
	want("game.json", `"red"`, `"blue"`, "yard.json", `"x": 200, "y": 80}`, `"x": 200, "y": 80}, "Chaser": null`)

	e.fill("Parent", "hero")
	want("yard.json", "\t{\"name\": \"guard\", \"prefab\": \"guard\", \"components\": {\"Transform\": {\"x\": 200, \"y\": 80}}},\r\n", "", "yard.json", `"to": "guard"`, `"to": "hero/guard"`,
		"yard.json", `"Health": {}}}`, `"Health": {}}, "children": [`+"\r\n\t\t"+`{"name": "guard", "prefab": "guard", "components": {"Transform": {"x": 120, "y": 0}}}`+"\r\n\t]}")

	e.drag(e.at(40, 40), e.at(240, 120))
	e.key("Shift+ArrowDown")
	want("yard.json", "80.0", "88", "yard.json", `200, "y": 80`, `200, "y": 88`)

	e.click("guard")
	e.key("Ctrl+c", "copy")
	e.key("Delete")
	e.key("Ctrl+v", "paste")
	e.key("Ctrl+d")
	guard := func(name, x, y string) string {
		return "\t{\"name\": \"" + name + `", "prefab": "guard", "components": {"Transform": {"x": ` + x + `, "y": ` + y + "}}},\r\n"
	}
	want("yard.json", guard("guard", "200", "80"), "", "yard.json", "\r\n]}", "\r\n"+guard("guard", "208", "88")+guard("guard2", "216", "96")+"]}")

	e.click("door")
	e.Save("editor-door")
	e.drag(e.at(432, 232), e.at(448, 240))
	e.drag(e.at(400, 146), e.at(500, 200))
	want("yard.json", "[32, 32], [-32", "[48, 40], [-32", "yard.json", `400, "y": 200`, `400, "y": 200, "rotation": 90`)

	e.click("floor")
	e.click("Eraser")
	e.drag(e.at(8, 264), e.at(24, 264))
	e.click("Rectangle")
	e.drag(e.at(56, 264), e.at(72, 280))
	e.Save("editor-tiles")
	e.click("Fill")
	e.drag(e.at(8, 264), e.at(8, 264))
	want("yard.json", `["##..", "##.."]`, `["#####", "#####"]`)

	e.click("Open the data shop")
	e.fill("sword.price", "7")
	want("shop.json", "5", "7")

	e.click("hero")
	e.click("Health.points")
	e.typeIn("12,5")
	contains(t, bt.Eval[string](e.Page, notice), "12.5")

	// A change on disk is taken up, unsaved work outlasts a reload, and when both have changed the editor asks.
	sh.edit("game/yard.json", `"floor"`, `"<b>lawn"`)
	e.click("<b>lawn")
	e.fill("Transform.x", "4")
	sh.edit("game/hall.json", "mat", "rug")
	e.Wait(problems + `.includes("rug")`)
	e.Open(bt.Eval[string](e.Page, "location.origin"))
	e.settle()
	sh.edit("game/yard.json", "// ours", "// theirs")
	e.click("Keep mine")
	e.save()
	contains(t, e.file("yard.json"), `"x": 4, "y": 256`)
}

func TestEveryFormOfTheDemoOpens(t *testing.T) {
	sh := newShell(t)
	ok(t, os.CopyFS(filepath.Join(sh.dir, "game"), os.DirFS(filepath.Join(bt.Root(t), "web/demo"))))
	e := edit(t, sh, installed(t))
	e.Do(`window.thrown = []; for (const type of ["error", "unhandledrejection"]) addEventListener(type, (e) => thrown.push(e.message ?? String(e.reason)))`)
	for _, scene := range bt.Eval[[]string](e.Page, `[...`+labelled("Open scene")+`.options].map((o) => o.value)`) {
		e.Do(fmt.Sprintf(`Object.assign(%s, {value: %q}).onchange()`, labelled("Open scene"), scene))
		e.settle()
		e.Do(`(async () => { for (const row of document.querySelectorAll("[role=treeitem]")) { row.click(); await new Promise((next) => setTimeout(next)) } })()`)
		e.Save("editor-" + scene)
		if said := bt.Eval[string](e.Page, problems+` + thrown.join()`); said != "No faults" {
			t.Errorf("%s: %s", scene, said)
		}
	}
}

func TestTheEditorShowsGoComponentsAndLeavesMapsAlone(t *testing.T) {
	sh, flint := newShell(t), installed(t)
	sh.run(flint, "new", "game", "--go")
	sh.write("game/field.tmx", `<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
		<objectgroup id="1" name="Things"><object id="1" name="rock" class="wall" x="300" y="100" width="32" height="32"/></objectgroup></map>`)
	sh.edit("game/scenes/meadow.json", `"entities"`, `"include": ["../field.tmx"], "entities"`)
	e := edit(t, sh, flint)
	e.click("coin")
	e.fill("Spin.speed", "45")
	e.click("rock")
	e.Save("editor-map")
	e.key("Delete")
	contains(t, bt.Eval[string](e.Page, notice), "field.tmx is a level from another editor")
	e.save()
	contains(t, e.file("scenes/meadow.json"), `"Spin": {"speed": 45}`)
}

// BenchmarkDragging moves one of many entities, all in sight, and gives the page's own time for a frame of that and for the drop.
func BenchmarkDragging(b *testing.B) {
	flint := installed(b)
	for _, n := range []int{500, 5000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			sh, crates := newShell(b), []string{}
			sh.run(flint, "new", "game")
			for i := range n {
				crates = append(crates, fmt.Sprintf(`{"name": "c%d", "prefab": "wall", "components": {"Transform": {"x": %d, "y": %d}, "Collider": {"width": 5, "height": 5}}}`, i, 20+i%100*6, 30+i/100*6))
			}
			sh.write("game/scenes/meadow.json", "{\"entities\": [\n"+strings.Join(crates, ",\n")+`, {"name": "hero", "prefab": "hero", "components": {"Transform": {"x": 320, "y": 12}}}, {"name": "doorstep", "components": {"Transform": {}}}]}`)
			e := edit(b, sh, flint)
			busy := func() time.Duration {
				metrics := bt.Call(e.Page, performance.GetMetrics, cdp.Empty{}).Metrics
				return time.Duration(metrics[slices.IndexFunc(metrics, func(m *performance.Metric) bool { return m.Name == "ScriptDuration" })].Value * float64(time.Second))
			}
			bt.Call(e.Page, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
			e.mouse("mousePressed", e.at(320, 12))
			e.Do(`window.frames_ = 0; (function count() { frames_++; requestAnimationFrame(count) })()`)
			start, before, at := time.Now(), busy(), e.at(320, 12)
			for b.Loop() {
				at[1] = 200 + float64(int(at[1]+8)%300)
				e.mouse("mouseMoved", at)
			}
			frames := bt.Eval[float64](e.Page, "frames_")
			b.ReportMetric(frames/time.Since(start).Seconds(), "frames/s")
			b.ReportMetric((busy()-before).Seconds()*1000/frames, "script-ms/frame")
			start = time.Now()
			e.mouse("mouseReleased", at)
			b.ReportMetric(time.Since(start).Seconds()*1000, "drop-ms")
			e.Wait(`game.ariaBusy === "false"`)
			b.ReportMetric(time.Since(start).Seconds()*1000, "checked-ms")
			if e.save(); strings.Contains(e.file("scenes/meadow.json"), `"y": 12}`) {
				b.Error("the hero has not moved")
			}
		})
	}
}
