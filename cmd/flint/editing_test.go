//go:build unix

package main_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
)

// editing works the editor by pointer and keyboard. Scripts only look.
type editing struct {
	*bt.Page
	sh shell
}

// edit opens the editor on the folder "game" of a shell.
func edit(t testing.TB, sh shell, flint string) editing {
	e := editing{bt.NewPage(t), sh}
	e.Resize(1280, 720, 1)
	e.Open(bt.StartServe(t, sh.command(flint, "edit", "game", "--port", "0")))
	e.settle()
	return e
}

func labelled(label string) string {
	return fmt.Sprintf(`[...document.querySelectorAll("input, select, textarea, button, [role=treeitem]")].find((e) => (e.ariaLabel ?? e.textContent) === %q)`, label)
}

const (
	notice   = `document.querySelector(".notice").textContent`
	problems = `document.querySelector(".problems").textContent`
)

func (e editing) settle() {
	e.sh.t.Helper()
	e.Frames(2)
	e.Wait(`game?.ariaBusy === "false"`)
	e.Frames(2)
}

func (e editing) click(label string) {
	e.sh.t.Helper()
	e.Wait("!!" + labelled(label))
	e.ClickOn(labelled(label))
	e.settle()
}

// key presses such as "Enter" or "Ctrl+z". The browser's own editing commands are named, as a headless one has no key map.
func (e editing) key(keys string, commands ...string) {
	e.sh.t.Helper()
	key := keys[strings.LastIndex(keys, "+")+1:]
	event := input.DispatchKeyEventParams{Type: "keyDown", Key: key, Commands: commands}
	for i, name := range []string{"Alt+", "Ctrl+", "Meta+", "Shift+"} {
		if strings.Contains(keys, name) {
			event.Modifiers |= 1 << i
		}
	}
	if keys == "Enter" {
		event.Text, event.WindowsVirtualKeyCode = "\r", 13
	}
	bt.Call(e.Page, input.DispatchKeyEvent, event)
	bt.Call(e.Page, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyUp", Key: key})
	e.settle()
}

func (e editing) typeIn(text string) {
	e.sh.t.Helper()
	e.key("Ctrl+a", "selectAll")
	bt.Call(e.Page, input.InsertText, input.InsertTextParams{Text: text})
	e.key("Enter")
}

// fill takes labels and what to type in each, in turns.
func (e editing) fill(pairs ...string) {
	e.sh.t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		e.click(pairs[i])
		e.typeIn(pairs[i+1])
		if said := bt.Eval[string](e.Page, notice); said != "" {
			e.sh.t.Fatalf("%s: %s", pairs[i], said)
		}
	}
}

// at is the point of the page that shows a point of the world, while the view is the game's screen at its own size.
func (e editing) at(x, y float64) [2]float64 {
	return bt.Eval[[2]float64](e.Page, fmt.Sprintf(`{ const box = document.querySelector(".viewport").getBoundingClientRect();
		[box.x + box.width / 2 + %v, box.y + box.height / 2 + %v] }`, x-320, y-180))
}

func (e editing) middleOf(label string) [2]float64 {
	return bt.Eval[[2]float64](e.Page, `{ const element = `+labelled(label)+`; element.scrollIntoView({ block: "nearest" });
		const box = element.getBoundingClientRect(); [box.x + box.width / 2, box.y + box.height / 2] }`)
}

func (e editing) mouse(kind input.DispatchMouseEventType, at [2]float64) {
	event := input.DispatchMouseEventParams{Type: kind, X: at[0], Y: at[1], Button: "left", Buttons: 1, ClickCount: 1}
	if kind == "mouseReleased" {
		event.Buttons = 0
	}
	bt.Call(e.Page, input.DispatchMouseEvent, event)
}

func (e editing) drag(from, to [2]float64) {
	e.sh.t.Helper()
	e.MoveMouse(from[0], from[1])
	e.mouse("mousePressed", from)
	e.mouse("mouseMoved", [2]float64{(from[0] + to[0]) / 2, (from[1] + to[1]) / 2})
	e.mouse("mouseMoved", to)
	e.mouse("mouseReleased", to)
	e.settle()
}

func (e editing) save() {
	e.sh.t.Helper()
	e.key("Ctrl+s")
	e.Wait(`document.querySelector("[role=status]").textContent === "Saved"`)
}

func (e editing) file(name string) string {
	e.sh.t.Helper()
	data, err := os.ReadFile(filepath.Join(e.sh.dir, "game", name))
	ok(e.sh.t, err)
	return string(data)
}

func (e editing) wantFile(name, want string) {
	e.sh.t.Helper()
	if got := e.file(name); got != want {
		e.sh.t.Errorf("%s is\n%s\nand not\n%s", name, got, want)
	}
}
