package tiled

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/flintecs/flint/internal/data/jsondoc"
)

// Publish readies files that were read through s for a web host, some of which refuse an extension that they do
// not know. The scene of level.tmx becomes level.tmx.json, and the files that name it follow.
func (s *Source) Publish(ctx context.Context, files map[string][]byte) error {
	renamed, converted := map[string]bool{}, s.conversions()
	for _, name := range slices.Sorted(maps.Keys(converted)) {
		if files[name] == nil {
			continue
		}
		for _, asset := range converted[name].assets {
			if _, _, made := recipe(asset); made && files[asset] == nil {
				data, err := s.Fetch(ctx, asset)
				if err != nil {
					return fmt.Errorf("%s: %s: %w", name, asset, err)
				}
				files[asset] = data
			}
		}
		if strings.EqualFold(path.Ext(name), ".json") {
			continue
		}
		if files[name+".json"] != nil {
			return fmt.Errorf("%s.json: a built site needs this name for the scene of %s; rename the file", name, name)
		}
		renamed[name], files[name+".json"] = true, files[name]
		delete(files, name)
	}
	if len(renamed) == 0 {
		return nil
	}
	for name, data := range files {
		if doc, err := jsondoc.Parse(name, data); err == nil {
			r := renamer{file: name, renamed: renamed}
			if rewritten := r.root(doc.Root()); r.changed {
				files[name] = rewritten
			}
		}
	}
	return nil
}

// renamer writes a manifest or a scene again, with the new names of maps.
type renamer struct {
	file    string
	renamed map[string]bool
	changed bool
}

func (r *renamer) root(v jsondoc.Value) []byte {
	if !v.Child("scenes").Exists() && !v.Child("include").Exists() {
		return nil
	}
	return append(rewrite(v, func(key string, member jsondoc.Value) []byte {
		switch {
		case strings.EqualFold(key, "scenes") && member.Kind() == jsondoc.Object:
			return rewrite(member, func(_ string, file jsondoc.Value) []byte { return r.path(file) })
		case strings.EqualFold(key, "include") && member.Kind() == jsondoc.List:
			var items []string
			for _, item := range member.Items() {
				items = append(items, string(r.include(item)))
			}
			return []byte("[" + strings.Join(items, ",") + "]")
		}
		return member.AppendJSON(nil)
	}), '\n')
}

func (r *renamer) names(v jsondoc.Value) bool {
	return v.Kind() == jsondoc.String && r.renamed[pathFrom(r.file, v)]
}

func (r *renamer) path(v jsondoc.Value) []byte {
	if !r.names(v) {
		return v.AppendJSON(nil)
	}
	r.changed = true
	return jsonText(path.Clean(strings.ReplaceAll(v.Text(), `\`, "/")) + ".json")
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

func jsonText(text string) []byte {
	data, _ := json.Marshal(text) // a string cannot fail
	return data
}
