package ldtk

import (
	"image"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

const largest = spatial.MaxMagnitude

// node is a JSON value, with the file that it is in and the level, layer or entity that it belongs to.
type node struct {
	jsondoc.Value
	in *scope
}

type scope struct {
	doc        *document
	file, what string
}

func (n node) get(key string) node { return node{n.Child(key), n.in} }

// given reports whether there is a value other than null.
func (n node) given() bool { return n.Kind() > jsondoc.Null }

// named returns the node as a part of its own, such as `layer "Walls"`.
func (n node) named(term, name string) node {
	what := strings.TrimPrefix(n.in.what+", "+term+" "+suggest.Quote(name), ", ")
	return node{n.Value, &scope{n.in.doc, n.in.file, what}}
}

func (n node) place() levels.Place {
	at := n.in.doc.locate(n.Value)
	return levels.Place{File: n.in.file, Line: at.Line, Column: at.Column, What: n.in.what}
}

// reader takes typed values from objects. For a value that is wrong it notes a fault, and returns one that is safe.
type reader struct{ *levels.Report }

func (r reader) fault(at node, format string, args ...any) {
	if !r.Full() { // which saves finding the place
		r.Fault(at.place(), format, args...)
	}
}

func (r reader) warn(at node, format string, args ...any) { r.Warn(at.place(), format, args...) }

// open returns the object that a document holds.
func (r reader) open(file string, d *document) (root node, ok bool) {
	if d.fault != nil {
		r.Add(scenes.Fault{File: file, Line: d.fault.Line, Column: d.fault.Column, Message: d.fault.Message})
		return root, false
	}
	root = node{d.root, &scope{doc: d, file: file}}
	if root.Kind() != jsondoc.Object {
		r.fault(root, "this is no file of LDtk's: it holds %v, not an object", root.Kind())
	}
	return root, root.Kind() == jsondoc.Object
}

func (r reader) wrong(in node, key, wanted string) {
	v := in.get(key)
	switch {
	case !v.Exists():
		r.fault(in, "%q is missing", key)
	case v.Kind() == jsondoc.String || v.Kind() == jsondoc.Number:
		r.fault(v, "%q must be %s, not %.40s", key, wanted, v.Raw())
	default:
		r.fault(v, "%q must be %s; it is %v", key, wanted, v.Kind())
	}
}

func asNumber(v jsondoc.Value, low, high float64) (float64, bool) {
	if v.Kind() != jsondoc.Number {
		return 0, false
	}
	x, err := strconv.ParseFloat(v.Raw(), 64)
	return x, err == nil && low <= x && x <= high
}

func asWhole(v jsondoc.Value, low, high int) (int, bool) {
	x, ok := asNumber(v, float64(low), float64(high))
	return int(x), ok && x == math.Trunc(x)
}

func (r reader) whole(in node, key string, low, high int) int {
	n, ok := asWhole(in.Child(key), low, high)
	if !ok {
		r.wrong(in, key, "a whole number from "+strconv.Itoa(low)+" to "+strconv.Itoa(high))
		return max(low, 0)
	}
	return n
}

// optional is whole for a key that may be missing or null, and is then 0.
func (r reader) optional(in node, key string, low, high int) int {
	if !in.get(key).given() {
		return 0
	}
	return r.whole(in, key, low, high)
}

func (r reader) number(in node, key string, usual, low, high float64) float64 {
	v := in.get(key)
	x, ok := asNumber(v.Value, low, high)
	if !ok && v.given() {
		r.wrong(in, key, "a number from "+strconv.FormatFloat(low, 'f', -1, 64)+" to "+strconv.FormatFloat(high, 'f', -1, 64))
	}
	if !ok {
		return usual
	}
	return x
}

// numbers fills a list of a known length.
func (r reader) numbers(in node, key string, into []float64) {
	v, count := in.get(key), 0
	ok := v.Kind() == jsondoc.List
	if ok {
		for i, item := range v.Items() {
			if ok = ok && i < len(into); ok {
				into[i], ok = asNumber(item, -largest, largest)
			}
			count++
		}
	}
	if !ok || count != len(into) {
		clear(into)
		r.wrong(in, key, "a list of "+strconv.Itoa(len(into))+" numbers within 10,000,000")
	}
}

func (r reader) pair(in node, key string) spatial.Vec {
	var xy [2]float64
	r.numbers(in, key, xy[:])
	return spatial.Vec{X: xy[0], Y: xy[1]}
}

func (r reader) flag(in node, key string, usual bool) bool {
	v := in.get(key)
	if v.Kind() == jsondoc.Bool {
		return v.Raw() == "true"
	} else if v.given() {
		r.wrong(in, key, "true or false")
	}
	return usual
}

// text returns "" for a key that is missing or null.
func (r reader) text(in node, key string) string {
	v := in.get(key)
	if v.Kind() == jsondoc.String {
		return v.Text()
	} else if v.given() {
		r.wrong(in, key, "text")
	}
	return ""
}

// name is text for a key that must have some.
func (r reader) name(in node, key string) string {
	if v := in.get(key); v.Kind() == jsondoc.String && v.Text() != "" {
		return v.Text()
	}
	r.wrong(in, key, "a name")
	return ""
}

// color returns "#rrggbb", or "" for a key that is missing or null.
func (r reader) color(in node, key string) string {
	text := r.text(in, key)
	if _, err := strconv.ParseUint(strings.TrimPrefix(text, "#"), 16, 32); text != "" && (err != nil || len(text) != 7 || text[0] != '#') {
		r.wrong(in, key, `a colour such as "#40a0ff"`)
		return ""
	}
	return strings.ToLower(text)
}

// objects yields the items of a list that may be missing or null. It ends early if there are too many faults.
func (r reader) objects(in node, key string) iter.Seq[node] {
	return func(yield func(node) bool) {
		list := in.get(key)
		if list.Kind() != jsondoc.List {
			if list.given() {
				r.wrong(in, key, "a list")
			}
			return
		}
		for _, v := range list.Items() {
			if item := (node{v, in.in}); v.Kind() != jsondoc.Object {
				r.fault(item, "an item of %q must be an object; it is %v", key, v.Kind())
				return
			} else if r.Full() || !yield(item) {
				return
			}
		}
	}
}

func vec(p image.Point) spatial.Vec { return spatial.Vec{X: float64(p.X), Y: float64(p.Y)} }

func round(v spatial.Vec) image.Point { return image.Pt(int(math.Round(v.X)), int(math.Round(v.Y))) }

func times(a, b spatial.Vec) spatial.Vec { return spatial.Vec{X: a.X * b.X, Y: a.Y * b.Y} }
