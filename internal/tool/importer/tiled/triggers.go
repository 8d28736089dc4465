package tiled

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/flintecs/flint/internal/tool/importer/levels"
)

// triggers gathers those of one Tilemap.
type triggers struct {
	// ofLayer are the layer's own Trigger properties, which all of its tiles have.
	ofLayer []levels.Property
	byName  fields
	// names are by a trigger's JSON. Tiles that say the same share a trigger, so that a lake's shore is part of the lake.
	names map[string]string
}

func (c *converter) sets(p levels.Property, component string) bool {
	t := c.Component(p)
	return t != nil && t.Name == component
}

func (c *converter) triggerProperties(all []levels.Property) []levels.Property {
	return slices.DeleteFunc(slices.Clone(all), func(p levels.Property) bool { return !c.sets(p, "Trigger") })
}

// takeTrigger moves a tile layer's Trigger to its tiles, unless the layer has a Collider of its own for it.
func (c *converter) takeTrigger(l *layer) {
	if !slices.ContainsFunc(l.properties, func(p levels.Property) bool { return c.sets(p, "Collider") }) {
		l.trigger = c.triggerProperties(l.properties)
		l.properties = slices.DeleteFunc(l.properties, func(p levels.Property) bool { return c.sets(p, "Trigger") })
	}
}

// triggerOf returns the name of the trigger that a tile's properties make, or "" if they make none.
func (c *converter) triggerOf(all *triggers, set *tileset, id int, own []levels.Property) string {
	if len(all.ofLayer)+len(own) == 0 {
		return ""
	}
	s := levels.Setter{Scene: c.Scene, Entity: &levels.Entity{Components: fields{}}}
	for _, p := range slices.Concat(all.ofLayer, own) {
		s.Apply(p)
		c.spent += defCost
	}
	s.Finish()
	trigger, kept := s.Entity.Components["Trigger"]
	if !kept {
		trigger = fields{} // An imported map has lost its door, which is still no wall.
	} else if trigger == nil {
		return ""
	}
	text, _ := json.Marshal(trigger) // The scene is written later, with any error.
	if all.names[string(text)] == "" {
		name := "layer"
		if len(own) > 0 {
			name = fmt.Sprintf("%s tile %d", set.at.attr("name"), id)
		}
		for all.byName[name] != nil {
			name += "'"
		}
		all.names[string(text)], all.byName[name] = name, trigger
	}
	return all.names[string(text)]
}
