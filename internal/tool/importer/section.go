package importer

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/scenes"
)

// Configurable is an [Importer] with a section of its own in game.json. The player never sees that section.
type Configurable interface {
	// Section returns its key.
	Section() string
	// Configure checks the section, and returns the scenes that it adds to the game. The job's file is game.json.
	Configure(ctx context.Context, job *Job) ([]AddedScene, error)
}

// AddedScene is a scene that game.json does not list itself.
type AddedScene struct {
	ID string
	// File is relative to game.json.
	File string
}

// rewrittenManifest is game.json as the player gets it: on one line, with scenes in place of importers' sections.
type rewrittenManifest struct {
	data     []byte
	original jsondoc.Value
	// section is the first, which answers for the scenes that were added.
	section jsondoc.Value
}

// rewriteManifest returns nil if game.json has no importer's section.
func (s *Source) rewriteManifest(ctx context.Context, data []byte) (*rewrittenManifest, error) {
	doc, _ := jsondoc.Parse(s.manifest, data)
	if doc == nil || doc.Root().Kind() != jsondoc.Object {
		return nil, nil //nolint:nilnil // the game's reader says what is wrong
	}
	m, dropped := &rewrittenManifest{original: doc.Root()}, map[jsondoc.Value]bool{}
	var added []string
	for _, format := range s.formats {
		configurable, ok := format.(Configurable)
		if !ok || !m.original.Child(configurable.Section()).Exists() {
			continue
		}
		list, err := configurable.Configure(ctx, &Job{File: s.manifest, Data: data, Files: s.files, Game: s.readManifest(ctx)})
		if err != nil {
			return nil, err
		}
		section := m.original.Child(configurable.Section())
		m.section, dropped[section] = cmp.Or(m.section, section), true
		for _, scene := range list {
			added = append(added, string(jsonText(scene.ID))+":"+string(jsonText(scene.File)))
		}
	}
	if len(dropped) == 0 {
		return nil, nil //nolint:nilnil // most games have none
	}
	listed := m.original.Child("scenes")
	var parts []string
	for key, member := range m.original.Members() {
		value := string(member.AppendJSON(nil))
		if member == listed && member.Kind() == jsondoc.Object && len(added) > 0 {
			value = "{" + strings.TrimPrefix(value[1:len(value)-1]+","+strings.Join(added, ","), ",") + "}"
		}
		if !dropped[member] {
			parts = append(parts, string(jsonText(key))+":"+value)
		}
	}
	if !listed.Exists() {
		parts = append(parts, `"scenes":{`+strings.Join(added, ",")+"}")
	}
	m.data = []byte("{" + strings.Join(parts, ",") + "}\n")
	return m, nil
}

// place moves a fault in the rewritten text to the same value in the maker's.
func (m *rewrittenManifest) place(f scenes.Fault) scenes.Fault {
	doc, _ := jsondoc.Parse("", m.data)
	if doc == nil || f.Line != 1 {
		return f
	}
	written, original, at := doc.Root(), m.original, locate(doc.Root())
	for {
		key, inner, innerAt := valueAt(written, f.Column)
		if !inner.Exists() {
			break
		}
		if written, original, at = inner, original.Child(key), innerAt; !original.Exists() {
			section := locate(m.section)
			f.Line, f.Column = section.Line, section.Column
			return f
		}
	}
	to := locate(original)
	// A fault in an expression lies inside its string.
	if text := written.Inside(at, false, 0); written.Kind() == jsondoc.String && f.Column >= text.Column {
		at, to = text, original.Inside(to, false, 0)
	}
	f.Line, f.Column = to.Line, to.Column+f.Column-at.Column
	return f
}

// valueAt returns the last member or item of v that starts by a column of its one line.
func valueAt(v jsondoc.Value, column int) (key string, found jsondoc.Value, at jsondoc.Place) {
	var keys []string
	var values []jsondoc.Value
	for key, member := range members(v) {
		keys, values = append(keys, key), append(values, member)
	}
	if v.Kind() == jsondoc.List {
		for i, item := range v.Items() {
			keys, values = append(keys, strconv.Itoa(i)), append(values, item)
		}
	}
	for i, place := range slices.Backward(v.Doc.Locate(values)) {
		if place.Column <= column {
			return keys[i], values[i], place
		}
	}
	return "", found, at
}

func locate(v jsondoc.Value) jsondoc.Place { return v.Doc.Locate([]jsondoc.Value{v})[0] }
