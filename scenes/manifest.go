package scenes

import (
	"context"
	"path"
	"strings"

	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/internal/data/jsondoc"
)

// game is a manifest with its prefabs and their art. It never changes once read, so loads share it.
type game struct {
	title, start string
	id           string
	poster       link
	fade         float64
	scenes       map[string]*listedScene
	sceneIDs     []string
	prefabs      map[string]*prefab
	prefabNames  []string
	config       []*value
	references   []reference
	patchedVars  nameSet
	strings      stringTables
	// data is nil until the manifest has been read.
	data      *expr.Data
	dataFiles map[string]*dataFile
	links     []link // of the manifest itself
	assets    map[string]*asset
}

// listedScene is one entry of the manifest's "scenes". Its path is empty if it is at fault.
type listedScene struct {
	path string
	at   jsondoc.Value
}

// within returns the source of the folder that holds the manifest, and the manifest's name there.
func within(source Source, manifest string) (Source, string) {
	if manifest == "" {
		manifest = "game.json"
	}
	dir, name := path.Split(path.Clean(manifest))
	if dir == "" {
		return source, name
	}
	return sourceFunc(func(ctx context.Context, file string) ([]byte, error) { return source.Fetch(ctx, dir+file) }), name
}

type sourceFunc func(ctx context.Context, path string) ([]byte, error)

func (f sourceFunc) Fetch(ctx context.Context, path string) ([]byte, error) { return f(ctx, path) }

// readGame returns a reader that holds the game, or as much of it as could be read, and its faults.
func readGame(ctx context.Context, source Source, types *registry, manifest string) *reader {
	g := &game{scenes: map[string]*listedScene{}, prefabs: map[string]*prefab{}}
	r := newReader(ctx, source, types, g)
	g.patchedVars, g.dataFiles = r.patchedVars, r.dataFiles
	root, ok := r.parse(manifest, jsondoc.Value{}, r.fetch(manifest))
	if !ok {
		return r
	}
	if root.Child("entities").Exists() && !root.Child("scenes").Exists() {
		r.Fault(root, `this is a scene, not a game: a game.json has "start" and "scenes"`)
		return r
	}
	found, _ := r.keys(root, "start", "scenes", "prefabs", "title", "config", "preload", "fade", "data", "id", "poster", "strings", "format", "$schema")
	start, scenes, prefabs := found[0], found[1], found[2]
	if r.require(root, scenes, "scenes") {
		r.decode.Entries(scenes, func(id string, at jsondoc.Value) {
			if id == "" {
				r.Fault(at, "a scene's id may not be empty")
			}
			file, _ := r.path(at)
			g.scenes[id], g.sceneIDs = &listedScene{file, at}, append(g.sceneIDs, id)
		})
	}
	if r.require(root, start, "start") && r.decode.Expect(start, jsondoc.String) && scenes.Kind() == jsondoc.Object {
		g.start, r.links = r.Link(sceneLink, start), nil // no scene leads to it this way
	}
	g.strings = r.readStrings(found[10])
	if prefabs.Exists() {
		r.listPrefabs(prefabs)
	}
	g.title, g.config, g.fade = r.text(found[3]), r.config(nil, found[4]), r.fade(found[6], 0)
	r.preload(found[5])
	if g.id = r.text(found[8]); found[8].Kind() == jsondoc.String && (strings.TrimSpace(g.id) == "" || len(g.id) > 200) {
		r.Fault(found[8], "must be from 1 to 200 bytes long")
	}
	if g.poster.at = found[9]; found[9].Exists() {
		g.poster.name, _ = r.path(found[9])
	}
	data := r.gameData(root, found[7])
	g.links = r.links
	for _, name := range g.prefabNames {
		p := g.prefabs[name]
		r.readPrefab(p, p.at)
		r.links = append(r.links, p.links...)
	}
	r.requireSpawnable(r.links)
	g.references, g.assets, g.data = r.references, r.assets(nil), data
	return r
}

// listPrefabs notes the prefabs, and fetches those that have a file of their own.
func (r *reader) listPrefabs(from jsondoc.Value) {
	if from.Kind() == jsondoc.String { // one file holds them all
		file, ok := r.path(from)
		if ok {
			from, ok = r.parse(file, from, r.fetch(file))
		}
		if !ok {
			r.halted = true // or else each use of a prefab would be one more fault
			return
		}
	}
	var inFiles []*prefab
	var paths []string
	r.decode.Entries(from, func(name string, at jsondoc.Value) {
		if from.Order() == 0 && (strings.EqualFold(name, "format") || strings.EqualFold(name, "$schema")) {
			return
		}
		p := &prefab{name: name, at: at}
		r.game.prefabs[name], r.game.prefabNames = p, append(r.game.prefabNames, name)
		if at.Kind() != jsondoc.String {
			return
		}
		file, ok := r.path(at)
		if p.read = !ok; ok {
			inFiles, paths = append(inFiles, p), append(paths, file)
		}
	})
	files := make([]file, len(paths))
	inParallel(len(paths), func(i int) { files[i] = r.fetch(paths[i]) })
	for i, p := range inFiles {
		root, ok := r.parse(paths[i], p.at, files[i])
		p.at, p.read = root, !ok
	}
}

// requireSpawnable reports the violations of the prefabs that components name: no instance completes those.
func (r *reader) requireSpawnable(links []link) {
	for _, l := range links {
		if l.kind == prefabLink && r.game.prefabs[l.name].template != nil {
			for _, v := range r.game.prefabs[l.name].template.values {
				r.report(v)
			}
		}
	}
}

func (r *reader) fade(at jsondoc.Value, otherwise float64) float64 {
	seconds := r.number(at, otherwise)
	if at.Exists() && (seconds < 0 || seconds > 60) {
		r.Fault(at, "must be from 0 to 60 seconds")
	}
	return seconds
}

// preload notes art that no component names. A bare path's extension tells its kind. That list must not grow, since
// Go games read the files of any other kind as bytes.
func (r *reader) preload(list jsondoc.Value) {
	if !r.isList(list) {
		return
	}
	for _, item := range list.Items() {
		if item.Kind() == jsondoc.Object {
			r.preloadAs(item, "image", "sound")
			continue
		} else if r.Stopped() || !r.decode.Expect(item, jsondoc.String) {
			continue
		}
		resolved, _ := resolvePath(item.Doc.Name, item.Text()) // Link reports a bad one
		switch extension := strings.ToLower(strings.TrimPrefix(path.Ext(item.Text()), ".")); {
		case r.types.dataAt(resolved) != nil:
			r.Link(r.types.dataAt(resolved).Name, item)
		case extension == "png" || extension == "jpg" || extension == "jpeg":
			r.Link("image", item)
		case extension == "wav" || extension == "ogg":
			r.Link("sound", item)
		case r.types.decoders[extension] != nil:
			r.Link(extension, item)
		default:
			r.Link("data", item)
		}
	}
}

// preloadAs notes art that is given with its kind.
func (r *reader) preloadAs(item jsondoc.Value, kinds ...string) {
	paths, _ := r.keys(item, kinds...)
	for i, kind := range kinds {
		if paths[i].Exists() && r.decode.Expect(paths[i], jsondoc.String) {
			r.Link(kind, paths[i])
		}
	}
}
