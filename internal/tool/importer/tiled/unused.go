package tiled

import (
	"maps"
	"slices"
	"strings"

	"github.com/flintecs/flint/scenes"
)

// flaws are what is wrong with a tileset or a tile. They are faults if the map uses it, and else warnings.
type flaws struct {
	// problem is about a file that it names, and is reported where the map uses it.
	problem string
	faults  scenes.Faults
	// used says that they have been reported as faults.
	used bool
}

func (f *flaws) any() bool { return f.problem != "" || len(f.faults) > 0 }

// hold keeps the faults that read finds out of the report.
func (c *converter) hold(f *flaws, read func()) {
	before := c.Faults
	c.Faults = f.faults
	read()
	f.faults, c.Faults = c.Faults, before
}

// use reports the flaws of what a layer or an object needs, and is true if there are none.
func (c *converter) use(f *flaws, user place) bool {
	if !f.used && f.problem != "" {
		c.fault(user, "%s", f.problem)
	}
	for i := 0; !f.used && i < len(f.faults); i++ {
		c.Add(f.faults[i])
	}
	f.used = true
	return !f.any()
}

// warnOfUnused names the flaws that no layer or object came upon.
func (c *converter) warnOfUnused() {
	warn := func(f *flaws, at place, what string) {
		if f.used {
			return
		}
		if f.problem != "" {
			c.warn(at, "the map does not use this %s, which has a fault: %s", what, strings.TrimPrefix(f.problem, at.what+": "))
		}
		for _, fault := range f.faults {
			c.warn(place{&element{file: fault.File, line: fault.Line, column: fault.Column}, fault.Path},
				"the map does not use this %s, which has a fault: %s", what, fault.Message)
		}
	}
	for _, use := range c.tilesets {
		warn(&use.flaws, use.at, "tileset")
		for _, id := range slices.Sorted(maps.Keys(use.tiles)) {
			t := use.tiles[id]
			warn(&t.ofPicture, t.at, "tile")
			warn(&t.flaws, t.at, "tile")
		}
	}
}
