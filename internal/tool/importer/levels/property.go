package levels

import (
	"strings"

	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/spatial"
)

// Kind is the type of a [Property].
type Kind uint8

// The kinds of Property.
const (
	Text      Kind = iota // may also hold JSON, true, false, or a list with commas, where a field wants that
	Word                  // text that is only ever text, such as a path or an enum's value
	Color                 // has Color
	Number                // Value is as JSON writes it
	Bool                  // Value is "true" or "false"
	Null                  // no value
	Point                 // has Point
	Reference             // Value is for [Scene.Find]
	Object                // has Parts, with names
	List                  // has Parts
)

// Property is a named value that a maker gave to something in an editor, a member of one, or an item of a list.
type Property struct {
	At    Place
	Name  string
	Kind  Kind
	Value string
	// Color is Value as a scene writes a colour, if it is one.
	Color string
	// Point is in the world.
	Point spatial.Vec
	Parts []Property
	// Class is the name of an Object's type.
	Class string

	// literal is set within JSON that was typed into a text.
	literal bool
}

// Target is an object that a property refers to.
type Target interface {
	// Name returns that of its entity, which gets one if it has none.
	Name() string
	// Center is its place in the world.
	Center() spatial.Vec
	// Points returns those of a line, in the world, and else its center.
	Points() []spatial.Vec
}

// Is reports whether the property has a name, in any letter case.
func (p Property) Is(name string) bool { return strings.EqualFold(p.Name, name) }

// IsNote reports whether the property is for people or other tools, and is left out without a word.
func (p Property) IsNote() bool { return strings.HasPrefix(p.Name, "_") }

// Boolean reads a Bool, or a Text that says true or false.
func (p Property) Boolean() (value, ok bool) {
	text := strings.ToLower(strings.TrimSpace(p.Value))
	return text == "true", p.Kind == Bool || p.Kind == Text && (text == "true" || text == "false")
}

// Steps returns the parts of a name such as "Health.points".
func (p Property) Steps() []string {
	steps := strings.Split(p.Name, ".")
	for i := range steps {
		steps[i] = strings.TrimSpace(steps[i])
	}
	return steps
}

func (p Property) looksLikeJSON() bool {
	text := strings.TrimSpace(p.Value)
	return p.Kind == Text && !p.literal && (strings.HasPrefix(text, "{") || strings.HasPrefix(text, "["))
}

// parseJSON reads a Text that holds a JSON object or list.
func (p Property) parseJSON() (Property, error) {
	doc, fault := jsondoc.Parse("", []byte(strings.TrimSpace(p.Value)))
	if fault != nil {
		return p, fault
	}
	return FromJSON(p.At, p.Name, doc.Root()), nil
}

// FromJSON returns a JSON value as a property, whose texts are never read as JSON again.
func FromJSON(at Place, name string, v jsondoc.Value) Property {
	p := Property{At: at, Name: name, literal: true}
	switch v.Kind() {
	case jsondoc.Object:
		p.Kind = Object
		for key, member := range v.Members() {
			p.Parts = append(p.Parts, FromJSON(at, key, member))
		}
	case jsondoc.List:
		p.Kind = List
		for _, item := range v.Items() {
			p.Parts = append(p.Parts, FromJSON(at, "", item))
		}
	case jsondoc.String:
		p.Value = v.Text()
	case jsondoc.Number:
		p.Kind, p.Value = Number, v.Raw()
	case jsondoc.Bool:
		p.Kind, p.Value = Bool, v.Raw()
	default:
		p.Kind = Null
	}
	return p
}
