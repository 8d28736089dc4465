package input

import "math"

const (
	// MaxActions is the most actions that a game may name, over all its scenes.
	MaxActions = 64
	// MaxAxes is the most axes that a game may name, over all its scenes.
	MaxAxes = 8
	// Nowhere is the pointer's x and y before it first moves, and after a touch is cancelled.
	Nowhere = -math.MaxInt16

	axisSteps = 127
)

// Sample is all that the simulation learns of the devices in one tick. It is
// comparable plain data, so a run can be recorded as a list of samples.
type Sample struct {
	// Down has a bit for each held action, numbered as in [Input.Actions].
	Down uint64
	// Again marks the held actions that were let go and pressed anew since the tick before.
	Again uint64
	// Axes holds the analogue part of each axis, from -127 to 127, numbered as in [Input.Axes].
	Axes [MaxAxes]int8
	// PointerX and PointerY place the mouse or finger on the logical screen.
	PointerX, PointerY int16
	// PointerDown says that the main mouse button or the finger is down.
	PointerDown bool
	// PointerAgain is to PointerDown what Again is to Down.
	PointerAgain bool
}

// SetAxis stores a value from -1 to 1 for the axis of that number.
func (s *Sample) SetAxis(index int, value float64) {
	s.Axes[index] = int8(quantise(value*axisSteps, axisSteps))
}

// SetPointer stores a position on the logical screen, as the pixel that holds it.
func (s *Sample) SetPointer(x, y float64) {
	s.PointerX = int16(quantise(math.Floor(x), math.MaxInt16))
	s.PointerY = int16(quantise(math.Floor(y), math.MaxInt16))
}

// quantise keeps the conversion to an integer in range, where all machines agree on it.
func quantise(value, limit float64) float64 {
	if math.IsNaN(value) {
		return 0
	}
	return max(-limit, min(limit, math.Round(value)))
}
