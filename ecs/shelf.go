package ecs

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"
)

// Shelf holds copies of entities as plain data, so that it can be kept on the
// Messenger while they are out of the world.
type Shelf struct{ entities []shelved }

type shelved struct {
	handle   Entity
	name     string
	disabled bool
	children []Entity
	on       Firings `holds:"lasting"`
	off      Firings `holds:"lasting"`
}

// Len is the number of entities on the shelf.
func (s Shelf) Len() int { return len(s.entities) }

// Shelve copies the entities beneath all overlays that pick picks, and leaves them as they are.
func (w *World) Shelve(pick func(Entity) bool) Shelf {
	list := slices.DeleteFunc(w.entitiesFrom(0), func(e Entity) bool { return w.OverlayOf(e) > 0 || !pick(e) })
	slices.SortFunc(list, func(a, b Entity) int { return cmp.Compare(w.Order(a), w.Order(b)) })
	shelf := Shelf{make([]shelved, len(list))}
	for i, e := range list {
		table, copied := w.tableOf(e), &shelf.entities[i]
		copied.handle, copied.disabled = e, table.disabled
		for _, c := range table.columns {
			value := c.typ.Copy(0, e)
			if name, ok := value.(Name); ok {
				copied.name = string(name)
			}
			switch children, ok := value.(Children); {
			case ok:
				copied.children = children
			case !c.typ.isPlain():
			case table.off.has(c.typ.id):
				copied.off = append(copied.off, value)
			default:
				copied.on = append(copied.on, value)
			}
		}
	}
	return shelf
}

// Unshelve makes a shelf's entities anew, in their old order, and points every
// component's references to the old ones at the new. An entity whose name is in
// present is not made, nor are its descendants; that entity stands in for it.
func (w *World) Unshelve(shelf Shelf, present map[string]Entity) error {
	w.mustBeUnlocked("Unshelve")
	renamed, skipped := map[Entity]Entity{}, map[Entity]bool{}
	var made []*shelved
	for i := range shelf.entities {
		old := &shelf.entities[i]
		if standIn := present[old.name]; w.Alive(standIn) || skipped[old.handle] {
			renamed[old.handle], skipped[old.handle] = standIn, true
			for _, child := range old.children {
				skipped[child] = true
			}
			continue
		}
		e, err := w.Create(slices.Concat(old.on, old.off)...)
		if err != nil {
			return err
		}
		for _, value := range old.off {
			w.TypeOf(value).setEnabled(e, false)
		}
		w.SetEnabled(e, !old.disabled)
		renamed[old.handle], made = e, append(made, old)
	}
	delete(renamed, Entity{})
	for _, t := range w.occupiedTables() {
		for _, c := range t.columns {
			for row := 0; row < len(t.entities) && c.typ.isPlain(); row++ {
				w.rename(c.typ.layout, c.at(row), renamed)
			}
		}
	}
	for _, r := range w.relations {
		r.markStale()
	}
	for _, old := range made {
		for _, child := range old.children {
			if parent := renamed[old.handle]; !skipped[child] && !w.descendsFrom(parent, renamed[child]) {
				w.SetParent(renamed[child], parent)
			}
		}
	}
	return nil
}

// rename replaces the handles in the value at p.
func (w *World) rename(l *layout, p unsafe.Pointer, renamed map[Entity]Entity) {
	each := func(cells unsafe.Pointer, n int) {
		for i := 0; cells != nil && i < n && l.elem.kind >= reflect.Array; i++ {
			w.rename(l.elem, unsafe.Add(cells, uintptr(i)*l.elem.size), renamed)
		}
	}
	switch l.kind {
	case reflect.Struct:
		if l.typ == reflect.TypeFor[Entity]() {
			if e, ok := renamed[*(*Entity)(p)]; ok {
				*(*Entity)(p) = e
			}
			return
		}
		for _, f := range l.fields {
			if f.layout != nil {
				w.rename(f.layout, unsafe.Add(p, f.offset), renamed)
			}
		}
	case reflect.Array:
		each(p, l.typ.Len())
	case reflect.Slice:
		each((*rawSlice)(p).data, (*rawSlice)(p).len)
	case reflect.Pointer:
		each(*(*unsafe.Pointer)(p), 1)
	case reflect.Map:
		if old := l.valueAt(p); !old.IsNil() {
			changed := reflect.MakeMap(l.typ)
			for entry := old.MapRange(); entry.Next(); {
				key, value := addressOf(entry.Key()), addressOf(entry.Value())
				w.rename(l.key, key, renamed)
				w.rename(l.elem, value, renamed)
				changed.SetMapIndex(l.key.valueAt(key), l.elem.valueAt(value))
			}
			old.Set(changed)
		}
	case reflect.Interface:
		// Snapshots share what an interface holds, so it is replaced and not changed.
		t, cell := w.unboxed(*(*any)(p))
		t.layout.detachAll(cell, 1)
		w.rename(t.layout, cell, renamed)
		*(*any)(p) = t.layout.valueAt(cell).Interface()
	}
}
