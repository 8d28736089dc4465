package scenes

import (
	"path"
	"slices"
	"strings"

	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/spatial"
)

// sceneFile is one file of a scene: its own, or one that it includes. Each is read once, however often it is used.
type sceneFile struct {
	root  jsondoc.Value
	parts []part // in the order of the file
	// config holds the "config" objects of what it includes, and then its own.
	config   []jsondoc.Value
	fade     jsondoc.Value
	remember bool
	openedAs string
	size     size
}

// part is a list of entities or of UI objects, or one include.
type part struct {
	at       jsondoc.Value
	entities []*template
	ui       bool

	file *sceneFile
	name string
	// bare leaves its entities' names as they are.
	bare   bool
	offset spatial.Vec
}

// sceneFile reads a file and all that it includes. It returns nil if there is nothing to read.
func (r *reader) sceneFile(name string, namedAt jsondoc.Value, data file) *sceneFile {
	root, ok := r.parse(name, namedAt, data)
	if !ok {
		return nil
	}
	found, _ := r.keys(root, "entities", "ui", "include", "config", "preload", "fade", "remember", "openedAs", "format", "$schema")
	entities, ui, includes, config := found[0], found[1], found[2], found[3]
	if !ui.Exists() && !includes.Exists() {
		r.require(root, entities, "entities")
	}
	f := &sceneFile{root: root, fade: found[5]}
	f.remember = found[6].Exists() && r.decode.Expect(found[6], jsondoc.Bool) && found[6].Raw() == "true"
	if f.openedAs = strings.ToLower(r.text(found[7])); f.openedAs != "" && f.openedAs != "scene" && f.openedAs != "overlay" {
		r.Fault(found[7], "must be one of scene, overlay, not "+quote(found[7].Text()))
	}
	f.parts = []part{{at: entities, entities: r.entities(entities, &f.size)}, {at: ui, entities: r.entities(ui, &f.size), ui: true}}
	f.size.depth = 0 // from here on it counts includes
	if r.isList(includes) {
		r.includes(f, includes)
	}
	if f.size.depth++; f.size.depth > jsondoc.MaxDepth+1 {
		r.halt(includes, tooDeep("include", jsondoc.MaxDepth))
	}
	slices.SortStableFunc(f.parts, func(a, b part) int { return a.at.Order() - b.at.Order() })
	if config.Exists() {
		f.config = append(f.config, config)
	}
	r.preload(found[4])
	return f
}

func (r *reader) includes(into *sceneFile, list jsondoc.Value) {
	names := map[string]bool{}
	for _, item := range list.Items() {
		if r.Stopped() || !r.Spend(item, 256) {
			return
		}
		found, ok := given{item}, true
		if item.Kind() != jsondoc.String {
			found, ok = r.keys(item, "file", "name", "x", "y", "prefix")
		}
		if !ok || !r.require(item, found[0], "file") {
			continue
		}
		p := part{at: item, name: r.text(found[1]), offset: spatial.Vec{X: r.number(found[2], 0), Y: r.number(found[3], 0)}}
		if p.file = r.included(found[0]); p.file == nil {
			r.includeFailed = true
			continue
		}
		p.bare = found[4].Exists() && r.decode.Expect(found[4], jsondoc.Bool) && found[4].Raw() == "false"
		if file := path.Base(p.file.root.Doc.Name); p.name == "" && !p.bare {
			p.name = strings.TrimSuffix(file, path.Ext(file))
		} else if p.name != "" && p.bare {
			r.Fault(found[1], `an include with "prefix": false has no name`)
		}
		if !p.bare && names[p.name] {
			r.Fault(item, "two includes are called "+quote(p.name)+`; give each a "name" of its own`)
			continue
		}
		names[p.name] = true
		r.grow(&into.size, item, p.file.size)
		for _, config := range p.file.config {
			if !slices.Contains(into.config, config) {
				into.config = append(into.config, config)
			}
		}
		if p.file.size.entities > 0 { // empty files that multiply would otherwise take for ever
			into.parts = append(into.parts, p)
		}
	}
}

func (r *reader) included(at jsondoc.Value) *sceneFile {
	name, ok := r.path(at)
	if !ok {
		return nil
	}
	if f, read := r.files[name]; read || !r.enter(at, "include", name, jsondoc.MaxDepth) {
		return f
	}
	defer r.leave()
	r.files[name] = r.sceneFile(name, at, r.fetch(name))
	return r.files[name]
}
