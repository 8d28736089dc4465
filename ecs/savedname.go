package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// SavedNamer is a type that chooses the name by which saves and recordings know
// it, so that it can be renamed or moved in Go. The default is its package's name
// and its own, as in "main.Score". A field does the same with a tag:
//
//	type Points struct {
//		Total int `save:"Sum"`
//	}
//
//	func (Points) SavedName() string { return "main.Score" }
//
// Both may list aliases after commas, as in `save:"Total,Sum"`. The first name
// is written, and all are read.
type SavedNamer interface {
	SavedName() string
}

// parseSavedNames splits a name from its aliases.
func parseSavedNames(list string) ([]string, error) {
	names := strings.Split(list, ",")
	for i := range names {
		name := strings.TrimSpace(names[i])
		if name == "" || name == "-" || strings.ContainsFunc(name, unicode.IsSpace) {
			return nil, fmt.Errorf("%q is no list of saved names; write \"name\" or \"name,alias\", or `ecs:\"-\"` to leave a field out", list)
		}
		names[i] = name
	}
	return names, nil
}

// nameField gives f its saved names, which no earlier field of l may have.
func (l *layout) nameField(f *field, declared reflect.StructField) (err error) {
	f.names = []string{declared.Name}
	if list, ok := declared.Tag.Lookup("save"); ok {
		f.names, err = parseSavedNames(list)
	}
	for _, name := range f.names {
		if other := l.fieldNamed(name); other >= 0 && name != "_" {
			return fmt.Errorf("it is saved as %q, and so is %s; give one of them another `save` tag", name, l.typ.Field(other).Name)
		}
	}
	return err
}

// fieldNamed is the index of the field with that saved name or alias, or -1.
func (l *layout) fieldNamed(name string) int {
	return slices.IndexFunc(l.fields, func(f field) bool { return slices.Contains(f.names, name) })
}

// declaredName is what t's own SavedName returns. One that it has from an embedded field names that field's type.
func declaredName(t reflect.Type) (list string, ok bool) {
	value := reflect.New(t)
	namer, ok := value.Interface().(SavedNamer)
	if !ok {
		return "", false
	}
	var promoted []string
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		f := t.Field(i)
		if !f.Anonymous {
			continue
		}
		inner := reflect.NewAt(f.Type, value.Elem().Field(i).Addr().UnsafePointer())
		if f.Type.Kind() == reflect.Pointer {
			inner.Elem().Set(reflect.New(f.Type.Elem()))
			inner = inner.Elem()
		}
		if embedded, ok := inner.Interface().(SavedNamer); ok {
			promoted = append(promoted, embedded.SavedName())
		}
	}
	list = namer.SavedName()
	return list, !slices.Contains(promoted, list)
}

// nameType gives a type that is being registered its key and aliases.
func (w *World) nameType(t *Type) {
	goType := t.layout.typ
	names := []string{goType.String()}
	list, declared := declaredName(goType)
	if declared {
		var err error
		if names, err = parseSavedNames(list); err != nil {
			panic(fmt.Sprintf("ecs: %s.SavedName: %v", t.name, err))
		}
	}
	for _, name := range names {
		if other := w.typeByKey(name); other != nil && (declared || other.layout.typ.String() != name) {
			panic(fmt.Sprintf("ecs: %s and %s are both saved as %q; give one of them another SavedName", other.layout.typ, goType, name))
		}
	}
	t.key, t.aliases = names[0], names[1:]
	// Packages, and functions, may declare types of one name.
	for n := 2; w.typeByKey(t.key) != nil; n++ {
		t.key = names[0] + "#" + strconv.Itoa(n)
	}
}

// typeByKey finds a type by its saved name or an alias.
func (w *World) typeByKey(key string) *Type {
	for _, t := range w.types {
		if t.key == key || slices.Contains(t.aliases, key) {
			return t
		}
	}
	return nil
}

// SavedNames lists, in order, every name that a save of w can hold, aliases too:
// types, their fields at any depth, barriers, and systems that have Started or
// Stopped. A line that a later version lacks is something that it drops from old
// saves, so keep the list in a file and compare it in a test.
func SavedNames(w *World) []string {
	list := nameList{open: map[*layout]bool{}}
	entity, _ := w.layoutOf(reflect.TypeFor[Entity]()) // It is plain data.
	list.addFields("entity", entity)
	list.addFields("world", w.archiveLayout())
	for _, t := range w.types {
		for _, name := range append([]string{t.key}, t.aliases...) {
			list.lines = append(list.lines, name+" is "+t.kind.String())
			if t.fired != nil && t.fired.event {
				list.lines = append(list.lines, name+" is an event")
			}
			list.add(name, t.layout)
		}
	}
	for _, s := range w.schedule.systems {
		if s.barrier != "" || s.Started != nil || s.Stopped != nil {
			list.lines = append(list.lines, "system "+s.Name)
		}
	}
	slices.Sort(list.lines)
	return slices.Compact(list.lines)
}

// nameList describes values by their paths, since saves do not hold the names of nested types.
type nameList struct {
	lines []string
	open  map[*layout]bool
}

func (n *nameList) add(path string, l *layout) {
	what := "number" // Numbers of all sizes are read as each other.
	switch {
	case l.typ == reflect.TypeFor[Entity]():
		what = "entity"
	case l.kind == reflect.Interface:
		what = "component"
	case l.kind == reflect.String, l.kind == reflect.Bool:
		what = l.kind.String()
	case n.open[l]:
		what = "recursive"
	case l.kind == reflect.Struct:
		n.addFields(path, l)
		return
	case l.elem != nil:
		n.open[l] = true
		defer delete(n.open, l)
		if l.key != nil {
			n.add(path+"{key}", l.key)
			n.add(path+"{}", l.elem)
		} else {
			n.add(path+"[]", l.elem) // A pointer is saved as a list of one.
		}
		return
	}
	n.lines = append(n.lines, path+" "+what)
}

func (n *nameList) addFields(path string, l *layout) {
	n.open[l] = true
	defer delete(n.open, l)
	for _, f := range l.fields {
		for _, name := range f.names {
			n.add(path+"."+name, f.layout)
		}
	}
}
