package view

import (
	"fmt"
	"image/color"
	"strconv"
	"strings"
)

// Color is "#rgb", "#rgba", "#rrggbb", "#rrggbbaa", or one of black, white,
// gray, red, orange, yellow, green, cyan, blue, purple, pink, brown and
// transparent. The empty Color is white, which as a tint changes nothing.
type Color string

// RGBA implements color.Color. What is not a colour comes out magenta, to be noticed.
func (c Color) RGBA() (r, g, b, a uint32) {
	parsed, _ := c.parse()
	return parsed.RGBA()
}

// NRGBA returns the colour as it is written, with its alpha apart.
func (c Color) NRGBA() color.NRGBA {
	parsed, _ := c.parse()
	return parsed
}

// Valid reports whether c is a colour.
func (c Color) Valid() bool {
	_, ok := c.parse()
	return ok
}

func (c Color) parse() (color.NRGBA, bool) {
	digits, ok := strings.CutPrefix(string(c), "#")
	if !ok {
		digits = namedColor(digits)
	}
	value, err := strconv.ParseUint(digits, 16, 32)
	if len(digits) == 3 {
		value = value<<4 | 0xf
	} else if len(digits) == 6 {
		value = value<<8 | 0xff
	}
	switch {
	case err != nil:
	case len(digits) == 3 || len(digits) == 4:
		nibble := func(shift int) uint8 { return uint8(value>>shift&0xf) * 0x11 }
		return color.NRGBA{nibble(12), nibble(8), nibble(4), nibble(0)}, true
	case len(digits) == 6 || len(digits) == 8:
		return color.NRGBA{uint8(value >> 24), uint8(value >> 16), uint8(value >> 8), uint8(value)}, true
	}
	return color.NRGBA{255, 0, 255, 255}, false
}

// namedColor has the values that CSS gives these names.
func namedColor(name string) string {
	// Colours are read while drawing, where strings.ToLower would allocate.
	lower := make([]byte, 0, 16)
	for i := range min(len(name), cap(lower)) {
		lower = append(lower, name[i]|0x20)
	}
	switch string(lower) {
	case "", "white":
		return "fff"
	case "black":
		return "000"
	case "gray", "grey":
		return "808080"
	case "red":
		return "f00"
	case "orange":
		return "ffa500"
	case "yellow":
		return "ff0"
	case "green":
		return "008000"
	case "cyan":
		return "0ff"
	case "blue":
		return "00f"
	case "purple":
		return "800080"
	case "pink":
		return "ffc0cb"
	case "brown":
		return "a52a2a"
	case "transparent":
		return "0000"
	}
	return ""
}

func (c Color) check(field string, report func(field, problem string)) {
	if strings.ContainsAny(string(c), "{.?") {
		report(field, fmt.Sprintf(`%q is not a colour; for an expression, write {"expression": "…"}`, string(c)))
	} else if !c.Valid() {
		report(field, fmt.Sprintf(`%q is not a colour; write "#rrggbb", "#rrggbbaa" or a name such as "red"`, string(c)))
	}
}
