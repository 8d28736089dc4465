package tiled

import (
	"image"
	"maps"
	"slices"

	"github.com/flintecs/flint/internal/tool/importer/levels"
)

// describe returns a tileset as a Tilemap lists it, for a layer that uses some of its tiles.
func (c *converter) describe(use tilesetUse, used map[int]bool, all *triggers) fields {
	set := fields{"first": use.first}
	levels.SetIf(set, "offset", [2]int{use.offset.X, use.offset.Y}, [2]int{})
	if use.sheet != nil {
		set["image"], set["tileWidth"], set["tileHeight"] = c.Job.Link(use.sheet.path), use.size.X, use.size.Y
		levels.SetIf(set, "margin", use.margin, 0)
		levels.SetIf(set, "spacing", use.spacing, 0)
	}
	listed := maps.Clone(used)
	for _, id := range slices.Sorted(maps.Keys(used)) {
		if t := use.tiles[id]; t != nil {
			for _, f := range t.frames {
				listed[f.id] = true
			}
			c.warnOfTile(t)
		}
		if use.at.word("tilerendersize") == "grid" && use.sizeOf(id) != c.cell {
			c.warn(use.at, "the tile render size \"grid\" is not carried over: tiles are drawn at their own size")
		}
	}
	var defs []fields
	ids := slices.AppendSeq(slices.Collect(maps.Keys(use.tiles)), maps.Keys(used))
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		// All of a sheet is listed, for Go code to paint with. A collection's other images are not fetched.
		t := use.tiles[id]
		if t == nil {
			t = &tile{}
		} else if !listed[id] && (t.picture != nil || id >= use.count) {
			continue
		}
		def := fields{"id": id}
		if t.picture != nil {
			if def["image"] = c.Job.Link(t.picture.path); t.source != (image.Rectangle{Max: t.picture.size}) {
				def["source"] = rectangle(t.source)
			}
		}
		if len(t.frames) > 0 && !t.any() && (used[id] || use.animatesInSheet(t)) {
			def["animation"] = animationOf(t.frames)
			levels.SetIf(def, "once", t.frames[len(t.frames)-1].milliseconds == 0, false)
		}
		if used[id] {
			c.describeShapes(def, use.tileset, id, all)
		} else if !t.any() {
			c.describeShapes(def, use.tileset, id, nil)
		}
		if len(def) > 1 {
			defs = append(defs, def)
			c.spent += defCost * (1 + len(t.frames) + len(t.shapes))
		}
	}
	if defs != nil {
		set["tiles"] = defs
	}
	return set
}

func animationOf(frames []frame) (animation []fields) {
	for _, f := range frames {
		animation = append(animation, fields{"id": f.id, "seconds": float64(max(1, f.milliseconds)) / 1000})
	}
	return animation
}

// describeShapes gives a tile's definition its solids and its triggers. With no list for those it leaves them out,
// since the trigger of a tile that is not used may name what only another map has.
func (c *converter) describeShapes(def fields, set *tileset, id int, all *triggers) {
	var shapes []fields
	list := set.shapesOf(id)
	t := set.tiles[id]
	if t == nil {
		t = &tile{}
	}
	whole := len(t.shapes) == 0
	if list == nil && all != nil {
		list = []tileShape{{surface: fields{"solid": false, "layer": t.surface["layer"]}, trigger: t.trigger}}
	}
	for _, s := range list {
		trigger := ""
		if all != nil {
			trigger = c.triggerOf(all, set, id, s.trigger)
		}
		// What is to stop a body as well says so.
		plainly := s.surface["solid"] == true || s.surface["oneWay"] == true
		if s.surface["solid"] != false && (plainly || trigger == "" && (all != nil || len(s.trigger) == 0)) {
			solid := fields{"cell": true}
			if !whole || c.grid.isOrthogonal() {
				solid = s.inTile()
			}
			levels.SetIf(solid, "oneWay", s.surface["oneWay"] == true, false)
			levels.SetIf(solid, "layer", s.surface["layer"], nil)
			shapes = append(shapes, solid)
		}
		if trigger == "" {
			continue
		}
		if plainly && s.surface["solid"] != false && s.surface["oneWay"] != true {
			c.warn(t.at, "a solid tile keeps bodies out of its Trigger; draw a solid collision shape, and a larger one that has the Trigger")
		}
		zone := fields{"cell": true}
		if !whole {
			zone = s.inTile()
		}
		zone["trigger"] = trigger
		levels.SetIf(zone, "layer", s.surface["layer"], nil)
		shapes = append(shapes, zone)
	}
	if shapes != nil {
		def["shapes"] = shapes
	}
}

// warnOfTile names what a tile has that means nothing in a tile layer.
func (c *converter) warnOfTile(t *tile) {
	c.warnOfClass(t.at, t.at.class())
	for _, p := range properties(t.at) {
		if !c.surface(fields{}, p) && !p.IsNote() && !c.sets(p, "Trigger") {
			c.Warn(p.At, "the property %s is not carried over where the tile is in a tile layer", quote(p.Name))
		}
	}
}
