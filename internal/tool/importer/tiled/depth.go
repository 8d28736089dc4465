package tiled

import (
	"math"
	"slices"

	"github.com/flintecs/flint/internal/tool/importer/levels"
)

// takeYSort moves the property "ySort" out of a tile or object layer's.
func (l *layer) takeYSort() {
	l.properties = slices.DeleteFunc(l.properties, func(p levels.Property) bool {
		on, ok := p.Boolean()
		if ok = ok && (p.Is("ySort") && l.at.tag != "imagelayer" || p.Is("Tilemap.ySort") && l.at.tag == "layer"); ok {
			l.ySort = on
		}
		return ok
	})
}

// stack gives each layer its depth. Neighbours that have ySort share one, with the object layer next to them.
func stack(layers []*layer) {
	// joins[i] says that layer i shares the depth of the one below it.
	joins := make([]bool, len(layers)+1)
	for start := 0; start < len(layers); {
		end := start
		for ; end < len(layers) && layers[end].ySort; end++ {
			joins[end] = end > start
		}
		switch {
		case end == start || slices.ContainsFunc(layers[start:end], (*layer).hasObjects):
		case end < len(layers) && layers[end].hasObjects():
			joins[end] = true
		case start > 0 && layers[start-1].hasObjects():
			joins[start] = true
		}
		start = max(end, start+1)
	}
	// What a game spawns is on layer 0 unless it says otherwise, and belongs among the topmost objects.
	var groups [][]*layer
	objects, sorted := -1, -1
	for i, l := range layers {
		if !joins[i] {
			groups = append(groups, nil)
		}
		last := len(groups) - 1
		if groups[last] = append(groups[last], l); l.hasObjects() {
			objects = last
		} else if l.ySort {
			sorted = last
		}
	}
	ground := len(groups)
	if objects >= 0 {
		ground = objects
	} else if sorted >= 0 {
		ground = sorted
	}
	for i, group := range groups {
		floor := group[max(0, slices.IndexFunc(group, (*layer).hasObjects))]
		for _, l := range group {
			l.depth = max(math.MinInt16, min(math.MaxInt16, (i-ground)*levels.LayerStep))
			l.ySort, l.lift = l.ySort || len(group) > 1, floor.offset.Y-l.offset.Y
		}
	}
}

func (l *layer) hasObjects() bool { return l.at.tag == "objectgroup" }
