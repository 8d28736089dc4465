package scenes

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/asset/locale"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/jsondoc"
)

// stringTables are the manifest's "strings". All are read at the start, so that a run reads the same files in any language.
type stringTables struct {
	tables locale.Tables
	roots  []jsondoc.Value
	// broken is set if one could not be read, so that its keys are not blamed too.
	broken bool
}

// Strings returns the game's string tables. A reload replaces them.
func (d internals) Strings() locale.Tables { return d.game.strings.tables }

// EachString is for the linter. It visits the string tables in order, with a function that warns of that string.
func (r *Review) EachString(_ internal.Token, visit func(key, text string, warn func(problem string))) {
	var walk func(prefix string, group jsondoc.Value)
	walk = func(prefix string, group jsondoc.Value) {
		for name, at := range group.Members() {
			if at.Kind() == jsondoc.Object {
				walk(prefix+name+".", at)
			} else if name != "$schema" {
				visit(prefix+name, at.Text(), func(message string) { r.scene.reader.warnings.add(problem{at: at, message: message}) })
			}
		}
	}
	for _, root := range r.scene.reader.game.strings.roots {
		walk("", root)
	}
}

func (r *reader) readStrings(listed jsondoc.Value) (all stringTables) {
	if !listed.Exists() {
		return all
	}
	before := r.problems.reported
	var paths []string
	r.decode.Entries(listed, func(language string, at jsondoc.Value) {
		if !locale.IsTag(language) {
			r.Fault(at, quote(language)+` is no language tag; write one such as "en", "ja" or "pt-BR"`)
		} else if path, ok := r.path(at); ok {
			all.tables = append(all.tables, &locale.Table{Language: strings.Clone(language), Strings: map[string]string{}})
			paths, all.roots = append(paths, path), append(all.roots, at)
		}
	})
	files := make([]file, len(paths))
	inParallel(len(paths), func(i int) { files[i] = r.fetch(paths[i]) })
	for i, t := range all.tables {
		if root, ok := r.parseAny(paths[i], all.roots[i], files[i]); ok {
			all.roots[i] = root
			r.readGroup(t, "", root)
		}
	}
	all.broken = r.problems.reported > before
	return all
}

// readGroup reads an object of strings. One within it puts its key and a full stop before its own keys.
func (r *reader) readGroup(t *locale.Table, prefix string, group jsondoc.Value) {
	r.decode.Entries(group, func(name string, at jsondoc.Value) {
		if name == "$schema" || !r.Spend(at, int64(64+len(prefix)+len(name))) {
			return
		}
		key := prefix + name
		if _, repeated := t.Strings[key]; at.Kind() == jsondoc.Object {
			r.readGroup(t, key+".", at)
		} else if repeated {
			r.decode.Repeated(at, key)
		} else if r.decode.Expect(at, jsondoc.String) && r.Spend(at, int64(len(at.Raw()))) {
			t.Strings[key] = at.Text()
		}
	})
}

// StringKey implements codec.KeyHost. A patch that is read again while the game runs has been checked.
func (r *reader) StringKey(at jsondoc.Value) {
	all := &r.game.strings
	switch _, known := all.tables.Lookup(at.Text()); {
	case known || at.Text() == "" || all.broken || r.fragment != nil:
	case len(all.tables) == 0:
		r.Fault(at, "unknown key "+quote(at.Text())+`: game.json lists no string table under "strings"`)
	default:
		r.Fault(at, "no string table has the key "+quote(at.Text())+r.hint(at.Text(), all.keys))
	}
}

// assignedKey checks the key that a Set or a Bind gives, unless a part of it is filled in.
func (c scriptScope) assignedKey(a *codec.Assignment) {
	site, target := writtenOf(&a.Target)
	if _, value := writtenOf(&a.Expr); value != nil && !strings.ContainsAny(value.source, "{}") && !c.reader.problems.places[value.at] {
		if p, err := site.Program(target.source, false); err == nil {
			if shape, _ := p.Target(); shape != nil && shape.IsKey {
				c.reader.StringKey(value.at)
			}
		}
	}
}

func (s *stringTables) keys() []string {
	keys := map[string]string{}
	for _, t := range s.tables {
		maps.Copy(keys, t.Strings)
	}
	return slices.Sorted(maps.Keys(keys))
}

// warnOfGaps names the keys that each language lacks. A regional table need hold only what differs from its language's.
func (s *stringTables) warnOfGaps(warnings *problems) {
	const most = 50
	keys := s.keys()
	for i, t := range s.tables {
		own := slices.DeleteFunc(slices.Clone(s.tables), func(other *locale.Table) bool { return !locale.Covers(other.Language, t.Language) })
		var lacking []string
		for _, key := range keys {
			if _, ok := own.Lookup(key); !ok {
				lacking = append(lacking, quote(key))
			}
		}
		if len(lacking) > most {
			lacking = append(lacking[:most], fmt.Sprintf("and %d more", len(lacking)-most))
		}
		if len(lacking) > 0 {
			warnings.add(problem{at: s.roots[i], message: "the language " + quote(t.Language) + " lacks " + strings.Join(lacking, ", ")})
		}
	}
}
