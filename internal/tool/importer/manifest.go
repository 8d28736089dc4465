package importer

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/flintecs/flint/internal/data/jsondoc"
)

// Manifest is what an importer needs to know of game.json. Its faults are for the scene's reader to report.
type Manifest struct {
	PrefabNames []string
	prefabs     map[string]jsondoc.Value
	resolved    map[string]Prefab
	sceneIDs    map[string]bool
	sceneAt     map[string]string
	// includedBy lists, for a file, the scenes that include it with no prefix. It is made on first use.
	includedBy map[string][]string
	root       jsondoc.Value
	formats    Formats
	read       func(name string) jsondoc.Value
}

// Prefab has those of a prefab's components that an object's shape or tile may add to, with the fields that decide how.
type Prefab map[string]map[string]any

func (s *Source) readManifest(ctx context.Context) *Manifest {
	files, name := s.files, s.manifest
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
	m.root, m.formats = root, s.formats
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

// Lists reports whether a file is itself a scene, and not only included in one.
func (m *Manifest) Lists(file string) bool { return m.sceneAt[file] != "" }

// AddScene notes a scene that an importer's section adds to the game.
func (m *Manifest) AddScene(id, file string) { m.sceneIDs[id], m.sceneAt[file] = true, id }

// SceneFiles returns the files of the scenes, in order.
func (m *Manifest) SceneFiles() []string { return slices.Sorted(maps.Keys(m.sceneAt)) }

// SceneAt returns the id of the scene whose file this is, or else of the only one that includes it with no prefix, or "".
func (m *Manifest) SceneAt(file string) string {
	if id := m.sceneAt[file]; id != "" {
		return id
	}
	if m.includedBy == nil {
		m.findIncludes()
	}
	if ids := m.includedBy[file]; len(ids) == 1 {
		return ids[0]
	}
	return ""
}

func (m *Manifest) findIncludes() {
	m.includedBy = map[string][]string{}
	for name, id := range m.sceneAt {
		for _, item := range m.includes(name) {
			if isBare(item) {
				file := pathFrom(name, item.Child("file"))
				m.includedBy[file] = append(m.includedBy[file], id)
			}
		}
	}
}

// includes returns the items of a scene's "include".
func (m *Manifest) includes(name string) (items []jsondoc.Value) {
	if file, _, _ := strings.Cut(path.Base(name), "#"); m.formats.HasExtension(file) {
		return nil // An editor's file includes nothing, and may be large.
	}
	if list := m.read(name).Child("include"); list.Kind() == jsondoc.List {
		for _, item := range list.Items() {
			items = append(items, item)
		}
	}
	return items
}

// reaches reports whether a file is a scene, or is included in one at any depth.
func (m *Manifest) reaches(file string) bool {
	seen := map[string]bool{}
	for queue := m.SceneFiles(); len(queue) > 0 && !seen[file]; queue = queue[1:] {
		name := queue[0]
		if seen[name] {
			continue
		}
		seen[name] = true
		for _, item := range m.includes(name) {
			queue = append(queue, pathFrom(name, cmp.Or(item.Child("file"), item)))
		}
	}
	return seen[file]
}

// Section returns the value of a key of game.json, if it has one.
func (m *Manifest) Section(key string) jsondoc.Value { return m.root.Child(key) }

// isBare reports whether an include leaves its entities' names as they are.
func isBare(include jsondoc.Value) bool {
	return include.Kind() == jsondoc.Object && scalar(include.Child("prefix")) == "false"
}

// HasChildren reports whether a prefab has children, its own or inherited.
func (m *Manifest) HasChildren(name string) bool {
	for range m.PrefabNames { // which also ends a cycle
		value, listed := m.prefabs[name]
		if !listed {
			break
		}
		if children := value.Child("children"); children.Exists() {
			return children.Len() > 0
		}
		name = scalar(value.Child("prefab"))
	}
	return false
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
