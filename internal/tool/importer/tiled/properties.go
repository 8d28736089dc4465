package tiled

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strconv"
	"strings"

	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// textOrColor is the type of a class's member that JSON gives as a string. Its field tells which it is.
const textOrColor = "text or color"

// property is a custom property, a member of one, or an item of a list.
type property struct {
	at place
	// literal is set within JSON that was typed into a string, where a colour is written as a scene has it.
	literal bool
}

func properties(of place) (list []property) {
	for _, e := range of.child("properties").all("property") {
		list = append(list, property{at: place{e, of.what}})
	}
	return list
}

func (p property) name() string        { return strings.TrimSpace(p.at.attr("name")) }
func (p property) is(name string) bool { return strings.EqualFold(p.name(), name) }
func (p property) kind() string        { return cmp.Or(p.at.word("type"), "string") }
func (p property) isText() bool        { return p.kind() == "string" || p.kind() == textOrColor }

// isNote reports whether the property is for people or other tools, and is left out without a word.
func (p property) isNote() bool { return strings.HasPrefix(p.name(), "_") }

func (p property) value() string {
	if value, ok := p.at.lookup("value"); ok {
		return value
	}
	return p.at.text
}

func (p property) boolean() (value, ok bool) {
	text := strings.ToLower(strings.TrimSpace(p.value()))
	if p.kind() == "bool" {
		return text == "true" || text == "1", true
	}
	return text == "true", p.isText() && (text == "true" || text == "false")
}

func (p property) parts(of *element, tag string) (list []property) {
	for _, e := range of.all(tag) {
		list = append(list, property{place{e, p.at.what}, p.literal})
	}
	return list
}

// made returns a property that has a part of this one's text.
func (p property) made(text string) property {
	e := &element{attrs: []attribute{{"value", strings.TrimSpace(text)}}, file: p.at.file, line: p.at.line, column: p.at.column}
	return property{place{e, p.at.what}, p.literal}
}

// asJSON reads a string that holds a JSON object or list.
func (p property) asJSON() (parsed property, isJSON bool, err error) {
	text := strings.TrimSpace(p.value())
	if !p.isText() || !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return p, false, nil
	}
	doc, fault := jsondoc.Parse("", []byte(text))
	if fault != nil {
		return p, true, fault
	}
	t := translator{file: p.at.file, elements: new(int)}
	e := t.add(nil, "property", doc.Root(), attribute{"name", p.name()})
	t.value(e, "", doc.Root())
	for _, placed := range t.placed {
		placed.line, placed.column = p.at.line, p.at.column
	}
	return property{place{e, p.at.what}, true}, true, nil
}

func (c *converter) warnOfProperties(of place) {
	for _, p := range properties(of) {
		if !p.isNote() {
			c.warn(p.at, "the property %s is not carried over: there is no entity here for it to apply to", quote(p.name()))
		}
	}
}

func (c *converter) warnOfProperty(p property) {
	if p.isNote() {
		return
	}
	hint := `; to set a field, name it as in "Health.points"`
	if first, _, dotted := strings.Cut(p.name(), "."); dotted {
		hint = ": no component is called " + quote(first) + suggest.Hint(first, c.job.Catalog.Names(codec.Lasting))
	}
	c.warn(p.at, "the property %s is not carried over%s", quote(p.name()), hint)
}

// configure makes the map's own properties the scene's config.
func (c *converter) configure() {
	s := setter{converter: c, entity: &entity{Components: c.config}}
	for _, p := range properties(place{c.root.element, "the map"}) {
		steps := stepsOf(p.name())
		if section := c.job.Catalog.Find(codec.Config, steps[0]); section != nil && (len(steps) > 1 || p.kind() == "class") {
			s.setComponent(section, steps[1:], p)
		} else if !p.isNote() {
			c.warn(p.at, `the property %s is not carried over: a map's properties set the scene's config, as in "view.smooth"`, quote(p.name()))
		}
	}
	s.finish()
}

