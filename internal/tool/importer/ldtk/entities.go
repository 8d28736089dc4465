package ldtk

import (
	"cmp"
	"slices"
	"strings"

	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/spatial"
)

func (c *converter) addActors(l *layer) {
	for _, a := range c.casts[c.level].actors {
		if a.layer == l && !c.stopped() {
			c.addActor(a)
		}
	}
}

func (c *converter) addActor(a *actor) {
	def, defined := c.definition(a.node, "defUid", "entity", c.project.entities)
	if !defined {
		return
	}
	if a.layer.drift != (spatial.Vec{}) {
		c.warn(a.layer.node, "the parallax of a layer of entities is not carried over")
	}
	e := &levels.Entity{Name: a.name, Components: fields{}, From: a.place()}
	s, selfMade := levels.Setter{Scene: c.Scene, Entity: e, Center: a.center, Shaped: true}, false
	for _, p := range c.properties(a.node, a) {
		selfMade = selfMade || c.Component(p) != nil
		s.Apply(p)
	}
	s.Finish()
	var base importer.Prefab
	if name := c.prefabFor(a.kind); !selfMade || c.Job.Game.Prefab(name) != nil {
		base = c.PickPrefab(e, "identifier", name)
	}
	c.sizeCollider(a, def, e, base)
	look := a.layer.look(1)
	c.addSprite(a, def, e, base, look)
	for _, component := range []string{"Shape", "Text"} {
		if base[component] != nil || e.Components[component] != nil {
			e.Fill(component, levels.Stacked(look, base[component], "layer", "hidden"))
		}
	}
	e.Fill("Transform", levels.Transform(a.center, 0))
	c.Entities = append(c.Entities, e)
}

// prefabFor forgives the letter case, since LDtk capitalises identifiers by default.
func (c *converter) prefabFor(identifier string) string {
	names := c.Job.Game.PrefabNames
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, identifier) }); i >= 0 && !slices.Contains(names, identifier) {
		return names[i]
	}
	return identifier
}

// sizeCollider gives the entity's size to its Collider. A marker or a decoration gets none.
func (c *converter) sizeCollider(a *actor, def node, e *levels.Entity, base importer.Prefab) {
	own, _ := e.Components["Collider"].(fields)
	if own != nil && own["solid"] == false && len(own) == 1 {
		own = nil // an unticked "solid" asks for no shape
	}
	resizable := c.flag(def, "resizableX", false) || c.flag(def, "resizableY", false)
	if !resizable && own == nil && base["Collider"] == nil && base["Trigger"] == nil && e.Components["Trigger"] == nil {
		delete(e.Components, "Collider")
		return
	}
	shape, _ := cmp.Or(e.Field("Collider", "shape"), base["Collider"]["shape"]).(string)
	switch shape = strings.ToLower(shape); {
	case shape == "polygon": // its points are the prefab's
	case shape == "circle", shape == "" && c.text(def, "renderMode") == "Ellipse" && a.size.X == a.size.Y:
		e.Fill("Collider", fields{"shape": "circle", "radius": min(a.size.X, a.size.Y) / 2})
	case shape == "" && c.text(def, "renderMode") == "Ellipse":
		e.Fill("Collider", fields{"shape": "polygon", "points": ellipse(a.size)})
	default:
		e.Fill("Collider", fields{"shape": "box", "width": a.size.X, "height": a.size.Y})
	}
}

func ellipse(size spatial.Vec) (points [][2]float64) {
	const corners = 24
	for i := range corners {
		points = append(points, levels.Pair(times(spatial.Vec{X: 0.5}.Rotate(float64(i)*360/corners), size)))
	}
	return points
}
