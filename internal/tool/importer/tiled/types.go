package tiled

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image/color"
	"reflect"
	"slices"

	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/view"
)

// PropertyTypes returns a file for Tiled's Custom Types Editor to import: a class for each component, and one
// for each of the prefab names that an object's class can then be picked from.
func PropertyTypes(catalog *codec.Catalog, prefabs []string) []byte {
	x := exporter{catalog: catalog, classes: map[reflect.Type]string{}, taken: map[string]bool{}, open: map[reflect.Type]bool{}}
	components := slices.Concat(catalog.Types(codec.Lasting), catalog.Types(codec.SingleFire))
	for _, t := range components {
		x.taken[t.Name] = true
	}
	for _, name := range prefabs {
		if !x.taken[name] {
			x.taken[name] = true
			x.addClass(name, []fields{}, "object", "tile")
		}
	}
	// Tiled refuses a class that holds itself, so Firings comes first: within it, further firings are text.
	x.firings()
	for _, t := range components {
		x.class(t.Name, t.Shape, t.Defaults)
	}
	for _, t := range catalog.Types(codec.Config) {
		x.class(t.Name, t.Shape, t.Defaults)
	}
	data, _ := json.MarshalIndent(x.types, "", "  ") // of plain values
	return append(data, '\n')
}

type exporter struct {
	catalog     *codec.Catalog
	types       []fields
	classes     map[reflect.Type]string
	taken       map[string]bool
	open        map[reflect.Type]bool
	firingsName string
}

func (x *exporter) add(t fields) {
	t["id"] = len(x.types) + 1
	x.types = append(x.types, t)
}

func (x *exporter) addClass(name string, members []fields, useAs ...string) {
	x.add(fields{"type": "class", "name": name, "members": members, "useAs": useAs, "color": "#ffa0a0a4", "drawFill": true})
}

func (x *exporter) newName(name string) string {
	for x.taken[name] {
		name += "'"
	}
	x.taken[name] = true
	return name
}

func (x *exporter) firings() {
	members := []fields{}
	for _, t := range x.catalog.Types(codec.SingleFire) {
		// Tiled saves only the members that were set, so one whose defaults will do could not be chosen as a class.
		member := fields{"type": "bool", "value": false}
		if slices.ContainsFunc(t.Shape.Fields, func(f *codec.Field) bool { return !f.State }) {
			member = x.member(t.Name, t.Shape, t.Defaults)
		}
		member["name"] = t.Name
		members = append(members, member)
	}
	x.firingsName = x.newName("Firings")
	x.addClass(x.firingsName, members, "property")
}

// class returns the name of a struct's class, which it adds if need be.
func (x *exporter) class(name string, s *codec.Shape, defaults reflect.Value) string {
	if known := x.classes[s.Type]; known != "" {
		return known
	}
	if t := x.catalog.Of(s.Type); t != nil && t.Role != codec.Config {
		name, defaults = t.Name, t.Defaults
	} else if t != nil {
		name = x.newName(name)
	} else {
		name, defaults = x.newName(cmp.Or(s.Type.Name(), name)), reflect.New(s.Type).Elem()
		codec.SetDefaults(s, defaults)
	}
	x.open[s.Type] = true
	members := []fields{}
	for _, f := range s.Fields {
		if !f.State {
			member := x.member(name+"."+f.Name, f.Shape, f.Of(defaults))
			member["name"] = f.Name
			members = append(members, member)
		}
	}
	delete(x.open, s.Type)
	x.classes[s.Type] = name
	x.addClass(name, members, "property")
	return name
}

func (x *exporter) member(name string, s *codec.Shape, value reflect.Value) fields {
	of := func(kind string, value any) fields { return fields{"type": kind, "value": value} }
	custom := func(kind, typeName string, value any) fields {
		return fields{"type": kind, "propertyType": typeName, "value": value}
	}
	switch {
	case s.Kind == codec.Pointer && value.IsNil():
		return x.member(name, s.Elem, reflect.Zero(s.Elem.Type))
	case s.Kind == codec.Pointer:
		return x.member(name, s.Elem, value.Elem())
	case s.Kind == codec.Bool:
		return of("bool", value.Bool())
	case s.Kind == codec.Int:
		return of("int", value.Int())
	case s.Kind == codec.Uint:
		return of("int", value.Uint())
	case s.Kind == codec.Float:
		return of("float", value.Float())
	case s.Kind == codec.Entity, s.Kind == codec.Slice && s.Elem.Pair:
		return of("object", 0)
	case s.Kind == codec.Firings && x.firingsName != "":
		return custom("class", x.firingsName, fields{})
	case s.Pair:
		return custom("class", x.class(name, s, value), fields{"x": value.Field(0).Float(), "y": value.Field(1).Float()})
	case s.Kind == codec.Struct && !x.open[s.Type]:
		return custom("class", x.class(name, s, value), fields{})
	case s.Kind != codec.String:
		return of("string", "") // for JSON, or a list with commas
	case s.Type == reflect.TypeFor[view.Color]():
		return of("color", tiledColor(view.Color(value.String())))
	case s.Ref != "" && s.Ref != "scene" && s.Ref != "prefab":
		return of("file", "")
	case s.Words != nil:
		name = x.newName(name)
		x.add(fields{"type": "enum", "name": name, "storageType": "string", "values": s.Words, "valuesAsFlags": false})
		return custom("string", name, value.String())
	}
	return of("string", value.String())
}

func tiledColor(c view.Color) string {
	if c == "" {
		return ""
	}
	parts := color.NRGBAModel.Convert(c).(color.NRGBA)
	return fmt.Sprintf("#%02x%02x%02x%02x", parts.A, parts.R, parts.G, parts.B)
}
