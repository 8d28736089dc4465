package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/spatial"
)

// actor is one of LDtk's entities.
type actor struct {
	node
	layer *layer
	// kind is its identifier.
	kind, name          string
	center, size, pivot spatial.Vec
}

func (a *actor) Name() string          { return a.name }
func (a *actor) Center() spatial.Vec   { return a.center }
func (a *actor) Points() []spatial.Vec { return []spatial.Vec{a.center} }

// cast is the entities of a level.
type cast struct {
	actors []*actor
	byIID  map[string]*actor
}

// readCast places and names a level's entities. A name depends on that level alone, so another level can work it out.
func (c *converter) readCast(layers []*layer) *cast {
	const shortIID = 8
	all, count := &cast{byIID: map[string]*actor{}}, map[string]int{}
	for _, l := range layers {
		for n := range c.objects(l.node, "entityInstances") {
			a := &actor{node: n, layer: l, kind: c.name(n, "__identifier")}
			all.actors = append(all.actors, a)
			count[a.kind]++
		}
	}
	taken := map[string]bool{}
	for i, a := range all.actors {
		// The iid tells those of a kind apart, since it stays the same as others come and go.
		iid := c.text(a.node, "iid")
		if a.name = a.kind; count[a.kind] > 1 {
			a.name += "#" + cmp.Or(iid[:min(len(iid), shortIID)], strconv.Itoa(i+1))
		}
		if taken[a.name] {
			a.name += "." + strconv.Itoa(i+1)
		}
		taken[a.name], all.byIID[iid], a.node = true, a, a.named("entity", a.name)
		a.size = spatial.Vec{X: float64(c.whole(a.node, "width", 1, largest)), Y: float64(c.whole(a.node, "height", 1, largest))}
		a.pivot = c.pair(a.node, "__pivot")
		a.center = c.pair(a.node, "px").Add(vec(a.layer.offset)).Add(times(a.size, spatial.Vec{X: 0.5, Y: 0.5}.Sub(a.pivot)))
	}
	return all
}

// find takes a reference as [converter.reference] writes it.
func (c *converter) find(id string) (levels.Target, error) {
	l, a, err := c.lookUp(id)
	if err != nil {
		return nil, err
	} else if l != c.level {
		return nil, fmt.Errorf("an entity of the level %s, which only a field such as Trigger_onEnter_LoadScene can do", suggest.Quote(l.id))
	}
	return a, nil
}

func (c *converter) lookUp(id string) (*level, *actor, error) {
	levelIID, iid := splitReference(id)
	i := slices.IndexFunc(c.project.levels, func(l *level) bool { return l.iid == levelIID })
	if i < 0 {
		return nil, nil, errors.New("a level that the project does not have")
	}
	l := c.project.levels[i]
	if c.casts[l] == nil {
		c.casts[l] = &cast{}
		if body, ok := c.body(l); ok {
			c.casts[l] = c.readCast(c.readLayers(body))
		}
	}
	a := c.casts[l].byIID[iid]
	if a == nil {
		return nil, nil, fmt.Errorf("an entity that the level %s does not have", suggest.Quote(l.id))
	}
	return l, a, nil
}
