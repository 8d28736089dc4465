package saves_test

import (
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/flinttest"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/data/container"
	"github.com/flintecs/flint/internal/demo/bot"
	"github.com/flintecs/flint/saves"
	"github.com/flintecs/flint/scenes"
)

const (
	demo = "../web/demo"
	// sample has, in a row to the hero's right, a chest, a shrine that saves, and a door to the hall. A well
	// below the hero loads.
	sample = "../replay/testdata/game"
)

var kind = container.Kind{Name: "save", Format: saves.Format}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func refused(t testing.TB, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got the error %v, want one with %q", err, words)
	}
}

func hold(game *flinttest.Game, action string, ticks int) {
	game.Press(action)
	game.Step(ticks)
	game.Release(action)
}

func encode(t testing.TB, game *flint.Game) []byte {
	t.Helper()
	save, err := game.Saves.Encode()
	ok(t, err)
	return save
}

func open(t testing.TB, game *flint.Game, save []byte) error {
	t.Helper()
	load, err := game.Saves.Open(save)
	if err != nil {
		return err
	}
	ok(t, game.Scenes.Wait(t.Context()))
	return load.Err()
}

func startDemo(t testing.TB, seed uint64) *flint.Game {
	t.Helper()
	game, err := flint.New(t.Context(), flint.Options{Source: scenes.FromDir(demo), Seed: seed})
	ok(t, err)
	t.Cleanup(game.Close)
	return game
}

func botTick(t testing.TB, game *flint.Game) {
	t.Helper()
	input.Of(game.World).Set(bot.Next(game.World))
	if ok(t, game.Step(t.Context(), 1)); game.World.Now() > 60_000 {
		t.Fatal("the bot does not finish the demo")
	}
}
