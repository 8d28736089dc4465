package ecs_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
)

type (
	Position struct{ X, Y float64 }
	Velocity struct{ X, Y float64 }
	Label    struct{ Text string }
	Tag      struct{}
	Route    []Position
	Hit      struct{ Amount int }
	Ping     struct{ N int }
)

func newWorld() *ecs.World {
	w := ecs.NewWorld(1)
	ecs.Of[Position](w)
	ecs.Of[Velocity](w)
	ecs.Of[Label](w)
	ecs.Of[Tag](w)
	ecs.Of[Route](w)
	ecs.RegisterSingleFire(w, ecs.FireRules[Hit]{Merge: func(first *Hit, later Hit) { first.Amount += later.Amount }})
	ecs.RegisterSingleFire(w, ecs.FireRules[Ping]{Event: true})
	return w
}

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

func check(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func equal[T any](t failer, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func create(t failer, w *ecs.World, components ...any) ecs.Entity {
	t.Helper()
	e, err := w.Create(components...)
	check(t, err)
	return e
}

func panics(t *testing.T, do func(), words ...string) {
	t.Helper()
	defer func() {
		t.Helper()
		said := fmt.Sprint(recover())
		for _, word := range words {
			if !strings.Contains(said, word) {
				t.Errorf("the panic lacks %q: %s", word, said)
			}
		}
	}()
	do()
}

// notes collects the trace's notes of one kind.
func notes(w *ecs.World, kind ecs.NoteKind) *[]ecs.Note {
	var list []ecs.Note
	w.SetTracer(func(n ecs.Note) {
		if n.Kind == kind {
			list = append(list, n)
		}
	})
	return &list
}

func each(w *ecs.World, group ecs.Group, name string, update func()) {
	w.AddSystems(group, ecs.System{Name: name, Update: update})
}