// setter writes properties into an entity's components.
type setter struct {
	*converter
	entity *entity
	center spatial.Vec

	component string
	property  property
	// stranded lists the components that name a scene or a prefab, which an imported map does not have.
	stranded []string
}

func stepsOf(name string) []string {
	steps := strings.Split(name, ".")
	for i := range steps {
		steps[i] = strings.TrimSpace(steps[i])
	}
	return steps
}

func (s *setter) apply(p property) {
	steps := stepsOf(p.name())
	on, isBool := p.boolean()
	t := s.job.Catalog.Find(codec.Lasting, steps[0])
	if len(steps) == 1 && t == nil && p.kind() == "class" && !p.isNote() {
		t = s.job.Catalog.Find(codec.Lasting, p.at.attr("propertytype"))
	}
	_, isJSON, _ := p.asJSON()
	switch {
	case isBool && p.is("enabled"):
		s.entity.Enabled = &on
	case isBool && (p.is("solid") || p.is("oneWay")) && s.entity.from.tag == "object":
		collider := s.job.Catalog.Find(codec.Lasting, "Collider")
		if s.setComponent(collider, steps, p); on {
			s.setComponent(collider, []string{"solid"}, p) // which one-way implies
		}
	// Maps are full of words such as "health" and "camera", so a bare name must be plainly meant as a component.
	case t != nil && (len(steps) > 1 || p.kind() == "class" || t.Name == steps[0] && t.Role == codec.Lasting && (isBool || isJSON)):
		s.setComponent(t, steps[1:], p)
	default:
		s.warnOfProperty(p)
	}
}

func (s *setter) setComponent(t *codec.Type, steps []string, p property) {
	s.component, s.property = t.Name, p
	s.entity.Components[t.Name] = s.set(s.entity.Components[t.Name], t.Shape, steps, p)
}

func (s *setter) finish() {
	for _, component := range s.stranded {
		delete(s.entity.Components, component)
	}
}

// set returns old with a property written at the end of some steps. A nil shape is one that the
// catalog does not know: the value is then passed on, for the scene's reader to accept or refuse.
func (s *setter) set(old any, shape *codec.Shape, steps []string, p property) any {
	for shape != nil && shape.Kind == codec.Pointer {
		shape = shape.Elem
	}
	if len(steps) == 0 {
		return s.convertValue(old, shape, p)
	}
	if len(steps) > jsondoc.MaxDepth {
		s.fault(p.at, "a property's name has more than the limit of %d parts", jsondoc.MaxDepth)
		return old
	}
	key, inner := s.member(shape, steps[0])
	object, ok := old.(fields)
	if !ok {
		object = fields{}
	}
	object[key] = s.set(object[key], inner, steps[1:], p)
	return object
}

func (s *setter) member(of *codec.Shape, key string) (string, *codec.Shape) {
	switch {
	case of == nil:
	case of.Kind == codec.Map:
		return key, of.Elem
	case of.Kind == codec.Firings:
		if t := s.job.Catalog.Find(codec.SingleFire, key); t != nil {
			return t.Name, t.Shape
		}
	case of.Kind == codec.Struct:
		if _, field := of.Field(key); field != nil {
			return field.Name, field.Shape
		}
	}
	return key, nil
}

