package tiled

import (
	"context"
	"path"
	"strconv"
	"strings"

	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/scenes"
)

// manifest is what a map needs to know of game.json. Its faults are for the scene's reader to report.
type manifest struct {
	prefabNames []string
	prefabs     map[string]jsondoc.Value
	resolved    map[string]prefab
	sceneIDs    map[string]bool
	// sceneAt gives a scene's id by its file.
	sceneAt map[string]string
}

// prefab has those of a prefab's components that an object's shape or tile may add to, with the fields that decide how.
type prefab map[string]fields

func readManifest(ctx context.Context, files scenes.Source, name string) *manifest {
	read := func(name string) (root jsondoc.Value) {
		if data, err := files.Fetch(ctx, name); err == nil {
			if doc, err := jsondoc.Parse(name, data); err == nil {
				return doc.Root()
			}
		}
		return root
	}
	m := &manifest{prefabs: map[string]jsondoc.Value{}, resolved: map[string]prefab{}, sceneIDs: map[string]bool{}, sceneAt: map[string]string{}}
	root := read(name)
	for id, file := range members(root.Child("scenes")) {
		m.sceneIDs[id], m.sceneAt[pathFrom(name, file)] = true, id
	}
	list := root.Child("prefabs")
	inFile := list.Kind() == jsondoc.String
	if inFile {
		name = pathFrom(name, list)
		list = read(name)
	}
	for id, value := range members(list) {
		if inFile && (id == "$schema" || strings.EqualFold(id, "format")) {
			continue
		}
		if value.Kind() == jsondoc.String {
			value = read(pathFrom(name, value))
		}
		m.prefabs[id], m.prefabNames = value, append(m.prefabNames, id)
	}
	return m
}

// members is Members for what may be anything.
func members(v jsondoc.Value) func(func(string, jsondoc.Value) bool) {
	if v.Kind() != jsondoc.Object {
		return func(func(string, jsondoc.Value) bool) {}
	}
	return v.Members()
}

// pathFrom resolves a path in one of the game's JSON files.
func pathFrom(file string, written jsondoc.Value) string {
	return path.Join(path.Dir(file), strings.ReplaceAll(scalar(written), `\`, "/"))
}

func (m *manifest) hasScene(id string) bool { return m.sceneIDs[id] }

// prefab returns nil if there is none of the name.
func (m *manifest) prefab(name string) prefab {
	value, listed := m.prefabs[name]
	if p, done := m.resolved[name]; done || !listed || name == "" {
		return p
	}
	p := prefab{}
	m.resolved[name] = p // which also ends a cycle
	base := m.prefab(scalar(value.Child("prefab")))
	for _, component := range []string{"Sprite", "Shape", "Text", "Collider", "Trigger"} {
		own := value.Child("components").Child(component)
		if own.Kind() == jsondoc.Null || !own.Exists() && base[component] == nil {
			continue
		}
		merged := fields{}
		for _, key := range []string{"image", "shape", "layer"} {
			setIf(merged, key, base[component][key], nil)
			if text := scalar(own.Child(key)); text != "" {
				merged[key] = text
				if number, err := strconv.ParseFloat(text, 64); err == nil {
					merged[key] = number
				}
			}
		}
		p[component] = merged
	}
	return p
}
