package importer

import (
	"strconv"
	"strings"

	"github.com/flintecs/flint/scenes"
)

// Origins holds, for each entity of a converted scene, the place that it comes from, as a fault with no message.
type Origins []scenes.Fault

// explain moves a fault in the scene to the part of the original file that it is about.
func (o Origins) explain(f scenes.Fault, file string) scenes.Fault {
	placed := scenes.Fault{File: file, Message: f.Message}
	rest := strings.TrimPrefix(f.Path, "config.")
	if after, ok := strings.CutPrefix(f.Path, "entities["); ok {
		index, field, _ := strings.Cut(after, "]")
		if i, err := strconv.Atoi(index); err == nil && i < len(o) {
			placed, rest = o[i], strings.TrimPrefix(strings.TrimPrefix(field, "."), "components.")
			placed.Message = f.Message
		}
	}
	if rest != "" {
		placed.Message = rest + ": " + placed.Message
	}
	return placed
}
