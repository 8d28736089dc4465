package importer

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/jsondoc"
)

// Publish readies files that were read through s for a web host, some of which refuse an extension that they do
// not know. level.tmx becomes level.tmx.json, world.ldtk#West becomes world.ldtk.West.json, and the files that name
// them follow.
func (s *Source) Publish(ctx context.Context, files map[string][]byte) error {
	r, converted := renamer{renamed: map[string]string{}}, s.conversions()
	for _, name := range slices.Sorted(maps.Keys(converted)) {
		if files[name] == nil || converted[name].sheet { // a sheet has its published name already
			continue
		}
		for _, asset := range converted[name].assets {
			if _, _, derived := parseDerived(asset); derived && files[asset] == nil {
				data, err := s.Fetch(ctx, asset)
				if err != nil {
					return fmt.Errorf("%s: %s: %w", name, asset, err)
				}
				files[asset] = data
			}
		}
		published := converted[name].publishedName()
		if published == name {
			continue
		}
		if files[published] != nil {
			return fmt.Errorf("%s: a built site needs this name for what %s becomes; rename the file", published, name)
		}
		r.renamed[name], files[published] = published, files[name]
		delete(files, name)
	}
	if len(r.renamed) == 0 {
		return nil
	}
	r.assetKeys = assetKeys(s.catalog())
	for name, data := range files {
		if doc, err := jsondoc.Parse(name, data); err == nil {
			r.file, r.changed = name, false
			if rewritten := r.root(doc.Root()); r.changed {
				files[name] = rewritten
			}
		}
	}
	return nil
}

func (c conversion) publishedName() string {
	switch {
	case c.part != "":
		return c.file + "." + c.part + c.Extension
	case strings.EqualFold(path.Ext(c.file), c.Extension):
		return c.file
	}
	return c.file + c.Extension
}

// assetKeys returns the keys, in lower case, under which some component names a file.
func assetKeys(catalog *codec.Catalog) map[string]bool {
	keys, seen := map[string]bool{"preload": true}, map[*codec.Shape]bool{}
	var visit func(key string, s *codec.Shape)
	visit = func(key string, s *codec.Shape) {
		switch {
		case s.Elem != nil && !seen[s]:
			seen[s] = true // a list may hold itself
			visit(key, s.Elem)
			delete(seen, s)
		case s.Ref != "" && s.Ref != "scene" && s.Ref != "prefab":
			keys[strings.ToLower(key)] = true
		case !seen[s]:
			seen[s] = true
			for _, field := range s.Fields {
				visit(field.Name, field.Shape)
			}
		}
	}
	for _, t := range slices.Concat(catalog.Types(codec.Lasting), catalog.Types(codec.SingleFire), catalog.Types(codec.Config)) {
		visit("", t.Shape)
	}
	return keys
}

// renamer writes a game's JSON file again, with the published names of converted files.
type renamer struct {
	renamed   map[string]string
	assetKeys map[string]bool
	file      string
	changed   bool
}

func (r *renamer) root(v jsondoc.Value) []byte {
	if v.Kind() != jsondoc.Object {
		return nil
	}
	return append(rewrite(v, func(key string, member jsondoc.Value) []byte {
		switch {
		case strings.EqualFold(key, "scenes") && member.Kind() == jsondoc.Object:
			return rewrite(member, func(_ string, file jsondoc.Value) []byte { return r.path(file) })
		case strings.EqualFold(key, "include") && member.Kind() == jsondoc.List:
			return rewriteList(member, r.include)
		}
		return r.assets(key, member)
	}), '\n')
}

// assets renames the art in the value of a key.
func (r *renamer) assets(key string, v jsondoc.Value) []byte {
	switch {
	case v.Kind() == jsondoc.Object:
		return rewrite(v, r.assets)
	case v.Kind() == jsondoc.List:
		return rewriteList(v, func(item jsondoc.Value) []byte { return r.assets(key, item) })
	case r.assetKeys[strings.ToLower(key)]:
		return r.path(v)
	}
	return v.AppendJSON(nil)
}

func (r *renamer) names(v jsondoc.Value) bool {
	return v.Kind() == jsondoc.String && r.renamed[pathFrom(r.file, v)] != ""
}

func (r *renamer) path(v jsondoc.Value) []byte {
	if !r.names(v) {
		return v.AppendJSON(nil)
	}
	r.changed = true
	folder := path.Dir(strings.ReplaceAll(v.Text(), `\`, "/"))
	return jsonText(path.Join(folder, path.Base(r.renamed[pathFrom(r.file, v)])))
}

// include spells out an include's name, which by default would come from the file's new one.
func (r *renamer) include(v jsondoc.Value) []byte {
	file := v
	if v.Kind() == jsondoc.Object {
		file = v.Child("file")
	}
	if !r.names(file) {
		return v.AppendJSON(nil)
	}
	base := path.Base(pathFrom(r.file, file))
	include := map[string]json.RawMessage{"file": r.path(file), "name": jsonText(strings.TrimSuffix(base, path.Ext(base)))}
	if isBare(v) {
		delete(include, "name")
	}
	for key, member := range members(v) {
		if key = strings.ToLower(key); key != "file" && (key != "name" || scalar(member) != "") {
			include[key] = member.AppendJSON(nil)
		}
	}
	data, _ := json.Marshal(include) // of valid JSON
	return data
}

func rewrite(object jsondoc.Value, value func(key string, member jsondoc.Value) []byte) []byte {
	var parts []string
	for key, member := range object.Members() {
		parts = append(parts, string(jsonText(key))+":"+string(value(key, member)))
	}
	return []byte("{" + strings.Join(parts, ",") + "}")
}

func rewriteList(list jsondoc.Value, value func(item jsondoc.Value) []byte) []byte {
	var parts []string
	for _, item := range list.Items() {
		parts = append(parts, string(value(item)))
	}
	return []byte("[" + strings.Join(parts, ",") + "]")
}

func jsonText(text string) []byte {
	data, _ := json.Marshal(text) // a string cannot fail
	return data
}

// Originals returns the files that some of these names are derived from, as a PNG is from a map's JPEG,
// a sheet from its JSON and images, or a level from its project.
func (s *Source) Originals(names []string) map[string]bool {
	originals, converted := map[string]bool{}, s.conversions()
	for _, name := range names {
		for _, file := range converted[name].inputs {
			originals[file] = true
		}
		if file, _, derived := parseDerived(name); derived {
			originals[file] = true
		}
	}
	return originals
}
