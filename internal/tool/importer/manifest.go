package importer

import (
	"context"
	"path"
	"strconv"
	"strings"

	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/scenes"
)

// Manifest is what an importer needs to know of game.json. Its faults are for the scene's reader to report.
type Manifest struct {
	PrefabNames []string
	prefabs     map[string]jsondoc.Value
	resolved    map[string]Prefab
	sceneIDs    map[string]bool
	sceneAt     map[string]string
	read        func(name string) jsondoc.Value
}

// Prefab has those of a prefab's components that an object's shape or tile may add to, with the fields that decide how.
type Prefab map[string]map[string]any

func readManifest(ctx context.Context, files scenes.Source, name string) *Manifest {
	read := func(name string) (root jsondoc.Value) {
		if data, err := files.Fetch(ctx, name); err == nil {
			if doc, err := jsondoc.Parse(name, data); err == nil {
				return doc.Root()
			}
		}
		return root
	}
	m := &Manifest{prefabs: map[string]jsondoc.Value{}, resolved: map[string]Prefab{}, sceneIDs: map[string]bool{}, sceneAt: map[string]string{}, read: read}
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
		m.prefabs[id], m.PrefabNames = value, append(m.PrefabNames, id)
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

// scalar returns a string's text, and any other value as it is written.
func scalar(v jsondoc.Value) string {
	switch v.Kind() {
	case jsondoc.String:
		return v.Text()
	case jsondoc.Absent, jsondoc.Null:
		return ""
	}
	return v.Raw()
}

// HasScene reports whether the game has a scene of this id.
func (m *Manifest) HasScene(id string) bool { return m.sceneIDs[id] }

// SceneAt returns the id of the scene whose file this is, or else of the only one that includes it with no prefix, or "".
func (m *Manifest) SceneAt(file string) string {
	if id := m.sceneAt[file]; id != "" {
		return id
	}
	var ids []string
	for name, id := range m.sceneAt {
		root := m.read(name)
		if root.Kind() != jsondoc.Object || root.Child("include").Kind() != jsondoc.List {
			continue
		}
		for _, item := range root.Child("include").Items() {
			if isBare(item) && pathFrom(name, item.Child("file")) == file {
				ids = append(ids, id)
			}
		}
	}
	if len(ids) != 1 {
		return ""
	}
	return ids[0]
}

// isBare reports whether an include leaves its entities' names as they are.
func isBare(include jsondoc.Value) bool {
	return include.Kind() == jsondoc.Object && scalar(include.Child("prefix")) == "false"
}

// Prefab returns nil if there is none of the name.
func (m *Manifest) Prefab(name string) Prefab {
	value, listed := m.prefabs[name]
	if p, done := m.resolved[name]; done || !listed || name == "" {
		return p
	}
	p := Prefab{}
	m.resolved[name] = p // which also ends a cycle
	base := m.Prefab(scalar(value.Child("prefab")))
	for _, component := range []string{"Sprite", "Shape", "Text", "Collider", "Trigger"} {
		own := value.Child("components").Child(component)
		if own.Kind() == jsondoc.Null || !own.Exists() && base[component] == nil {
			continue
		}
		merged := map[string]any{}
		for _, key := range []string{"image", "shape", "layer"} {
			if inherited := base[component][key]; inherited != nil {
				merged[key] = inherited
			}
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
