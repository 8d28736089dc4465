package logic_test

import (
	"math"
	"strings"
	"testing"

	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal/testkit/onescene"
)

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func near(t testing.TB, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-6 {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

const counters = `"counters": {"a": {}, "b": {}, "coins": {"start": 4}}`

func game(prefabs string, entities ...string) onescene.Game {
	return onescene.Game{Config: counters, Prefabs: prefabs, Scenes: onescene.Main(strings.Join(entities, ","))}
}

// play starts a traced game.
func play(t testing.TB, prefabs string, entities ...string) *onescene.Running {
	t.Helper()
	g := game(prefabs, entities...).Start(t)
	g.SetTrace(true)
	return g
}

func named(name, components string) string {
	return `{"name": "` + name + `", "components": {"Transform": {}, ` + components + `}}`
}

// fires is a Timer whose firings are served in tick 2.
func fires(firings string) string { return `"Timer": {"seconds": 0, "fire": {` + firings + `}}` }

func counter(g *onescene.Running, name string) float64 { return gameplay.CountersOf(g.World).Get(name) }

func traced(t testing.TB, g *onescene.Running, want string) {
	t.Helper()
	var all []string
	for _, e := range g.Events() {
		all = append(all, e.String())
	}
	if !strings.Contains(strings.Join(all, "\n"), want) {
		t.Errorf("the trace lacks %q:\n%s", want, strings.Join(all, "\n"))
	}
}

// reported requires exactly one error, and takes it.
func reported(t testing.TB, g *onescene.Running, want string) {
	t.Helper()
	if len(g.Reports) != 1 || !strings.Contains(g.Reports[0].Error(), want) {
		t.Errorf("want one error with %q, got %q", want, g.Reports)
	}
	g.Reports = nil
}
