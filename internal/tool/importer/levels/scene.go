package levels

import (
	"bytes"
	"encoding/json"
	"image"
	"maps"
	"slices"
	"strconv"

	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/internal/tool/importer"
)

// LayerStep leaves room for a game's own drawing layers between those of a level.
const LayerStep = 10

// Scene is a scene in the making.
type Scene struct {
	Report
	Job      *importer.Job
	Entities []*Entity
	Config   Fields
	// Keys holds the scene's other keys, such as "include".
	Keys Fields
	// PathsFrom is the file to which properties' paths are relative, if not the one that holds them.
	PathsFrom string
	// Names holds those that are taken.
	Names map[string]bool
	// Find returns the object that a [Reference] names, or nil if it names none. Its error ends a sentence such as
	// "Patrol.points refers to".
	Find func(id string) (Target, error)
}

// NewScene returns an empty scene.
func NewScene(job *importer.Job) *Scene {
	return &Scene{Job: job, Config: Fields{}, Keys: Fields{}, Names: map[string]bool{}}
}

// NewName returns a name that nothing in the scene has, and takes it. If the wanted one is taken, id is added to it.
func (s *Scene) NewName(wanted string, id int) string {
	name := wanted
	for n := 0; s.Names[name]; n++ {
		if name = wanted + "#" + strconv.Itoa(id); n > 0 || id == 0 {
			name = wanted + "#" + strconv.Itoa(id) + "." + strconv.Itoa(len(s.Names)+n)
		}
	}
	s.Names[name] = true
	return name
}

// PickPrefab gives an entity the prefab of a name, and returns it, or warns and returns nil. term is the editor's
// word for such a name, as "class" is Tiled's.
func (s *Scene) PickPrefab(e *Entity, term, name string) importer.Prefab {
	base := s.Job.Game.Prefab(name)
	if base != nil {
		e.Prefab = name
	} else if name != "" {
		s.Warn(e.From, "the %s %s is not carried over: there is no prefab of that name%s", term, suggest.Quote(name), suggest.Hint(name, s.Job.Game.PrefabNames))
	}
	return base
}

// AddCamera gives a scene that is imported on its own a camera to look round with, unless it has one. bounds is the
// level's area in pixels, and cell the size of its tiles.
func (s *Scene) AddCamera(from Place, bounds image.Rectangle, cell image.Point) {
	if s.Job.Standalone() && !slices.ContainsFunc(s.Entities, func(e *Entity) bool { return e.Components["Camera"] != nil }) {
		s.Entities = append(s.Entities, &Entity{Name: s.NewName("camera", 2), From: from, Components: s.Job.Camera(bounds, cell)})
	}
}

// Result writes the scene, an entity to a line, or returns its faults.
func (s *Scene) Result() (*importer.Result, error) {
	if len(s.Faults) > 0 {
		return nil, s.Faults
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	write := func(before string, value any, at Place) {
		out.WriteString(before)
		if err := encoder.Encode(value); err != nil {
			s.Fault(at, "its numbers are too large")
			return
		}
		out.Truncate(out.Len() - 1)
	}
	out.WriteString("{\n  \"format\": 1")
	for _, key := range slices.Sorted(maps.Keys(s.Keys)) {
		write(",\n  "+strconv.Quote(key)+": ", s.Keys[key], Place{File: s.Job.File})
	}
	if len(s.Config) > 0 {
		write(",\n  \"config\": ", s.Config, Place{File: s.Job.File})
	}
	out.WriteString(",\n  \"entities\": [")
	result, separator := &importer.Result{Extension: ".json", Warnings: s.Warnings()}, "\n    "
	for _, e := range s.Entities {
		write(separator, e, e.From)
		result.Origins, separator = append(result.Origins, importer.Origin{Fault: e.From.Fault(""), Fields: e.fieldsFrom}), ",\n    "
	}
	out.WriteString("\n  ]\n}\n")
	if len(s.Faults) > 0 {
		return nil, s.Faults
	}
	result.Data = out.Bytes()
	return result, nil
}
