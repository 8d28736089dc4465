package sheets

import (
	"fmt"
	"image"
	"slices"

	"github.com/flintecs/flint/internal/data/suggest"
)

// Slice is a named part of the canvas.
type Slice struct {
	Name string
	Keys []Key
}

// Key is a slice from one frame on. Empty Bounds hide it.
type Key struct {
	Frame  int
	Bounds image.Rectangle
	// Center and Pivot are from the corner of Bounds.
	Center image.Rectangle
	Pivot  *image.Point
}

func (k Key) shown() bool { return !k.Bounds.Empty() }

// FromMiddle measures a point of a picture from its middle.
func FromMiddle(x, y float64, size image.Point) [2]float64 {
	return [2]float64{x - float64(size.X)/2, y - float64(size.Y)/2}
}

// pivotFrames gives whole frames the pivot of the only slice that has one. Several are for a picture each.
func (a *Art) pivotFrames() {
	pivoted := slices.DeleteFunc(slices.Clone(a.Slices), func(s Slice) bool {
		return !slices.ContainsFunc(s.Keys, func(k Key) bool { return k.Pivot != nil })
	})
	if len(pivoted) != 1 {
		return
	}
	keys := slices.SortedStableFunc(slices.Values(pivoted[0].Keys), func(a, b Key) int { return a.Frame - b.Frame })
	var pivot *image.Point
	for i := range a.Frames {
		// Frames before the first key take its pivot too, so that the picture does not jump.
		for ; len(keys) > 0 && (keys[0].Frame <= i || pivot == nil); keys = keys[1:] {
			if k := keys[0]; k.Pivot != nil && k.shown() {
				pivot = new(k.Bounds.Min.Add(*k.Pivot))
			}
		}
		if pivot != nil {
			a.Frames[i].Pivot = FromMiddle(float64(pivot.X), float64(pivot.Y), a.Frames[i].Size)
		}
	}
}

// cutSlices adds a frame for each slice, as it first shows.
func (a *Art) cutSlices() error {
	numbered, pixels := len(a.Frames), 0
	var cuts []Slice
	for _, s := range a.Slices {
		i := slices.IndexFunc(s.Keys, func(k Key) bool { return k.shown() && k.Frame >= 0 && k.Frame < numbered })
		if i < 0 {
			a.warn("the slice %s is in no frame, so it is left out", suggest.Quote(s.Name))
			continue
		}
		size := s.Keys[i].Bounds.Size()
		if err := CheckSize(size); err != nil {
			return fmt.Errorf("the slice %s: %w", suggest.Quote(s.Name), err)
		}
		if pixels += size.X * size.Y; pixels > MaxPixels {
			return ErrTooLarge
		}
		cuts = append(cuts, Slice{s.Name, s.Keys[i : i+1]})
	}
	for _, s := range cuts {
		key := s.Keys[0]
		f := Frame{Name: s.Name, Size: key.Bounds.Size(), Pixels: Crop(a.Frames[key.Frame].Pixels, key.Bounds, image.Point{})}
		if f.Center = key.Center; !f.Center.In(f.Pixels.Rect) {
			f.Center = f.Center.Intersect(f.Pixels.Rect)
			a.warn("the centre of the slice %s reaches out of it, and is cut to fit", suggest.Quote(s.Name))
		}
		if key.Pivot != nil {
			f.Pivot = FromMiddle(float64(key.Pivot.X), float64(key.Pivot.Y), f.Size)
		}
		a.Frames = append(a.Frames, f)
	}
	return nil
}
