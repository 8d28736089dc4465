package levels

import (
	"maps"
	"math"

	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Fields is a JSON object in the making.
type Fields = map[string]any

// Entity is one of a scene's entities. A component that is nil is removed from its prefab's.
type Entity struct {
	Name       string    `json:"name,omitempty"`
	Prefab     string    `json:"prefab,omitempty"`
	Enabled    *bool     `json:"enabled,omitempty"`
	Components Fields    `json:"components"`
	Children   []*Entity `json:"children,omitempty"`

	// From is where a fault in the entity is reported.
	From Place `json:"-"`

	fieldsFrom map[string]scenes.Fault
}

// FieldFrom has a fault in a field, such as "Tilemap.legend.1", reported at another place than the entity's.
func (e *Entity) FieldFrom(path string, at Place) {
	if e.fieldsFrom == nil {
		e.fieldsFrom = map[string]scenes.Fault{}
	}
	e.fieldsFrom[path] = at.Fault("")
}

// Fill gives a component the fields that properties have not set, unless they have removed it. It keeps defaults.
func (e *Entity) Fill(component string, defaults Fields) {
	given, set := e.Components[component]
	if own, ok := given.(Fields); ok || !set {
		maps.Copy(defaults, own)
		e.Components[component] = defaults
	}
}

// Field returns what a field has been set to, or nil.
func (e *Entity) Field(component, key string) any {
	own, _ := e.Components[component].(Fields)
	return own[key]
}

// Stacked returns some fields of a layer's look, for a component that may come from a prefab, whose drawing layer
// then counts from the look's.
func Stacked(look, base Fields, keys ...string) Fields {
	f := Fields{}
	for _, key := range keys {
		SetIf(f, key, look[key], nil)
	}
	if own, ok := base["layer"].(float64); ok && f["layer"] != nil {
		f["layer"] = f["layer"].(int) + int(own)
	}
	return f
}

// SetIf sets a field unless the value is its default.
func SetIf[T comparable](into Fields, key string, value, usual T) {
	if value != usual {
		into[key] = value
	}
}

// Tidy rounds away the last bits that sums and turns leave behind.
func Tidy(x float64) float64 { return math.Round(x*1e9)/1e9 + 0 }

// Pair returns a point as a scene writes it.
func Pair(v spatial.Vec) [2]float64 { return [2]float64{Tidy(v.X), Tidy(v.Y)} }

// Transform returns the fields of that component.
func Transform(at spatial.Vec, rotation float64) Fields {
	t := Fields{"x": Tidy(at.X), "y": Tidy(at.Y)}
	SetIf(t, "rotation", Tidy(rotation), 0)
	return t
}
