package ecs_test

import (
	"testing"

	"github.com/flintecs/flint/ecs"
)

func TestAFiringIsUnreadOnlyIfNothingLooksForItsType(t *testing.T) {
	for name, c := range map[string]struct {
		setUp  func(w *ecs.World, hits *ecs.SingleFire[Hit])
		unread int
	}{
		"nothing": {func(*ecs.World, *ecs.SingleFire[Hit]) {}, 2},
		"a system that is not in the order": {func(w *ecs.World, _ *ecs.SingleFire[Hit]) {
			ecs.SingleFireSystem(w, "hurt", func(ecs.Entity, *Hit) {})
		}, 2},
		"a system, even a skipped one": {func(w *ecs.World, _ *ecs.SingleFire[Hit]) {
			system := ecs.SingleFireSystem(w, "hurt", func(ecs.Entity, *Hit) {})
			system.When = func() bool { return false }
			w.AddSystems(ecs.Regular, system)
		}, 0},
		"a query": {func(w *ecs.World, _ *ecs.SingleFire[Hit]) { ecs.NewQuery(w, ecs.Exclude[Hit]()) }, 0},
		"Get, ahead of the barrier": {func(w *ecs.World, hits *ecs.SingleFire[Hit]) {
			each(w, ecs.Basic, "peek", func() { hits.Get(w.Messenger()) })
		}, 0},
		"Any": {func(w *ecs.World, hits *ecs.SingleFire[Hit]) { each(w, ecs.Regular, "peek", func() { hits.Any() }) }, 0},
		"All": {func(w *ecs.World, hits *ecs.SingleFire[Hit]) {
			each(w, ecs.Regular, "peek", func() { hits.All()(func(ecs.Entity, *Hit) bool { return true }) })
		}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld()
			hits, e := ecs.SingleFireOf[Hit](w), create(t, w, Tag{})
			c.setUp(w, hits)
			unread := notes(w, ecs.NoteUnread)
			// Each firing with a source is told of, and only the first of those with none.
			w.Fire(e, e, Hit{})
			for range 4 {
				w.Tick()
				hits.Fire(e, Hit{})
			}
			equal(t, len(*unread), c.unread)
		})
	}
}

func TestNotesNameTheSourceOfEachFiring(t *testing.T) {
	w := newWorld()
	a, b, doomed, target, other := create(t, w, Tag{}), create(t, w, Tag{}), create(t, w, Tag{}), create(t, w, Tag{}), create(t, w, Tag{})
	hits := ecs.SingleFireOf[Hit](w)
	each(w, ecs.CreateDestroy, "fire", func() {
		if w.Now() == 1 {
			w.Fire(b, doomed, Hit{})
			hits.Fire(other, Hit{})
			w.Fire(a, target, Hit{})
			w.Fire(b, target, Hit{})
			w.Fire(a, other, Hit{})
			w.Destroy(doomed)
		}
	})
	var got []ecs.Note
	w.SetTracer(func(note ecs.Note) {
		if note.Component != "" {
			got = append(got, ecs.Note{Kind: note.Kind, Entity: note.Entity, Other: note.Other})
		}
	})
	w.Tick()
	w.Tick()
	equal(t, got, []ecs.Note{
		{Kind: ecs.NoteDrop, Entity: doomed, Other: b},
		{Kind: ecs.NoteMerge, Entity: target, Other: b},
		{Kind: ecs.NoteMerge, Entity: other, Other: a},
		{Kind: ecs.NoteFire, Entity: other},
		{Kind: ecs.NoteFire, Entity: target, Other: a},
	})
}