func (s *setter) convertValue(old any, shape *codec.Shape, p property) any {
	kind := codec.Unsupported
	if shape != nil {
		kind = shape.Kind
	}
	if kind != codec.String && kind != codec.Entity && kind != codec.CustomText && !p.literal {
		var err error
		if p, _, err = p.asJSON(); err != nil {
			s.fault(p.at, "%s: the text starts like JSON, but: %v", s.property.name(), err)
			return old
		}
	}
	on, isBool := p.boolean()
	isList := kind == codec.Slice || kind == codec.Array
	switch {
	case p.kind() == "null":
		return nil
	case p.kind() == "class":
		if _, ok := old.(fields); !ok {
			old = fields{}
		}
		for _, member := range p.parts(p.at.child("properties"), "property") {
			old = s.set(old, shape, []string{member.name()}, member)
		}
		return old
	case p.kind() == "list":
		return s.list(shape, p.parts(p.at.element, "item"))
	case p.kind() == "object", (p.kind() == "int" || p.kind() == "float") && (kind == codec.Entity || isList && isPoint(shape.Elem)):
		return s.reference(shape, p)
	case kind == codec.String:
		return s.text(shape, p)
	case isBool && kind == codec.Struct && !shape.Pair:
		if !on {
			return nil
		} else if _, ok := old.(fields); !ok {
			old = fields{}
		}
		return old
	case isList || kind == codec.Struct && shape.Pair:
		var items []property
		for text := range strings.SplitSeq(p.value(), ",") {
			if strings.TrimSpace(text) != "" {
				items = append(items, p.made(text))
			}
		}
		return s.list(shape, items)
	case isBool && (p.kind() == "bool" || kind == codec.Bool):
		return on
	case p.kind() == "int" || p.kind() == "float":
		if text := cmp.Or(strings.TrimSpace(p.value()), "0"); jsondoc.IsNumber(text) {
			return json.Number(text)
		}
	}
	return p.value()
}

func isPoint(s *codec.Shape) bool { return s.Pair || s.Type == reflect.TypeFor[[2]float64]() }

func (s *setter) list(shape *codec.Shape, items []property) []any {
	var inner *codec.Shape
	if shape != nil {
		// A list of firings holds values of the one type.
		if inner = shape.Elem; shape.Kind == codec.Struct && !shape.Pair {
			inner = shape
		}
	}
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = s.set(nil, inner, nil, item)
	}
	return list
}

// reference turns an object's id into what the field wants of it: its name, its place or its points.
func (s *setter) reference(shape *codec.Shape, p property) any {
	id, err := strconv.Atoi(cmp.Or(strings.TrimSpace(p.value()), "0"))
	target := s.objects[id]
	isList := shape != nil && shape.Kind == codec.Slice
	switch {
	case err != nil || target == nil && id != 0:
		s.fault(p.at, "%s refers to object %s, which is not in the map", s.property.name(), p.value())
		return nil
	case target == nil && isList:
		return []any{}
	case target == nil && shape != nil && shape.Kind == codec.String:
		return ""
	case target == nil:
		return nil
	case isList && isPoint(shape.Elem):
		points := target.points
		if target.lineIsUsed = true; !target.isLine() {
			points = []spatial.Vec{{}}
		}
		return pairsOf(points, target.center().Sub(s.center), target.rotation)
	case isList:
		return []any{s.nameOf(target)}
	case shape != nil && isPoint(shape):
		return pair(target.center())
	}
	return s.nameOf(target)
}

func pairsOf(points []spatial.Vec, at spatial.Vec, degrees float64) [][2]float64 {
	return shape{points: points}.mapped(func(p spatial.Vec) spatial.Vec { return p.Rotate(degrees).Add(at) }).pairs()
}

func (s *setter) text(shape *codec.Shape, p property) string {
	text := p.value()
	if isColor := p.kind() == "color" || p.kind() == textOrColor && !p.literal; isColor && shape.Type == reflect.TypeFor[view.Color]() {
		if color, ok := parseColor(text); ok {
			return color.String()
		}
	}
	if shape.Ref == "" || text == "" {
		return text
	}
	name, err := s.job.Resolve(p.at.file, text)
	switch {
	case (shape.Ref == "scene" || shape.Ref == "prefab") && s.job.Standalone():
		s.stranded = append(s.stranded, s.component)
		s.warn(p.at, "%s is not carried over: it names the %s %s, which the new game does not have", s.component, shape.Ref, quote(text))
	case shape.Ref == "scene" && !s.job.Game.HasScene(text):
		return cmp.Or(s.job.Game.SceneAt(name), text) // a door may name the other map's file
	case shape.Ref == "scene" || shape.Ref == "prefab":
	case err != nil:
		s.fault(p.at, "%s: %v", s.property.name(), err)
	default:
		return s.job.Link(name)
	}
	return text
}
