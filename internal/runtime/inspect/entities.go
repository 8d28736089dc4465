package inspect

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

const (
	messenger = "Messenger"
	// largestValue is the most JSON of one component that is sent, several times a second.
	largestValue = 64 << 10
	mostSources  = 12
)

func everyone(w *ecs.World) []ecs.Entity {
	return ecs.NewQuery(w, ecs.IncludeFrozen(), ecs.IncludeDisabled()).AppendEntities(nil)
}

// label is what the trace calls a living entity.
func label(w *ecs.World, e ecs.Entity) string {
	if e == w.Messenger() {
		return messenger
	}
	if name := ecs.Of[ecs.Name](w).Stored(e); name != nil && *name != "" {
		return string(*name)
	}
	return e.String()
}

// find returns the entity of a name or a handle, or the zero Entity.
func find(w *ecs.World, name string) (found ecs.Entity) {
	if found = w.Find(name); !found.IsZero() || !strings.HasPrefix(name, "#") {
		return found
	}
	index, _, _ := strings.Cut(name[1:], ".")
	number, _ := strconv.Atoi(index) // The whole handle is compared below.
	for _, e := range append(everyone(w), w.Messenger()) {
		if e.Index() == number && e.String() == name {
			return e
		}
	}
	return found
}

// Row is an entity in the list.
type Row struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Prefab string `json:"prefab"`
	// State is "disabled", "frozen", "shared" for the Messenger, or "".
	State string `json:"state"`
}

func rowOf(w *ecs.World, e ecs.Entity) Row {
	row := Row{ID: e.String(), Name: label(w, e)}
	if ref := ecs.Of[ecs.PrefabRef](w).Stored(e); ref != nil {
		row.Prefab = ref.Prefab
	}
	if e == w.Messenger() {
		row.State = "shared"
	} else if !w.Enabled(e) {
		row.State = "disabled"
	} else if w.Frozen(e) {
		row.State = "frozen"
	}
	return row
}

// list returns the oldest of the entities that match a filter, and counts them all.
func list(w *ecs.World, filter string) (rows []Row, matches int) {
	found := everyone(w)
	for word := range strings.FieldsSeq(strings.ToLower(filter)) {
		found = narrow(w, found, word)
	}
	var oldest []ecs.Entity
	for _, e := range found {
		at := len(oldest)
		for at > 0 && w.Order(oldest[at-1]) > w.Order(e) {
			at--
		}
		if at < listed {
			oldest = slices.Insert(oldest[:min(len(oldest), listed-1)], at, e)
		}
	}
	for _, e := range oldest {
		rows = append(rows, rowOf(w, e))
	}
	if strings.HasPrefix(strings.ToLower(messenger), strings.ToLower(filter)) {
		rows = append(rows, rowOf(w, w.Messenger()))
	}
	return rows, len(found)
}

func narrow(w *ecs.World, entities []ecs.Entity, word string) []ecs.Entity {
	names, prefabs, handle := ecs.Of[ecs.Name](w), ecs.Of[ecs.PrefabRef](w), find(w, word)
	var component *ecs.Type
	for _, t := range w.Types() {
		if t.Kind() == ecs.KindLasting && strings.EqualFold(t.Name(), word) {
			component = t
		}
	}
	return slices.DeleteFunc(entities, func(e ecs.Entity) bool {
		name, ref := names.Stored(e), prefabs.Stored(e)
		matches := e == handle || component != nil && component.Get(e) != nil ||
			name != nil && strings.Contains(strings.ToLower(string(*name)), word) ||
			ref != nil && strings.Contains(strings.ToLower(ref.Prefab), word)
		return !matches
	})
}

// Detail is an entity with its components.
type Detail struct {
	Row
	Components []Component `json:"components"`
	Links      []Link      `json:"links"`
}

// Link lists an entity's target in a relation, or else the first of those that point at it.
type Link struct {
	Relation string `json:"relation"`
	Incoming bool   `json:"incoming"`
	Entities []Row  `json:"entities"`
	Count    int    `json:"count"`
}

