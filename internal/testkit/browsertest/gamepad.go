//go:build !js

package browsertest

import "fmt"

// Gamepad is how a standard gamepad is held: its left stick, and whether A is down.
type Gamepad struct {
	X, Y float64
	A    bool
}

// PlugIn shows gamepads to the newest frame, since Chromium cannot emulate one. nil is an empty port.
func (p *Page) PlugIn(pads ...*Gamepad) {
	p.t.Helper()
	var list string
	for index, pad := range pads {
		if pad == nil {
			list += "null,"
			continue
		}
		list += fmt.Sprintf(`{
			id: "pad", index: %d, connected: true, mapping: "standard", axes: [%g, %g, 0, 0],
			buttons: Array.from({ length: 17 }, (_, i) => %t && i === 0).map((pressed) => ({ pressed, value: +pressed })),
		},`, index, pad.X, pad.Y, pad.A)
	}
	EvalInFrame[bool](p, "navigator.getGamepads = () => ["+list+"]; true")
	p.Frames(5)
}
