package bindings_test

import (
	"testing"

	"github.com/flintecs/flint/internal/data/bindings"
)

func TestLabels(t *testing.T) {
	var layout bindings.Layout
	for code, typed := range map[string]string{"KeyQ": "a", "Semicolon": "ö", "Backslash": "µ", "KeyF": "ф", "KeyG": "п", "Equal": "Dead", "Space": " ", "Numpad1": "1"} {
		layout.Learn(code, typed)
	}
	for control, want := range map[string]string{
		"KeyQ": "A", "Semicolon": "Ö", "Backslash": "µ", "KeyF": "F", "KeyG": "П", "Equal": "=", "Space": "Space", "Numpad1": "Numpad 1", "Slash": "/",
		"Quote": "'", "Digit7": "7", "ArrowUp": "Up", "ShiftLeft": "Left Shift", "F10": "F10", "PadA": "Pad A", "MouseRight": "Mouse Right",
	} {
		if got := layout.Label(control, "П"); got != want {
			t.Errorf("%s is %q, want %q", control, got, want)
		}
	}
}

func TestTheLabelOfAChosenKeyLastsToTheNextVisit(t *testing.T) {
	var first, next bindings.Layout
	changes := bindings.Changes{Controls: map[string][]string{"1/keyboard/jump": {"KeyQ"}}}
	first.Learn("KeyQ", "a")
	first.Remember(&changes, "KeyQ")
	stored, err := bindings.Parse(changes.String())
	if next.Recall(&stored); err != nil || next.Label("KeyQ", "") != "A" {
		t.Errorf("it is %q: %v", next.Label("KeyQ", ""), err)
	}
	next.Learn("KeyQ", "q")
	if next.Recall(&stored); next.Label("KeyQ", "") != "Q" {
		t.Error("the stored label hides that of today's keyboard")
	}
}
