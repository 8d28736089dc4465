package tiled

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/flintecs/flint/internal/data/charset"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// element is a part of a map, a tileset or a template. A nil one has no attributes and no children.
type element struct {
	tag      string
	attrs    []attribute
	children []*element
	text     string
	// cells holds layer data that is written tile by tile, which as elements would take a hundred times the room.
	cells []uint32

	file         string
	line, column int
}

type attribute struct{ name, value string }

func (e *element) lookup(name string) (string, bool) {
	if e != nil {
		for _, a := range e.attrs {
			if a.name == name {
				return a.value, true
			}
		}
	}
	return "", false
}

func (e *element) attr(name string) string {
	value, _ := e.lookup(name)
	return value
}

// word returns an attribute that is one of a fixed set of words.
func (e *element) word(name string) string { return strings.ToLower(strings.TrimSpace(e.attr(name))) }

// class is "class" as Tiled 1.9 saved it, and "type" before and since.
func (e *element) class() string {
	if class := e.attr("class"); class != "" {
		return class
	}
	return e.attr("type")
}

func (e *element) child(tag string) *element {
	if e != nil {
		for _, child := range e.children {
			if child.tag == tag {
				return child
			}
		}
	}
	return nil
}

func (e *element) all(tag string) (found []*element) {
	if e != nil {
		for _, child := range e.children {
			if child.tag == tag {
				found = append(found, child)
			}
		}
	}
	return found
}

// An element takes some forty times the memory of its shortest text, and an attribute twenty.
const (
	maxElements     = 2_000_000
	tooManyElements = "the map, with its tilesets and templates, has more than the limit of 2,000,000 elements"
	maxAttributes   = 1 << 16
)

// parse reads a file of either format, whatever its name says. tag is the root that it must have.
// It adds to elements, the count for the whole map.
func parse(file string, data []byte, tag string, elements *int) (*element, *scenes.Fault) {
	text := []byte(charset.Decode(data))
	switch start := bytes.TrimLeft(text, " \t\r\n"); {
	case len(start) == 0:
		return nil, &scenes.Fault{File: file, Message: "the file is empty"}
	case jsondoc.IsHTML(start):
		return nil, &scenes.Fault{File: file, Message: "this is an HTML page, not a Tiled " + tag}
	case start[0] == '<':
		return parseXML(file, text, !bytes.Equal(text, data), tag, elements)
	case start[0] == '{' || start[0] == '/':
		return parseJSON(file, text, tag, elements)
	}
	return nil, &scenes.Fault{File: file, Message: "this is not a Tiled " + tag + ": it is neither XML nor a JSON object"}
}

// place is a part of a map, in the words that a fault uses for it.
type place struct {
	*element
	what string
}

func (p place) within(e *element, what string) place {
	if p.what != "" {
		what = p.what + ", " + what
	}
	return place{e, what}
}

func (p place) place() levels.Place {
	return levels.Place{File: p.file, Line: p.line, Column: p.column, What: p.what}
}

func quote(word string) string { return suggest.Quote(word) }

func (c *converter) number(at place, name string, otherwise float64) float64 {
	text := strings.TrimSpace(at.attr(name))
	if text == "" {
		return otherwise
	}
	value, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil || math.IsNaN(value):
		c.fault(at, "%s is %s, which is not a number", name, quote(text))
	case math.Abs(value) > spatial.MaxMagnitude:
		c.fault(at, "%s is %s, beyond the limit of 10,000,000", name, text)
	default:
		return value
	}
	return otherwise
}

// whole reads a whole number of at least least, which is also its default.
func (c *converter) whole(at place, name string, least int) int {
	if _, given := at.lookup(name); !given && least > 0 {
		c.fault(at, "%s is missing", name)
	}
	value := c.number(at, name, float64(max(least, 0)))
	if value != math.Trunc(value) {
		c.fault(at, "%s is %v; it must be a whole number", name, value)
	} else if value < float64(least) {
		c.fault(at, "%s is %v; it must be at least %d", name, value, least)
	}
	return max(least, int(value))
}

const anySign = -spatial.MaxMagnitude

func (c *converter) flag(at place, name string, otherwise bool) bool {
	text := at.word(name)
	if text == "" {
		return otherwise
	}
	value, err := strconv.ParseBool(text)
	if err != nil {
		c.fault(at, "%s is %s; it must be 0 or 1", name, quote(text))
	}
	return value
}

// parseGID reads a tile's number with its flips. Some exporters write it signed, or with a decimal point.
func parseGID(text string) (uint32, bool) {
	if gid, err := strconv.ParseUint(text, 10, 32); err == nil {
		return uint32(gid), true
	}
	value, err := strconv.ParseFloat(strings.Trim(text, `"`), 64)
	if err != nil || value != math.Trunc(value) || value < math.MinInt32 || value > math.MaxUint32 {
		return 0, false
	}
	return uint32(int64(value)), true
}

// rgba is a colour, from 0 to 1 in each part.
type rgba [4]float64

func white() rgba { return rgba{1, 1, 1, 1} }

// parseColor reads Tiled's #rrggbb and #aarrggbb.
func parseColor(text string) (color rgba, ok bool) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	value, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		return white(), false
	}
	for i, shift := range [...]int{16, 8, 0, 24} {
		color[i] = float64(value>>shift&0xff) / 255
	}
	return color, true
}

func (c *converter) color(at place, name string, otherwise rgba) rgba {
	if at.attr(name) == "" {
		return otherwise
	}
	color, ok := parseColor(at.attr(name))
	if !ok {
		c.fault(at, "%s is %s, which is not a colour", name, quote(at.attr(name)))
	}
	return color
}

func (a rgba) times(b rgba) rgba { return rgba{a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]} }

// String gives the colour as a scene writes it, with any alpha last.
func (a rgba) String() string {
	text := "#"
	for i, part := range a {
		if i < 3 || part < 1 {
			text += fmt.Sprintf("%02x", int(math.Round(part*255)))
		}
	}
	return text
}
