//go:build !js

package apitest

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/replay"
	"github.com/flintecs/flint/saves"
)

func TestTheSavedNamesStillHold(t *testing.T) {
	w := flint.NewWorld(1, nil)
	defer w.Close()
	recording, kinds := replay.Header(internal.Token{})
	present := slices.Concat(
		ecs.SavedNames(w),
		storedKeys("save", reflect.TypeOf(saves.Header(internal.Token{}))),
		storedKeys("recording", reflect.TypeOf(recording)),
	)
	for _, kind := range kinds {
		present = append(present, "recording event "+kind)
	}
	// Recordings list every system, and a game places its own by these names.
	for _, system := range w.Systems() {
		present = append(present, "system "+system.Name)
	}
	compare(t, "../../../saved.txt", present, "stored files would lose this; keep its name with a `save` tag or a SavedName method")
}

// storedKeys lists the paths that encoding/json writes for a type.
func storedKeys(path string, t reflect.Type) (lines []string) {
	switch t.Kind() {
	case reflect.Pointer:
		return storedKeys(path, t.Elem())
	case reflect.Slice:
		return storedKeys(path+"[]", t.Elem())
	case reflect.Map:
		return storedKeys(path+"{}", t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if field.Anonymous && key == "" {
				lines = append(lines, storedKeys(path, field.Type)...)
			} else if field.IsExported() && key != "-" {
				lines = append(lines, storedKeys(path+"."+cmp.Or(key, field.Name), field.Type)...)
			}
		}
		return lines
	}
	return []string{path + " " + t.Kind().String()}
}
