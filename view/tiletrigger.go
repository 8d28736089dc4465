package view

import (
	"fmt"
	"maps"
	"slices"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/asset/tiles"
	"github.com/flintecs/flint/internal/data/suggest"
)

// tilePiece is on a map's collider that is a trigger, or that belongs to certain cells.
type tilePiece struct {
	trigger string
	// It belongs to count cells of a row, from the cell of index first. count is 0 if it may be merged with any others.
	first, count int
}

// sensing makes a shape a piece of one of the map's triggers, unless the name is empty.
func (b *gridBuilder) sensing(s tiles.Shape, trigger string) tiles.Shape {
	if trigger != "" {
		// What a trigger fires on itself is for one cell, such as a coin's.
		s.Trigger, s.OneWay, s.Apart = trigger, false, len(b.m.Triggers[trigger].Self) > 0
	}
	return s
}

// triggerOf returns the Trigger of a collider of the map.
func (f *tileFrame) triggerOf(s *tiles.Shape) collision.Trigger {
	// A zone's number need only differ from those of the others that one entity touches.
	const prime = 16777619
	zone := uint32(f.order)
	for i := range len(s.Trigger) {
		zone = zone*prime ^ uint32(s.Trigger[i])
	}
	if zone *= prime; s.Apart {
		zone += uint32(s.First)
	}
	return f.triggers[s.Trigger].InZone(internal.Token{}, zone|1<<31)
}

// checkTriggers reports a name that the map's triggers lack, and what a tile's trigger cannot be.
func (m *Tilemap) checkTriggers(report func(field, problem string)) {
	names := slices.Sorted(maps.Keys(m.Triggers))
	for _, name := range names {
		if m.Triggers[name].Once {
			report("triggers."+name+".once", `a tile's trigger cannot be "once"; to use a cell up, give it "self": {"SetTile": {}}`)
		}
	}
	check := func(name string, solid bool, field string, args ...any) {
		if _, known := m.Triggers[name]; name != "" && !known {
			report(fmt.Sprintf(field+".trigger", args...), "the map's triggers have no "+suggest.Quote(name)+suggest.Hint(name, names))
		} else if name != "" && solid {
			report(fmt.Sprintf(field+".trigger", args...), "nothing can enter a trigger that is also solid or one-way")
		}
	}
	for _, key := range slices.Sorted(maps.Keys(m.Legend)) {
		item := m.Legend[key]
		check(item.Trigger, item.Solid || item.OneWay, "legend.%s", key)
	}
	for i := range m.Tilesets {
		for j, def := range m.Tilesets[i].Tiles {
			check(def.Trigger, def.Solid, "tilesets[%d].tiles[%d]", i, j)
			for k, shape := range def.Shapes {
				check(shape.Trigger, shape.OneWay, "tilesets[%d].tiles[%d].shapes[%d]", i, j, k)
			}
		}
	}
}
