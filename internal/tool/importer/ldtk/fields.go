package ldtk

import (
	"slices"
	"strconv"
	"strings"

	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/spatial"
)

// properties returns the fields of an entity, or with no entity those of a level. One that is not set is left out, so
// that the prefab's value stands.
func (c *converter) properties(of node, a *actor) (all []levels.Property) {
	for n := range c.objects(of, "fieldInstances") {
		name, kind := c.name(n, "__identifier"), c.name(n, "__type")
		n = n.named("field", name)
		p, v := levels.Property{At: n.place(), Name: c.pathOf(n, name, a == nil)}, n.get("__value")
		inner, isArray := strings.CutPrefix(strings.TrimSuffix(kind, ">"), "Array<")
		switch {
		case !v.given(), p.IsNote():
			continue
		case inner == "Tile" && !strings.Contains(p.Name, ".") && of.get("__tile").given() && v.Same(of.Child("__tile")):
			continue // the entity shows it
		case !isArray:
			p = c.value(p, v, kind, a)
		case v.Kind() != jsondoc.List:
			c.wrong(n, "__value", "a list")
		default:
			p.Kind = levels.List
			for _, item := range v.Items() {
				if item.Kind() != jsondoc.Null {
					p.Parts = append(p.Parts, c.value(levels.Property{At: p.At}, node{item, n.in}, inner, a))
				}
			}
		}
		if p.Kind != levels.List || len(p.Parts) > 0 {
			all = append(all, c.asDoor(p)...)
		}
	}
	return all
}

// pathOf turns Health_points into Health.points, since an identifier can have no full stop. A name such as
// camera_shake, which only starts like a component's, stays as it is.
func (c *converter) pathOf(at node, name string, ofLevel bool) string {
	steps := strings.Split(name, "_")
	t := c.Job.Catalog.Find(codec.Lasting, steps[0])
	if section := c.Job.Catalog.Find(codec.Config, steps[0]); section != nil && ofLevel && (t == nil || t.Name != steps[0]) {
		t = section
	}
	if t == nil || len(steps) == 1 {
		return name
	}
	if t.Shape.Form == codec.VarsForm {
		return t.Name + "." + strings.Join(steps[1:], "_")
	}
	if t.Shape.Kind != codec.Struct && t.Name == steps[0] {
		return strings.Join(steps, ".")
	}
	for end := len(steps); end > 1; end-- { // a game's own field may have a _ in its name
		if _, field := t.Shape.Field(strings.Join(steps[1:end], "_")); field != nil {
			return strings.Join(slices.Concat([]string{t.Name, field.Name}, steps[end:]), ".")
		}
	}
	var known []string
	for _, field := range t.Shape.Fields {
		known = append(known, field.Name)
	}
	if near, ok := suggest.Nearest(steps[1], known); ok {
		c.warn(at, "%s becomes one of Vars, since %s has no field %s; did you mean %s?", suggest.Quote(name), t.Name, suggest.Quote(steps[1]), suggest.Quote(near))
	}
	return name
}

// value fills in a property from a value of one of LDtk's types.
func (c *converter) value(p levels.Property, v node, kind string, a *actor) levels.Property {
	want := jsondoc.String
	switch kind {
	case "Int", "Float":
		p.Kind, want = levels.Number, jsondoc.Number
	case "Bool":
		p.Kind, want = levels.Bool, jsondoc.Bool
	case "String", "Multilines":
		p.Kind = levels.Text
	case "Color":
		p.Kind = levels.Color
	case "Point", "EntityRef", "Tile":
		want = jsondoc.Object
	default: // an enum or a path
		p.Kind = levels.Word
	}
	switch {
	case v.Kind() != want:
		c.fault(v, "a field of the type %s must hold %v; it holds %v", suggest.Quote(kind), want, v.Kind())
		p.Kind = levels.List // an empty one is left out
	case kind == "Point":
		p.Kind, p.Point = levels.Point, spatial.Vec{X: float64(c.whole(v, "cx", -largest, largest)), Y: float64(c.whole(v, "cy", -largest, largest))}
		if a != nil {
			p.Point = p.Point.Add(spatial.Vec{X: 0.5, Y: 0.5}).Scale(float64(a.layer.grid)).Add(vec(a.layer.offset))
		}
	case kind == "EntityRef":
		p.Kind, p.Value = levels.Reference, c.reference(v)
	case kind == "Tile":
		r := c.tileRect(v)
		p.Kind = levels.Object
		for i, n := range []int{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} {
			p.Parts = append(p.Parts, levels.Property{At: p.At, Name: [...]string{"x", "y", "width", "height"}[i], Kind: levels.Number, Value: strconv.Itoa(n)})
		}
	case want != jsondoc.String:
		p.Value = v.Raw()
	case kind == "Color":
		p.Value, p.Color = v.Text(), strings.ToLower(v.Text())
	default:
		p.Value = v.Text()
	}
	return p
}

// reference joins the iids of a level and of its entity.
func (c *converter) reference(v node) string {
	return c.name(v, "levelIid") + "/" + c.name(v, "entityIid")
}

func splitReference(id string) (level, entity string) {
	level, entity, _ = strings.Cut(id, "/")
	return level, entity
}

// asDoor turns a reference that is given to a LoadScene into its scene and its "at". Any other property stays.
func (c *converter) asDoor(p levels.Property) []levels.Property {
	steps := p.Steps()
	last := len(steps) - 1
	if last > 0 && strings.EqualFold(steps[last], "at") {
		last--
	}
	if p.Kind != levels.Reference || last == 0 || !strings.EqualFold(steps[last], "LoadScene") {
		return []levels.Property{p}
	}
	l, a, err := c.lookUp(p.Value)
	if err != nil {
		c.Scene.Fault(p.At, "it refers to %v", err)
		return nil
	}
	scene := l.id
	if !c.Job.Standalone() {
		if scene = c.project.sceneOf(c.Job.Game, c.Job.File, l); scene == "" {
			c.Scene.Fault(p.At, "it leads to the level %s, %s", suggest.Quote(l.id), noScene)
			return nil
		}
	}
	path := strings.Join(steps[:last+1], ".")
	return []levels.Property{
		{At: p.At, Name: path + ".scene", Kind: levels.Word, Value: scene},
		{At: p.At, Name: path + ".at", Kind: levels.Word, Value: a.name},
	}
}
