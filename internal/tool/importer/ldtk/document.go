package ldtk

import (
	"cmp"
	"slices"
	"sync"

	"github.com/flintecs/flint/internal/data/jsondoc"
)

// document is a parsed project or level file.
type document struct {
	data  []byte
	root  jsondoc.Value
	fault *jsondoc.Error
	// places has those of the levels, layers, entities and fields, since finding one takes a pass over the file.
	places map[jsondoc.Value]jsondoc.Place
	// projects keeps the *project that it is under each file name, which all of its levels need.
	projects sync.Map
}

func parse(data []byte) *document {
	doc, fault := jsondoc.Parse("", data)
	if fault != nil {
		return &document{data: data, fault: fault}
	}
	d := &document{data: data, root: doc.Root(), places: map[jsondoc.Value]jsondoc.Place{}}
	parts := appendParts(nil, d.root)
	slices.SortFunc(parts, func(a, b jsondoc.Value) int { return cmp.Compare(a.Order(), b.Order()) })
	for i, place := range doc.Locate(parts) {
		place.Path = ""
		d.places[parts[i]] = place
	}
	return d
}

func appendParts(parts []jsondoc.Value, v jsondoc.Value) []jsondoc.Value {
	if parts = append(parts, v); v.Kind() != jsondoc.Object {
		return parts
	}
	for key, member := range v.Members() {
		switch key {
		case "worlds", "levels", "layerInstances", "entityInstances", "fieldInstances", "tilesets":
			for _, item := range member.Items() {
				parts = appendParts(parts, item)
			}
		case "defs", "__tile":
			parts = appendParts(parts, member)
		}
	}
	return parts
}

func (d *document) locate(v jsondoc.Value) jsondoc.Place {
	if place, known := d.places[v]; known {
		return place
	}
	return v.Doc.Locate([]jsondoc.Value{v})[0]
}
