package importer

import (
	"strconv"
	"strings"

	"github.com/flintecs/flint/scenes"
)

// Origins holds one for each entity of a converted scene.
type Origins []Origin

// Origin is the place that an entity comes from, as a fault with no message.
type Origin struct {
	scenes.Fault
	// Fields has the places of those that come from elsewhere, by paths such as "Tilemap.legend.1". None holds another.
	Fields map[string]scenes.Fault
}

// locate returns the place of a field, and the rest of its path from there.
func (o Origin) locate(path string) (at scenes.Fault, rest string) {
	for field, at := range o.Fields {
		if rest, within := strings.CutPrefix(path, field); within && (rest == "" || rest[0] == '.' || rest[0] == '[') {
			return at, strings.TrimPrefix(rest, ".")
		}
	}
	return o.Fault, path
}

// explain moves a fault in the scene to the part of the original file that it is about.
func (o Origins) explain(f scenes.Fault, file string) scenes.Fault {
	placed := scenes.Fault{File: file, Message: f.Message}
	rest := strings.TrimPrefix(f.Path, "config.")
	if after, ok := strings.CutPrefix(f.Path, "entities["); ok {
		index, field, _ := strings.Cut(after, "]")
		if i, err := strconv.Atoi(index); err == nil && i < len(o) {
			placed, rest = o[i].locate(strings.TrimPrefix(strings.TrimPrefix(field, "."), "components."))
			placed.Message = f.Message
		}
	}
	if rest != "" {
		placed.Message = rest + ": " + placed.Message
	}
	return placed
}
