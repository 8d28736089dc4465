package ldtk

import (
	"fmt"
	"image"

	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/internal/tool/importer/levels"
)

const (
	// arrival is the entity at which a traveller is placed. It is persistent, so the level that is left can move it to
	// the matching place in the next. Moving the traveller itself would show it there in the old level for a frame.
	arrival = "edge:arrival"
	// parked is its first place, clear of the level's solids.
	parked = -10000

	noScene = `which is no scene of the game; name the project under "ldtk": {"project": …} in game.json, or the level under "scenes"`
)

// addEdges lays a trigger over each neighbouring level, which leads there once a traveller's middle is inside.
func (c *converter) addEdges() {
	if len(c.settings.travellers) == 0 {
		return
	}
	at := c.settings.travellersAt.place()
	c.Entities = append(c.Entities, &levels.Entity{Name: arrival, From: at, Components: fields{"Transform": fields{"x": parked, "y": parked}, "Persistent": fields{}}})
	claimed := []image.Rectangle{{Max: c.size}}
	for _, l := range c.project.levels {
		area := l.area.Sub(c.level.area.Min)
		if l.world != c.level.world || l.depth != c.level.depth || !area.Overlaps(claimed[0].Inset(-1)) || area.In(claimed[0]) {
			continue
		}
		scene := c.project.sceneOf(c.Job.Game, c.Job.File, l)
		if scene == "" {
			c.warn(c.level.node, "no edge leads to the neighbour %s, %s", suggest.Quote(l.id), noScene)
			continue
		}
		// Levels may overlap, and only one may have the traveller.
		condition := inside(area)
		for _, other := range claimed {
			if other.Overlaps(area) {
				condition += " && !(" + inside(other) + ")"
			}
		}
		claimed = append(claimed, area)
		c.Entities = append(c.Entities, &levels.Entity{Name: c.NewName("edge:"+l.id, 2), From: at, Components: fields{
			"Transform": levels.Transform(vec(area.Min.Add(area.Max)).Scale(0.5), 0),
			"Collider":  fields{"shape": "box", "width": area.Dx(), "height": area.Dy()},
			"Trigger":   fields{"mask": c.settings.travellers, "if": condition, "onEnter": crossing(scene, area.Min)},
		}})
	}
}

func inside(r image.Rectangle) string {
	return fmt.Sprintf("other.Transform.x >= %d && other.Transform.x < %d && other.Transform.y >= %d && other.Transform.y < %d", r.Min.X, r.Max.X, r.Min.Y, r.Max.Y)
}

// crossing returns the firings that lead to the level whose corner is at a point. A traveller arrives astride the edge,
// where a trigger's own LoadScene would be withheld. That of a Relay is not, so it can turn back at once.
func crossing(scene string, corner image.Point) fields {
	return fields{"Relay": fields{"fire": fields{
		"Set": fields{
			"entity('" + arrival + "').Transform.x": fmt.Sprintf("other.Transform.x - (%d)", corner.X),
			"entity('" + arrival + "').Transform.y": fmt.Sprintf("other.Transform.y - (%d)", corner.Y),
		},
		"LoadScene": fields{"scene": scene, "at": arrival},
	}}}
}
