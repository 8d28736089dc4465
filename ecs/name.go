package ecs

import "strconv"

// Name is how scenes, traces and errors refer to an entity.
type Name string

// PrefabRef marks an instance of a prefab.
type PrefabRef struct {
	Prefab string `json:"prefab"`
}

// Find returns the entity of that name, or the zero Entity. Among several it
// prefers the top overlay's, then the oldest. It reads every name, so keep the handle.
func (w *World) Find(name string) Entity {
	var found Entity
	foundDepth := -1
	for _, t := range w.tables[firstOrdinaryTable:] {
		for row, has := range sliceAt[Name](w.names.t.stored[t.id], len(t.entities)) {
			if string(has) != name || t.depth < foundDepth {
				continue
			}
			if e := t.entities[row]; t.depth > foundDepth || w.Order(e) < w.Order(found) {
				found, foundDepth = e, t.depth
			}
		}
	}
	return found
}

// Describe names e for a message: by its name, or else by its prefab and handle.
func (w *World) Describe(e Entity) string {
	if e == w.messenger {
		return "the Messenger"
	}
	if name := w.names.Stored(e); name != nil {
		return strconv.Quote(string(*name))
	}
	if ref := Of[PrefabRef](w).Stored(e); ref != nil {
		return ref.Prefab + e.String()
	}
	return "entity " + e.String()
}
