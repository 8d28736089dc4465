// Package keynames names the keys, buttons and sticks that actions can be bound to.
package keynames

import (
	"strconv"
	"strings"
)

// Mouse lists the mouse buttons in the order of the bits of a pointer event's buttons field.
func Mouse() []string { return []string{"MouseLeft", "MouseRight", "MouseMiddle"} }

// Pad lists the buttons of the browser's standard gamepad, by index.
func Pad() []string {
	return strings.Fields(`PadA PadB PadX PadY PadLeftBumper PadRightBumper PadLeftTrigger PadRightTrigger
		PadBack PadStart PadLeftStick PadRightStick PadUp PadDown PadLeft PadRight`)
}

// Sticks lists the axes of the browser's standard gamepad, by index.
func Sticks() []string { return []string{"LeftStickX", "LeftStickY", "RightStickX", "RightStickY"} }

// Tilts lists, for each of Sticks, the buttons that its negative and its positive end act as.
func Tilts() []string {
	return strings.Fields(`LeftStickLeft LeftStickRight LeftStickUp LeftStickDown
		RightStickLeft RightStickRight RightStickUp RightStickDown`)
}

// OnPad reports whether one of Buttons is a gamepad's.
func OnPad(name string) bool {
	return strings.HasPrefix(name, "Pad") || strings.Contains(name, "Stick")
}

// OnPointer reports whether one of Buttons is the mouse's, or a finger.
func OnPointer(name string) bool { return strings.HasPrefix(name, "Mouse") || name == Touch }

// Touch is a finger on the screen, outside the on-screen controls and buttons.
const Touch = "Touch"

// Buttons lists everything that is either down or up. Keys go by KeyboardEvent.code.
func Buttons() []string {
	names := strings.Fields(`ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Escape Backspace Delete Insert
		Home End PageUp PageDown ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight CapsLock
		Backquote Minus Equal BracketLeft BracketRight Backslash IntlBackslash Semicolon Quote Comma Period Slash
		NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter`)
	for letter := 'A'; letter <= 'Z'; letter++ {
		names = append(names, "Key"+string(letter))
	}
	for digit := range 10 {
		names = append(names, "Digit"+strconv.Itoa(digit), "Numpad"+strconv.Itoa(digit))
	}
	for n := 1; n <= 12; n++ {
		names = append(names, "F"+strconv.Itoa(n))
	}
	names = append(names, Mouse()...)
	names = append(names, Pad()...)
	names = append(names, Tilts()...)
	return append(names, Touch)
}

// Resolve returns the entries of known that a name in a file stands for. Case
// does not matter, "W", "1" and "Up" are short for KeyW, Digit1 and ArrowUp,
// and "Shift" means both shift keys.
func Resolve(name string, known []string) []string {
	var found []string
	for _, candidate := range known {
		short := candidate
		for _, prefix := range [...]string{"Key", "Digit", "Arrow"} {
			short = strings.TrimPrefix(short, prefix)
		}
		for _, modifier := range [...]string{"Shift", "Control", "Alt"} {
			if strings.HasPrefix(candidate, modifier) {
				short = modifier
			}
		}
		if strings.EqualFold(name, candidate) || strings.EqualFold(name, short) {
			found = append(found, candidate)
		}
	}
	return found
}
