package tiled

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/spatial"
)

// textOrColor is the type of a class's member that JSON gives as a string. Its field tells which it is.
const textOrColor = "text or color"

func properties(of place) []levels.Property {
	return readProperties(of.child("properties"), "property", of.what)
}

func readProperties(in *element, tag, what string) (list []levels.Property) {
	for _, e := range in.all(tag) {
		list = append(list, readProperty(place{e, what}))
	}
	return list
}

func readProperty(at place) levels.Property {
	p := levels.Property{At: at.place(), Name: strings.TrimSpace(at.attr("name")), Value: at.text, Class: at.attr("propertytype")}
	if value, ok := at.lookup("value"); ok {
		p.Value = value
	}
	switch kind := at.word("type"); kind {
	case "", "string":
	case "color", textOrColor:
		if color, ok := parseColor(p.Value); ok {
			p.Color = color.String()
		}
		if kind == "color" {
			p.Kind = levels.Color
		}
	case "bool":
		text := strings.ToLower(strings.TrimSpace(p.Value))
		p.Kind, p.Value = levels.Bool, strconv.FormatBool(text == "true" || text == "1")
	case "int", "float":
		p.Kind, p.Value = levels.Number, cmp.Or(strings.TrimSpace(p.Value), "0")
	case "object":
		p.Kind = levels.Reference
	case "class":
		p.Kind, p.Parts = levels.Object, properties(at)
	case "list":
		p.Kind, p.Parts = levels.List, readProperties(at.element, "item", at.what)
	case "null":
		p.Kind = levels.Null
	default:
		p.Kind = levels.Word
	}
	return p
}

func (c *converter) warnOfProperties(of place) {
	for _, p := range properties(of) {
		if !p.IsNote() {
			c.Warn(p.At, "the property %s is not carried over: there is no entity here for it to apply to", quote(p.Name))
		}
	}
}

// configure makes the map's own properties the scene's config, or else the Vars of an entity "map".
func (c *converter) configure() {
	at := place{c.root.element, "the map"}
	s := levels.Setter{Scene: c.Scene, Entity: &levels.Entity{Components: fields{}, From: at.place()}}
	for _, p := range c.Configure(properties(at)) {
		if t := c.Component(p); t != nil && t.Name == "Vars" || t == nil && len(p.Steps()) == 1 && !p.Is("enabled") {
			s.Apply(p)
		} else {
			c.Warn(p.At, `the property %s is not carried over: a map's properties are Vars, or set the scene's config, as in "view.smooth"`, quote(p.Name))
		}
	}
	if len(s.Entity.Components) > 0 {
		s.Entity.Name = c.NewName("map", 2)
		c.Entities = append(c.Entities, s.Entity)
	}
}

// target is an object that a property refers to.
type target struct {
	*object
	scene *levels.Scene
}

func (c *converter) find(text string) (levels.Target, error) {
	id, err := strconv.Atoi(cmp.Or(strings.TrimSpace(text), "0"))
	switch {
	case err == nil && id == 0:
		return nil, nil
	case err != nil || c.objects[id] == nil:
		return nil, fmt.Errorf("object %s, which is not in the map", text)
	}
	return target{c.objects[id], c.Scene}, nil
}

func (t target) Name() string {
	if t.entity.Name == "" {
		t.entity.Name = t.scene.NewName("object#"+strconv.Itoa(t.id), t.id)
	}
	return t.entity.Name
}

func (t target) Center() spatial.Vec { return t.center() }

func (t target) Points() []spatial.Vec {
	if t.lineIsUsed = true; !t.isLine() {
		return []spatial.Vec{t.center()}
	}
	return shape{points: t.points}.placed(t.center(), t.rotation).points
}