func linksOf(w *ecs.World, t *ecs.Type, e ecs.Entity) (links []Link) {
	if target := t.Target(internal.Private, e); w.Alive(target) {
		links = append(links, Link{t.Name(), false, []Row{rowOf(w, target)}, 1})
	}
	if sources := t.Sources(internal.Private, nil, e); len(sources) > 0 {
		link := Link{Relation: t.Name(), Incoming: true, Count: len(sources)}
		for _, source := range sources[:min(len(sources), mostSources)] {
			link.Entities = append(link.Entities, rowOf(w, source))
		}
		links = append(links, link)
	}
	return links
}

// Component is one component of an entity.
type Component struct {
	// Type tells [Inspector.Edit] which component is meant, since two may share a name.
	Type string `json:"type"`
	Name string `json:"name"`
	// Value is null if it is too large to show.
	Value json.RawMessage `json:"value"`
	// Fields is null if the component cannot be edited.
	Fields []Field `json:"fields"`
}

// Field is a field of a component.
type Field struct {
	Name string `json:"name"`
	Doc  string `json:"doc"`
	// Kind is "text", "flag", "number", "list", "state" (which the game keeps), or "" for any other JSON.
	Kind string `json:"kind"`
}

func describe(w *ecs.World, e ecs.Entity) *Detail {
	if e.IsZero() {
		return nil
	}
	detail := &Detail{Row: rowOf(w, e)}
	for _, t := range w.Types() {
		if t.IsRelation(internal.Private) {
			detail.Links = append(detail.Links, linksOf(w, t, e)...)
		}
		value := t.Get(e)
		switch value.(type) {
		case nil, *ecs.Name, *ecs.PrefabRef:
			continue
		}
		c := Component{Type: t.GoType().String(), Name: t.Name(), Value: scenes.Encode(w, value), Fields: fieldsOf(w, t, value)}
		if len(c.Value) > largestValue {
			c.Value, c.Fields = nil, nil
		}
		// The Messenger holds much that has nothing to show.
		if e != w.Messenger() || string(c.Value) != "{}" {
			detail.Components = append(detail.Components, c)
		}
	}
	return detail
}

func fieldsOf(w *ecs.World, t *ecs.Type, value any) (fields []Field) {
	if _, isOffset := value.(*spatial.Offset); isOffset {
		t = ecs.Of[spatial.Transform](w).Type()
	}
	known := codec.CatalogOf(w).Of(t.GoType())
	if known == nil || t.Kind() != ecs.KindLasting {
		return nil
	}
	for _, f := range known.Shape.Fields {
		field := Field{Name: f.Name, Doc: f.Doc}
		switch kind := f.Shape.Kind; {
		case f.State:
			field.Kind = "state"
		case kind == codec.Bool:
			field.Kind = "flag"
		case kind == codec.String || kind == codec.Entity || kind == codec.CustomText:
			field.Kind = "text"
		case kind == codec.Float || kind == codec.Int || kind == codec.Uint:
			field.Kind = "number"
		case kind == codec.Slice:
			field.Kind = "list"
		}
		fields = append(fields, field)
	}
	return fields
}

// Edit replaces some fields of an entity's component with those of a JSON object. A fault changes nothing.
func (in *Inspector) Edit(entity, component string, fields []byte) error {
	in.open()
	w, e := in.game.World, find(in.game.World, entity)
	types := w.TypesOn(e)
	i := slices.IndexFunc(types, func(t *ecs.Type) bool { return t.Kind() == ecs.KindLasting && t.GoType().String() == component })
	if i < 0 {
		return errors.New("there is no " + entity + " with a " + component + " now")
	}
	if in.game.Scenes.Loading() {
		return errors.New("a scene is loading; try again once it is in")
	}
	value, err := in.game.Scenes.Internals(internal.Token{}).Decode(types[i].Get(e), fields, func(name string) ecs.Entity {
		if name == "." {
			return e
		}
		return find(w, name)
	})
	if faults, ok := err.(scenes.Faults); ok { //nolint:errorlint // Decode does not wrap them
		for i := range faults {
			faults[i].Line = 0 // The text is the panel's, and not what the user typed.
		}
	}
	if err != nil {
		return err
	}
	w.Set(e, value)
	w.Status().Changed = true
	switch value.(type) {
	case *view.Tilemap, *view.Shape:
		w.Fire(ecs.Entity{}, e, view.BatchesUpdated{})
	}
	in.branch()
	in.history.keep()
	// A restore makes every cache forget the old value, and tells a recording that the run was tampered with.
	return in.Seek(w.Now())
}
