package aseprite

import (
	"errors"
	"fmt"

	"github.com/flintecs/flint/internal/asset/sheet"
)

const (
	// maxCelPixels is for one cel, which may reach far out of the canvas, and for the tilesets together.
	maxCelPixels = 4 * sheet.MaxSide * sheet.MaxSide
	// maxWork bounds the pixels that are inflated and blended for a whole file.
	maxWork = 1 << 30
	// maxGroupPixels bounds the canvases of blended groups that are nested in each other.
	maxGroupPixels = 8 * sheet.MaxSide * sheet.MaxSide
)

// checkWork refuses, before any pixel is inflated, a file that would take too much memory or time.
func (d *document) checkWork() error {
	tilePixels := 0
	for _, set := range d.tilesets {
		if tilePixels += min(set.count, maxCelPixels+1) * set.size.X * set.size.Y; tilePixels > maxCelPixels {
			return errors.New("its tilesets pass the limit of 67,108,864 pixels")
		}
	}
	work, canvas := 0, d.size.X*d.size.Y
	for i := range d.frames {
		for _, l := range d.shownLayers(i) {
			c := d.frames[i].cels[l.number]
			pixels := c.size.X * c.size.Y
			if pixels > maxCelPixels {
				return fmt.Errorf("frame %d, layer %s: the cel is %d by %d; the limit is 67,108,864 pixels", i, l.name, c.size.X, c.size.Y)
			}
			if work += pixels; c.tiles != nil {
				work += canvas
			}
			if d.flags&groupsAreBlended != 0 && l.level*canvas > maxGroupPixels {
				return fmt.Errorf("the layer %s is in too many groups for a canvas of this size", l.name)
			}
		}
		if d.flags&groupsAreBlended != 0 {
			work += canvas * d.groupsIn(i)
		}
		if work > maxWork {
			return errors.New("its visible cels pass the limit of 1,073,741,824 pixels; split the file, or merge layers")
		}
	}
	return nil
}

// groupsIn counts the groups that show a cel in a frame.
func (d *document) groupsIn(frame int) int {
	groups := map[*layer]bool{}
	for _, l := range d.shownLayers(frame) {
		for group := l.parent; group != &d.root; group = group.parent {
			groups[group] = true
		}
	}
	return len(groups)
}
