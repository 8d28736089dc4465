package render

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/fieldpath"
	"github.com/flintecs/flint/view"
)

// values reads what texts and bars show.
type values struct {
	w       *ecs.World
	host    map[string]float64
	paths   map[pathKey]*fieldpath.Path
	parents *ecs.Component[ecs.Parent]
	// entities remembers names, since finding one reads them all. named says when a search is worth repeating.
	entities map[string]search
	named    *ecs.Query
	// variables has the value for each name that a string has had in braces.
	variables map[string]*view.Value
}

type pathKey struct {
	kind ecs.Kind
	name string
}

type search struct {
	found   ecs.Entity
	version uint64
}

func (v *values) init(w *ecs.World) {
	*v = values{
		w: w, host: map[string]float64{}, paths: map[pathKey]*fieldpath.Path{}, parents: ecs.Of[ecs.Parent](w),
		entities: map[string]search{}, named: ecs.NewQuery(w, ecs.All[ecs.Name](), ecs.IncludeFrozen(), ecs.IncludeDisabled()),
		variables: map[string]*view.Value{},
	}
}

func (v *values) appendText(text []byte, owner ecs.Entity, value *view.Value) []byte {
	return appendReading(text, v.read(owner, value), value)
}

func appendReading(text []byte, reading fieldpath.Reading, value *view.Value) []byte {
	switch {
	case !reading.Found:
		return append(text, cmp.Or(value.Missing, "0")...)
	case reading.IsText:
		return append(text, reading.Text...)
	default:
		start := len(text)
		text = strconv.AppendFloat(text, reading.Number, 'f', max(0, value.Decimals), 64)
		if string(text[start:]) == "-0" {
			text = append(text[:start], '0')
		}
		return text
	}
}

func (v *values) read(owner ecs.Entity, value *view.Value) (reading fieldpath.Reading) {
	switch {
	case value.Binding != "":
		reading = fieldpath.Reading{Found: true, IsText: true, Text: v.binding(owner, value)}
	case value.Host != "":
		reading.Number, reading.Found = v.host[value.Host]
	case value.Board != "":
		if reading.Number, reading.Found = v.w.Board().Number(value.Board); !reading.Found {
			reading.Text, reading.IsText = v.w.Board().Text(value.Board)
			reading.Found = reading.IsText
		}
	case value.Messenger != "":
		reading = v.field(pathKey{ecs.KindShared, value.Messenger}, v.w.Messenger())
	case value.Field != "" && value.Entity != "":
		reading = v.field(pathKey{ecs.KindLasting, value.Field}, v.find(value.Entity))
	case value.Field != "":
		for {
			reading = v.field(pathKey{ecs.KindLasting, value.Field}, owner)
			parent := v.parents.Get(owner)
			if reading.Found || parent == nil {
				break
			}
			owner = parent.Entity
		}
	}
	return reading
}

func (v *values) field(key pathKey, e ecs.Entity) fieldpath.Reading {
	path, known := v.paths[key]
	if !known {
		var err error
		if path, err = fieldpath.Find(v.w.Types(), key.kind, key.name); err != nil {
			v.w.Report(fmt.Errorf("render: cannot show %q: %w", key.name, err))
		}
		v.paths[key] = path
	}
	if path == nil {
		return fieldpath.Reading{}
	}
	return path.Read(e)
}

func (v *values) find(name string) ecs.Entity {
	s := v.entities[name]
	if !v.w.Alive(s.found) && s.version != v.named.Version() {
		s = search{v.w.Find(name), v.named.Version()}
		v.entities[name] = s
	}
	return s.found
}
