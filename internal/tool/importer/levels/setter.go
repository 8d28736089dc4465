package levels

import (
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/spatial"
)

// Setter writes properties into an entity's components. Later ones win. Call Finish after the last.
type Setter struct {
	*Scene
	Entity *Entity
	// Center is the entity's place, from which a list of points such as Patrol.points is measured.
	Center spatial.Vec
	// Shaped makes the properties "solid" and "oneWay" short for those fields of the Collider.
	Shaped bool

	component string
	property  Property
	// stranded lists the components that name a scene or a prefab, which an imported level does not have.
	stranded []string
}

// Apply sets the field whose path is the property's name, as in "Health.points". A property that names no component
// becomes one of Vars.
func (s *Setter) Apply(p Property) {
	steps := p.Steps()
	on, isBool := p.Boolean()
	switch t := s.Component(p); {
	case isBool && p.Is("enabled"):
		s.Entity.Enabled = &on
	case isBool && (p.Is("solid") || p.Is("oneWay")) && s.Shaped:
		collider := s.Job.Catalog.Find(codec.Lasting, "Collider")
		if s.Set(collider, steps, p); on {
			s.Set(collider, []string{"solid"}, p) // which one-way implies
		}
	case t != nil && t.Shape.Form == codec.VarsForm && len(steps) == 2:
		s.setVar(steps[1], p)
	case t != nil:
		s.Set(t, steps[1:], p)
	case p.IsNote():
	case len(steps) > 1:
		s.Warn(p.At, "the property %s is not carried over: no component is called %s%s",
			suggest.Quote(p.Name), suggest.Quote(steps[0]), suggest.Hint(steps[0], s.Job.Catalog.Names(codec.Lasting)))
	default:
		s.setVar(p.Name, p)
	}
}

// Component returns the component that a property names, or nil.
func (s *Scene) Component(p Property) *codec.Type {
	steps := p.Steps()
	t := s.Job.Catalog.Find(codec.Lasting, steps[0])
	if len(steps) == 1 && t == nil && p.Kind == Object && !p.IsNote() {
		t = s.Job.Catalog.Find(codec.Lasting, p.Class)
	}
	// Levels are full of words such as "health" and "camera", so a bare name must be plainly meant as a component.
	_, isBool := p.Boolean()
	if t != nil && (len(steps) > 1 || p.Kind == Object || t.Name == steps[0] && t.Role == codec.Lasting && (isBool || p.looksLikeJSON())) {
		return t
	}
	return nil
}

// Set writes a property into a component, at the end of some steps, whatever the property's name.
func (s *Setter) Set(t *codec.Type, steps []string, p Property) {
	s.component, s.property = t.Name, p
	s.Entity.Components[t.Name] = s.set(s.Entity.Components[t.Name], t.Shape, steps, p)
}

// Finish drops the components that cannot work in an imported level.
func (s *Setter) Finish() {
	for _, component := range s.stranded {
		delete(s.Entity.Components, component)
	}
}

// Configure writes the properties that name a section of the scene's config, as in "view.smooth", and returns the others.
func (s *Scene) Configure(properties []Property) (others []Property) {
	setter := Setter{Scene: s, Entity: &Entity{Components: s.Config}}
	for _, p := range properties {
		steps := p.Steps()
		if section := s.Job.Catalog.Find(codec.Config, steps[0]); section != nil && (len(steps) > 1 || p.Kind == Object) {
			setter.Set(section, steps[1:], p)
		} else if !p.IsNote() {
			others = append(others, p)
		}
	}
	setter.Finish()
	return others
}
