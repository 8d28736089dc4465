package atlas

import (
	"fmt"
	"image"
	"math"
	"strconv"

	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/scenes"
)

// maxNumber keeps sums and products of a file's numbers from overflowing.
const maxNumber = 1 << 24

func faultAt(v jsondoc.Value, message string) scenes.Fault {
	place := v.Doc.Locate([]jsondoc.Value{v})[0]
	return scenes.Fault{File: v.Doc.Name, Line: place.Line, Column: place.Column, Path: place.Path, Message: message}
}

func describe(size image.Point) string { return fmt.Sprintf("%d by %d", size.X, size.Y) }

func (r *reader) fail(v jsondoc.Value, message string) {
	if r.err == nil {
		r.err = scenes.Faults{faultAt(v, message)}
	}
}

// is reports whether v is of a kind. Being absent or null is no fault, and each reader below then gives zero.
func (r *reader) is(v jsondoc.Value, kind jsondoc.Kind) bool {
	if v.Exists() && v.Kind() != jsondoc.Null && v.Kind() != kind {
		r.fail(v, "expected "+kind.String()+", not "+v.Kind().String())
	}
	return v.Kind() == kind
}

func (r *reader) need(object jsondoc.Value, key string) jsondoc.Value {
	r.is(object, jsondoc.Object)
	v := object.Child(key)
	if !v.Exists() || v.Kind() == jsondoc.Null {
		r.fail(object, strconv.Quote(key)+" is missing")
	}
	return v
}

func (r *reader) list(v jsondoc.Value) (items []jsondoc.Value) {
	if r.is(v, jsondoc.List) {
		for _, item := range v.Items() {
			items = append(items, item)
		}
	}
	return items
}

func (r *reader) text(v jsondoc.Value) string {
	if !r.is(v, jsondoc.String) {
		return ""
	}
	return v.Text()
}

func (r *reader) flag(v jsondoc.Value) bool { return r.is(v, jsondoc.Bool) && v.Raw() == "true" }

// number also takes one in quotes, as Aseprite writes a scale or a repeat.
func (r *reader) number(v jsondoc.Value) float64 {
	var text string
	switch {
	case v.Kind() == jsondoc.String:
		text = v.Text()
	case r.is(v, jsondoc.Number):
		text = v.Raw()
	default:
		return 0
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(n) || math.Abs(n) > maxNumber {
		r.fail(v, "expected a number of at most 16,777,216")
		return 0
	}
	return n
}

func (r *reader) integer(v jsondoc.Value) int {
	n := r.number(v)
	if n != math.Trunc(n) {
		r.fail(v, "expected a whole number")
	}
	return int(n)
}

func (r *reader) point(v jsondoc.Value) image.Point {
	return image.Pt(r.integer(r.need(v, "x")), r.integer(r.need(v, "y")))
}

func (r *reader) size(v jsondoc.Value) image.Point {
	size := image.Pt(r.integer(r.need(v, "w")), r.integer(r.need(v, "h")))
	if size.X < 0 || size.Y < 0 {
		r.fail(v, "a size cannot be negative")
	}
	return size
}

func (r *reader) rectangle(v jsondoc.Value) image.Rectangle {
	corner := r.point(v)
	return image.Rectangle{Min: corner, Max: corner.Add(r.size(v))}
}
