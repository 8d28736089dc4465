package collision_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
)

func TestEachIgnoredOverlapIsTracedOnceAndSceneryNever(t *testing.T) {
	s := newStage(t)
	s.InsertAfter("collision.Triggers", collision.TraceMasked(s.World))
	var got []string
	s.SetTracer(func(note ecs.Note) {
		if note.Kind == ecs.NoteMasked {
			got = append(got, fmt.Sprint(s.Now(), " ", s.Describe(note.Entity), " ", s.Describe(note.Other), " ", note.Reason))
		}
	})
	s.hero(0, 0, 60, 0)
	s.zone("picky", 10, 0, box(8, 8), collision.Trigger{Mask: []string{"a", "b"}})
	s.zone("open", 12, 0, box(8, 200), collision.Trigger{})
	s.wall(12, 90, 4, 4)
	s.add("lift", at{Y: 50}, speed{X: 6000}, onLayer("lifts", solid(box(2, 2))))
	s.run(30)
	want := []string{
		`1 "lift" "open" it is a solid, which only a mask that lists its layer senses; its layer is "lifts", and there is no mask`,
		`3 "hero" "picky" it has no layer, and the mask is ["a", "b"]`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

func TestGap(t *testing.T) {
	notched := polygon(0, 0, 30, 0, 30, 30, 20, 30, 20, 10, 10, 10, 10, 30, 0, 30)
	for name, c := range map[string]struct {
		a, b    collision.Collider
		place   at
		gap     float64
		overlap bool
	}{
		"corner to corner": {box(2, 2), box(2, 2), at{X: 5, Y: 6}, 5, false},
		"a turned box":     {box(2, 20), box(2, 2), at{X: 10, Rotation: 45}, 7.585786, false},
		"circles":          {circle(2), circle(3), at{X: 6, Y: 8}, 5, false},
		"in a notch":       {notched, circle(2), at{X: 16, Y: 25}, 2, false},
		"touching":         {box(2, 2), circle(1), at{X: 2}, 0, false},
		"contained":        {box(50, 50), circle(1), at{}, 0, true},
	} {
		s := newStage(t)
		a, b := s.add("a", at{}, c.a), s.add("b", c.place, c.b)
		for _, pair := range [][2]ecs.Entity{{a, b}, {b, a}} {
			if gap, overlap := collision.SpaceOf(s.World).Gap(pair[0], pair[1]); !near(gap, c.gap) || overlap != c.overlap {
				t.Errorf("%s: %v, %v", name, gap, overlap)
			}
		}
	}
}
