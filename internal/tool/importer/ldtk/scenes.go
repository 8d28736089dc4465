package ldtk

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/levels"
)

// Section implements [importer.Configurable].
func (*Importer) Section() string { return sectionKey }

// Configure implements [importer.Configurable]. It adds a scene for each level that the game does not name itself.
func (im *Importer) Configure(ctx context.Context, job *importer.Job) (added []importer.AddedScene, err error) {
	r := reader{&levels.Report{}}
	s := r.readSettings(job)
	for _, file := range s.includes {
		if _, err := job.Files.Fetch(ctx, file.path); err != nil {
			r.fault(file.at, "%s: %v", file.path, err)
		}
	}
	projects := map[string]*project{}
	for _, file := range s.projects {
		data, err := job.Files.Fetch(ctx, file.path)
		if err != nil {
			r.fault(file.at, "%s: %v", file.path, err)
		} else if p := r.project(file.path, im.parse(data)); p != nil {
			projects[file.path] = p
			added = append(added, r.addScenes(job.Game, file, p)...)
		}
	}
	for _, scene := range job.Game.SceneFiles() {
		if file, _, _ := strings.Cut(scene, "#"); projects[file] == nil && strings.HasSuffix(strings.ToLower(file), ".ldtk") {
			if data, err := job.Files.Fetch(ctx, file); err == nil { // if not, the scene's reader says so
				projects[file] = r.project(file, im.parse(data))
			}
		}
	}
	if len(r.Faults) == 0 && len(projects) > 0 {
		r.checkMapping(s, slices.Collect(maps.Values(projects)))
	}
	if len(r.Faults) > 0 {
		return nil, r.Faults
	}
	return added, nil
}

func (r reader) addScenes(game *importer.Manifest, file namedFile, p *project) (added []importer.AddedScene) {
	for _, l := range p.levels {
		switch {
		case p.sceneOf(game, file.path, l) != "":
		case game.HasScene(l.id):
			r.fault(file.at, `another scene has the id of the level %s; list %s under "scenes", with an id of its own`,
				suggest.Quote(l.id), suggest.Quote(file.written+"#"+l.id))
		default:
			game.AddScene(l.id, file.path+"#"+l.id)
			added = append(added, importer.AddedScene{ID: l.id, File: file.written + "#" + l.id})
		}
	}
	return added
}

// namesOf returns the ways in which a game can name a level of the project's file.
func (p *project) namesOf(file string, l *level) []string {
	if l == p.levels[0] {
		return []string{file + "#" + l.id, file}
	}
	return []string{file + "#" + l.id}
}

// sceneOf returns the id of the scene that shows a level, or "".
func (p *project) sceneOf(game *importer.Manifest, file string, l *level) string {
	for _, name := range p.namesOf(file, l) {
		if id := game.SceneAt(name); id != "" {
			return id
		}
	}
	return ""
}

// checkMapping refuses a key that no project has, so that a typing mistake does not leave walls open.
func (r reader) checkMapping(s settings, projects []*project) {
	var known []string
	for _, p := range projects {
		for _, def := range p.layerOrder {
			for _, value := range r.intGridValues(def) {
				known = append(known, value.keys...)
			}
		}
	}
	slices.Sort(known)
	for _, m := range s.intGrid {
		if !slices.ContainsFunc(known, func(key string) bool { return strings.EqualFold(key, m.key) }) {
			r.fault(m.at, "no IntGrid value, group or layer has this name%s", suggest.Hint(m.key, known))
		}
	}
}
