package replay_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/replay"
	"github.com/flintecs/flint/scenes"
)

// Three versions of one component.
type (
	mood      struct{ Joy int }
	moodAdded struct{ Joy, Fear int }
	moodSince struct {
		Joy  int
		Fear int `since:"1"`
	}
	weather struct{ Wind float64 }
)

func (mood) SavedName() string      { return "mood" }
func (moodAdded) SavedName() string { return "mood" }
func (moodSince) SavedName() string { return "mood" }

// version gives the hero a value in tick 3, and in tick 9 sets a counter, which moves nothing.
func version[T any](value T, coins float64, more ...func(*ecs.World)) flint.Options {
	return flint.Options{Setup: func(w *ecs.World) {
		moods := ecs.Of[T](w)
		for _, setup := range more {
			setup(w)
		}
		w.AddSystems(ecs.HandleInput, ecs.System{Name: "version", Update: func() {
			switch w.Now() {
			case 3:
				moods.Add(w.Find("hero"), value)
			case 9:
				gameplay.CountersOf(w).Set("coins", coins)
			}
		}})
	}}
}

func recordVersion(t *testing.T, options flint.Options) []byte {
	game := start(t, options)
	recorder := replay.RecordFromStart(game, 0)
	hold(t, game, "up", 20)
	return encode(t, recorder)
}

// asFirstRelease takes out of a recording what the first release did not write.
func asFirstRelease(t *testing.T, file []byte) []byte {
	parts, err := kind.Unpack(file, 4)
	ok(t, err)
	var script map[string]any
	ok(t, json.Unmarshal(parts[0], &script))
	delete(script, "revision")
	for _, check := range script["hashes"].([]any) {
		delete(check.(map[string]any), "types")
	}
	script["systems"] = append(script["systems"].([]any), "render.Hooks", "saves.Slots")
	parts[0], err = json.Marshal(script)
	ok(t, err)
	file, err = kind.Pack(parts...)
	ok(t, err)
	return file
}

func TestAChangedTypeHidesNothingInTheOthers(t *testing.T) {
	config := func(w *ecs.World) { ecs.RegisterConfig(w, weather{}) }
	plain, withConfig := recordVersion(t, version(mood{1}, 1)), recordVersion(t, version(mood{1}, 1, config))
	old := asFirstRelease(t, plain)
	for name, c := range map[string]struct {
		file    []byte
		options flint.Options
		matches bool
		says    string
	}{
		"new config":                 {plain, version(mood{1}, 1, config), true, "all 20 ticks match the recording"},
		"new config, other count":    {plain, version(mood{1}, 2, config), false, "what differs: gameplay."},
		"config gone":                {withConfig, version(mood{1}, 1), true, "cannot be compared: replay_test.weather"},
		"config gone, other count":   {withConfig, version(mood{1}, 2), false, "diverged between ticks 1 and 20"},
		"new field":                  {plain, version(moodAdded{1, 5}, 1), true, "cannot be compared: mood"},
		"new field, other count":     {plain, version(moodAdded{1, 5}, 2), false, "mood has other fields"},
		"tagged field":               {plain, version(moodSince{1, 5}, 1), true, "all 20 ticks match the recording"},
		"tagged field, other value":  {plain, version(moodSince{2, 5}, 1), false, "what differs: mood"},
		"another component":          {plain, version(weather{}, 1), false, "what differs: mood"},
		"old, new config":            {old, version(moodSince{1, 5}, 1, config), true, "all 20 ticks match the recording"},
		"old, new config and count":  {old, version(mood{1}, 2, config), false, "docs/upgrading.md"},
		"old, new field, not judged": {old, version(moodAdded{1, 5}, 2), true, "counters and other state that moves nothing cannot be compared"},
	} {
		_, verdict := play(t, c.file, c.options)
		text := verdict.String()
		if verdict.Matches() != c.matches || !strings.Contains(text, c.says) || strings.Contains(text, "the system ") {
			t.Errorf("%s: Matches is %t, and it says: %s", name, verdict.Matches(), text)
		}
	}
}

func TestASystemThatOnlyAPageHasIsNoChange(t *testing.T) {
	file := recordVersion(t, flint.Options{Setup: func(w *ecs.World) { w.AddSystems(ecs.Basic, ecs.PassiveSystem("drawing", 1)) }})
	if _, verdict := play(t, file, flint.Options{}); verdict.String() != "all 20 ticks match the recording" {
		t.Error(verdict)
	}
}

type fetchFunc func(path string) ([]byte, error)

func (f fetchFunc) Fetch(_ context.Context, path string) ([]byte, error) { return f(path) }

func TestAFileThatCannotBeFetchedIsNotCalledChanged(t *testing.T) {
	game := start(t, flint.Options{})
	game.Scenes.Load(scenes.Request{Scene: "pause"})
	hold(t, game, "up", 2)
	game.Scenes.Load(scenes.Request{Scene: "hall"})
	hold(t, game, "up", 2)
	recorder := replay.Record(game)
	hold(t, game, "up", 5)
	recording, err := replay.Read(encode(t, recorder))
	ok(t, err)

	// Only the hall is needed, and once it has been played the server fails.
	source, down := scenes.FromFS(files(t)), make(chan struct{})
	again := start(t, flint.Options{Scene: "hall", Source: fetchFunc(func(path string) ([]byte, error) {
		select {
		case <-down:
		default:
			if path != "pause.json" {
				return source.Fetch(t.Context(), path)
			}
		}
		return nil, errors.New("503")
	})})
	player, err := recording.Play(again)
	ok(t, err)
	ok(t, player.Run(t.Context(), 5))
	close(down)
	verdict := player.Verdict(t.Context())
	if len(verdict.Files) > 0 || !slices.Contains(verdict.Unread, "pause.json (503)") || strings.Contains(verdict.String(), "hall.json") {
		t.Error(verdict)
	}
}
