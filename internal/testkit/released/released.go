// Package released tests what the release bc49a0d wrote, which is in testdata/bc49a0d. Each archive there has a
// game as it was, a recording of it, and saves that are named by their tick and their hash. None is ever made anew.
package released

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/container"
	"github.com/flintecs/flint/replay"
	"github.com/flintecs/flint/saves"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

// Sample is one archive.
type Sample struct {
	// Forms has every type of the release, by saved name.
	Forms map[string]uint32

	t         *testing.T
	files     fs.FS
	options   flint.Options
	recording []byte
}

// Open reads an archive, whose game has the types that setup registers.
func Open(t *testing.T, path string, setup func(*ecs.World)) *Sample {
	archive, err := zip.OpenReader(path)
	must(t, err)
	t.Cleanup(func() { archive.Close() })
	game, err := fs.Sub(archive, "game")
	must(t, err)
	s := &Sample{t: t, files: archive, options: flint.Options{Source: scenes.FromFS(game), Setup: setup}}
	s.recording, err = fs.ReadFile(archive, "run.flintrec")
	must(t, err)
	parts, err := container.Kind{Name: "recording", Format: replay.Format}.Unpack(s.recording, 4)
	must(t, err)
	var head struct{ Types, Shared map[string]uint32 }
	must(t, json.Unmarshal(parts[0], &head))
	s.Forms = head.Types
	maps.Copy(s.Forms, head.Shared)
	return s
}

// LoadSaves fails the test unless every save opens whole and plays on. It returns the saved names of the types in them.
func (s *Sample) LoadSaves() map[string]bool {
	t, held, files := s.t, map[string]bool{}, s.Saves()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file := files[name]
		game, err := flint.New(t.Context(), s.options)
		must(t, err)
		w := game.World
		w.OnError(func(err error) { t.Errorf("%s: %v", name, err) })

		parts, err := container.Kind{Name: "save", Format: saves.Format}.Unpack(file, 2)
		must(t, err)
		snapshot, err := w.DecodeSnapshot(parts[1], ecs.Decoding{
			Dropped: func(what string) { t.Errorf("%s: %s is dropped", name, what) },
			Visit: func(value any) {
				key, _ := w.TypeOf(reflect.ValueOf(value).Elem().Interface()).Form()
				held[key] = true
			},
		})
		must(t, err)

		mixer, own := ecs.Shared[view.Mixer](w), view.Mixer{Volume: 0.125, Muted: true}
		*mixer = own
		load, err := game.Saves.Open(file)
		must(t, err)
		must(t, game.Scenes.Wait(t.Context()))
		must(t, load.Err())
		if *mixer != own {
			t.Errorf("%s: the load changed the player's volume to %+v", name, *mixer)
		}
		// The release's hash covers the Mixer that it saved.
		*mixer = *snapshot.Shared(view.Mixer{}).(*view.Mixer)
		if hash, foreign := w.HashAs(internal.Private, s.Forms).Whole(); len(foreign) > 0 {
			t.Errorf("%s: %v have other fields; give a new one a `since` tag", name, foreign)
		} else if !strings.Contains(name, fmt.Sprintf("-%016x.", hash)) {
			t.Errorf("%s: what was loaded has the hash %016x", name, hash)
		}
		must(t, game.Step(t.Context(), 60))
		game.Close()
	}
	return held
}

// Saves returns the files of the saves, by name. It fails the test if there are none.
func (s *Sample) Saves() map[string][]byte {
	names, err := fs.Glob(s.files, "saves/*")
	if must(s.t, err); len(names) == 0 {
		s.t.Fatal("the archive has no saves")
	}
	files := map[string][]byte{}
	for _, name := range names {
		files[name], err = fs.ReadFile(s.files, name)
		must(s.t, err)
	}
	return files
}

// Replay plays the recording, and fails the test unless it plays to its end and first differs in that tick.
func (s *Sample) Replay(diverges uint64) {
	t := s.t
	recording, err := replay.Read(s.recording)
	must(t, err)
	player, err := recording.Start(t.Context(), s.options)
	must(t, err)
	defer player.Game.Close()
	must(t, player.Run(t.Context(), recording.Ticks()))
	verdict := player.Verdict(t.Context())
	if verdict.Halted != nil || verdict.Loose || verdict.Ticks != recording.Ticks() || len(verdict.Files)+len(verdict.Unread) > 0 {
		t.Error(verdict)
	}
	if verdict.To != diverges || !strings.Contains(verdict.String(), "docs/upgrading.md") {
		t.Errorf("want the first difference in tick %d, but:\n%v", diverges, verdict)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
