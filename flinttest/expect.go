package flinttest

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/spatial"
)

func (g *Game) requireKnown(kind, name string, known []string) {
	g.t.Helper()
	if !slices.Contains(known, name) {
		g.fail("no %s is named %q%s", kind, name, suggest.Hint(name, known))
	}
}

// Entity returns the living entity of a name.
func (g *Game) Entity(name string) ecs.Entity {
	g.t.Helper()
	e := g.World.Find(name)
	if e.IsZero() {
		var known []string
		for _, other := range ecs.NewQuery1[ecs.Name](g.World, ecs.IncludeFrozen(), ecs.IncludeDisabled()).All() {
			known = append(known, string(*other))
		}
		g.requireKnown("entity", name, known)
	}
	return e
}

// Get returns a component of a named entity. The pointer is good until the next tick.
func Get[T any](g *Game, name string) *T {
	g.t.Helper()
	e := g.Entity(name)
	value := ecs.Of[T](g.World).Stored(e)
	if value == nil {
		var has []string
		for _, t := range g.World.TypesOn(e) {
			has = append(has, t.Name())
		}
		g.fail("%q has no %s, only %s", name, reflect.TypeFor[T]().Name(), strings.Join(has, ", "))
	}
	return value
}

// ExpectAt requires that an entity is within some pixels of a point, along each axis.
func (g *Game) ExpectAt(name string, x, y, within float64) {
	g.t.Helper()
	if at := Get[spatial.Transform](g, name); !(math.Abs(at.X-x) <= within && math.Abs(at.Y-y) <= within) {
		g.fail("%q is at (%v, %v), not within %v of (%v, %v)", name, at.X, at.Y, within, x, y)
	}
}

// ExpectGone requires that no living entity has a name.
func (g *Game) ExpectGone(name string) {
	g.t.Helper()
	if !g.World.Find(name).IsZero() {
		g.fail("%q is still there", name)
	}
}

// Matching returns the events so far that are like the pattern in each field that it sets.
func (g *Game) Matching(pattern flint.Event) (found []flint.Event) {
	wanted := reflect.ValueOf(pattern)
	for _, event := range g.Events() {
		got, like := reflect.ValueOf(event), true
		for i := range wanted.NumField() {
			like = like && (wanted.Field(i).IsZero() || wanted.Field(i).Equal(got.Field(i)))
		}
		if like {
			found = append(found, event)
		}
	}
	return found
}

// Expect requires an event like the pattern, and returns the first.
func (g *Game) Expect(pattern flint.Event) flint.Event {
	g.t.Helper()
	found := g.Matching(pattern)
	if len(found) == 0 {
		g.fail("no event has %s%s", describe(pattern), latest("others of its type", g.Matching(flint.Event{Type: pattern.Type})))
	}
	return found[0]
}

// ExpectNo requires that no event so far is like the pattern.
func (g *Game) ExpectNo(pattern flint.Event) {
	g.t.Helper()
	if found := g.Matching(pattern); len(found) > 0 {
		g.fail("no event should have %s%s", describe(pattern), latest("these do", found))
	}
}

func describe(pattern flint.Event) string {
	var parts []string
	for field, value := range reflect.ValueOf(pattern).Fields() {
		if !value.IsZero() {
			parts = append(parts, fmt.Sprintf("%s %v", strings.ToLower(field.Name), value))
		}
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// ExpectError claims the oldest error that the world has reported, which must contain the text.
func (g *Game) ExpectError(text string) {
	g.t.Helper()
	if len(g.reported) == 0 {
		g.fail("no error was reported, though one with %q was expected", text)
	}
	err := g.reported[0]
	if g.reported = g.reported[1:]; !strings.Contains(err.Error(), text) {
		g.fail("the reported error lacks %q: %v", text, err)
	}
}
