//go:build !js

package browsertest

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
)

// KeyDown holds a key, named by its KeyboardEvent.code: "ArrowRight", "KeyW", "Space".
func (p *Page) KeyDown(code string) {
	p.t.Helper()
	Call(p, input.DispatchKeyEvent, keyEvent("keyDown", code))
}

// KeyUp lets go of a key.
func (p *Page) KeyUp(code string) {
	p.t.Helper()
	Call(p, input.DispatchKeyEvent, keyEvent("keyUp", code))
}

// Press holds a key and lets go of it.
func (p *Page) Press(code string) {
	p.t.Helper()
	p.KeyDown(code)
	p.KeyUp(code)
}

func keyEvent(kind input.DispatchKeyEventType, code string) input.DispatchKeyEventParams {
	event := input.DispatchKeyEventParams{Type: kind, Code: code, Key: code}
	event.WindowsVirtualKeyCode = map[string]int64{
		"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "Space": 32,
		"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40,
	}[code]
	if character := strings.TrimPrefix(strings.TrimPrefix(code, "Key"), "Digit"); len(character) == 1 {
		event.Key, event.WindowsVirtualKeyCode = strings.ToLower(character), int64(character[0])
	} else if code == "Space" {
		event.Key = " "
	}
	if kind == "keyDown" && len(event.Key) == 1 {
		event.Text = event.Key
	}
	return event
}

// Click clicks at a point of the window, in CSS pixels.
func (p *Page) Click(x, y float64) {
	p.t.Helper()
	p.MoveMouse(x, y)
	event := input.DispatchMouseEventParams{Type: "mousePressed", X: x, Y: y, Button: "left", Buttons: 1, ClickCount: 1}
	Call(p, input.DispatchMouseEvent, event)
	event.Type, event.Buttons = "mouseReleased", 0
	Call(p, input.DispatchMouseEvent, event)
}

// ClickOn scrolls to the element that an expression gives, and clicks its middle.
func (p *Page) ClickOn(element string) {
	p.t.Helper()
	at := Eval[[2]float64](p, `{ const element = `+element+`; element.scrollIntoView({ block: "nearest" });
		const box = element.getBoundingClientRect(); [box.x + box.width / 2, box.y + box.height / 2] }`)
	p.Frames(2)
	p.Click(at[0], at[1])
}

// MoveMouse moves the mouse to a point.
func (p *Page) MoveMouse(x, y float64) {
	p.t.Helper()
	Call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseMoved", X: x, Y: y})
}

// Wheel turns the wheel over a point.
func (p *Page) Wheel(x, y, down float64) {
	p.t.Helper()
	// The browser wants both deltas, and one that is 0 would not be sent.
	Call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseWheel", X: x, Y: y, DeltaX: 1e-9, DeltaY: down})
}

// Touch sends "touchStart", "touchMove", "touchEnd" or "touchCancel", with the fingers that are then down.
func (p *Page) Touch(kind input.DispatchTouchEventType, fingers ...image.Point) {
	p.t.Helper()
	points := []*input.TouchPoint{}
	for _, at := range fingers {
		points = append(points, &input.TouchPoint{X: float64(at.X), Y: float64(at.Y)})
	}
	Call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
}

// Frames waits until the page has drawn n more frames.
func (p *Page) Frames(n int) {
	p.t.Helper()
	for range n {
		p.Do("new Promise(requestAnimationFrame)")
	}
}

// Screenshot returns the window's pixels, once the game has had time to draw its present state.
func (p *Page) Screenshot() *image.RGBA {
	p.t.Helper()
	decoded, err := png.Decode(bytes.NewReader(p.capture()))
	check(p.t, err)
	pixels := image.NewRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return pixels
}

// Save writes a screenshot as name.png in the folder FLINT_SCREENSHOTS, if that is set.
func (p *Page) Save(name string) {
	p.t.Helper()
	if dir := os.Getenv("FLINT_SCREENSHOTS"); dir != "" {
		check(p.t, os.MkdirAll(dir, 0o755))
		check(p.t, os.WriteFile(filepath.Join(dir, name+".png"), p.capture(), 0o644))
	}
}

func (p *Page) capture() []byte {
	p.t.Helper()
	p.Frames(3)
	return Call(p, page.CaptureScreenshot, page.CaptureScreenshotParams{OptimizeForSpeed: new(true)}).Data
}
