package collision_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Say is a game's own event. The stage notes each one in its log.
type Say struct{ Word string }

// Shot marks the stage's projectiles.
type Shot struct{}

// Steered marks what a test steers on both axes.
type Steered struct{}

type (
	at    = spatial.Transform
	speed = spatial.Velocity
	xy    = spatial.Vec
)

// stage is a world with the stock order of movement and collision, and a log of what happens in it.
type stage struct {
	*ecs.World
	t      *testing.T
	space  *collision.Space
	names  map[ecs.Entity]string
	log    []string
	faults []string
}

func newStage(t *testing.T) *stage {
	w := ecs.NewWorld(1)
	s := &stage{World: w, t: t, space: collision.SpaceOf(w), names: map[ecs.Entity]string{}}
	collision.DeclareProjectile[Shot](w)
	spatial.DeclareController[Steered](w, spatial.AxisX|spatial.AxisY)
	ecs.RegisterSingleFire(w, ecs.FireRules[Say]{Event: true})
	w.AddSystems(ecs.Regular,
		spatial.Throws(w), collision.Forces(w), spatial.Movement(w, ecs.Exclude[collision.Collider]()), collision.Movement(w), spatial.Follow(w, "follow"),
		collision.Triggers(w), ecs.BarrierSystem(ecs.AfterCollision), spatial.Transitions(w),
		ecs.SingleFireSystem(w, "hear", func(e ecs.Entity, say *Say) { s.record(say.Word, s.names[e]) }))
	w.SetTracer(func(n ecs.Note) {
		switch n.Kind {
		case ecs.NoteEnter, ecs.NoteExit:
			s.record(string(n.Kind), s.names[n.Other], s.names[n.Entity])
		case ecs.NoteDrop:
			s.record("drop", n.Component, s.names[n.Entity])
		}
	})
	w.OnError(func(err error) { s.faults = append(s.faults, err.Error()) })
	return s
}

func (s *stage) record(words ...string) {
	s.log = append(s.log, fmt.Sprint(s.Now(), " ", strings.Join(words, " ")))
}

func (s *stage) add(name string, components ...any) ecs.Entity {
	s.t.Helper()
	e, err := s.Create(append(components, ecs.Name(name))...)
	if err != nil {
		s.t.Fatal(err)
	}
	s.names[e] = name
	return e
}

// hero adds an 8 by 8 body. A speed of 60 is a pixel a tick.
func (s *stage) hero(x, y, vx, vy float64) ecs.Entity {
	return s.add("hero", at{X: x, Y: y}, speed{X: vx, Y: vy}, box(8, 8))
}

func (s *stage) zone(name string, x, y float64, shape collision.Collider, trigger collision.Trigger) ecs.Entity {
	return s.add(name, at{X: x, Y: y}, shape, trigger)
}

func (s *stage) wall(x, y, width, height float64, more ...any) ecs.Entity {
	return s.add("wall", append(more, at{X: x, Y: y}, solid(box(width, height)))...)
}

func (s *stage) run(ticks int) {
	for range ticks {
		s.Tick()
	}
}

// fall runs with gravity on e, and holds its speed across.
func (s *stage) fall(e ecs.Entity, across float64, ticks int) {
	for range ticks {
		s.speed(e).X = across
		s.speed(e).Y += 20
		s.Tick()
	}
}

func (s *stage) place(e ecs.Entity) *at    { return ecs.Of[at](s.World).Get(e) }
func (s *stage) speed(e ecs.Entity) *speed { return ecs.Of[speed](s.World).Get(e) }

func (s *stage) collider(e ecs.Entity) *collision.Collider {
	return ecs.Of[collision.Collider](s.World).Get(e)
}

// expect compares the log since the last call.
func (s *stage) expect(want ...string) {
	s.t.Helper()
	if !slices.Equal(s.log, want) {
		s.t.Errorf("the log is %q, want %q", s.log, want)
	}
	s.log = nil
}

func (s *stage) expectAt(e ecs.Entity, x, y float64) {
	s.t.Helper()
	if got := s.place(e); !near(got.X, x) || !near(got.Y, y) {
		s.t.Errorf("%s is at (%v, %v), want (%v, %v)", s.names[e], got.X, got.Y, x, y)
	}
}

func (s *stage) expectSpeed(e ecs.Entity, x, y float64) {
	s.t.Helper()
	if got := s.speed(e); !near(got.X, x) || !near(got.Y, y) {
		s.t.Errorf("%s has the velocity (%v, %v), want (%v, %v)", s.names[e], got.X, got.Y, x, y)
	}
}

func (s *stage) expectHits(hits []collision.Hit, want ...string) {
	s.t.Helper()
	var got []string
	for _, h := range hits {
		got = append(got, s.names[h.Entity])
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("hit %q, want %q", got, want)
	}
}

func near(got, want float64) bool { return math.Abs(got-want) < 1e-5 }

func box(width, height float64) collision.Collider {
	return collision.Collider{Shape: collision.Box, Width: width, Height: height}
}

func circle(radius float64) collision.Collider {
	return collision.Collider{Shape: collision.Circle, Radius: radius}
}

func polygon(coordinates ...float64) collision.Collider {
	c := collision.Collider{Shape: collision.Polygon}
	for pair := range slices.Chunk(coordinates, 2) {
		c.Points = append(c.Points, [2]float64(pair))
	}
	return c
}

func square(side float64) collision.Collider {
	h := side / 2
	return polygon(-h, -h, -h, h, h, h, h, -h)
}

// eights are the shapes that are 8 across.
func eights() []collision.Collider { return []collision.Collider{box(8, 8), circle(4), square(8)} }

func solid(c collision.Collider) collision.Collider {
	c.Solid = true
	return c
}

func onLayer(layer string, c collision.Collider) collision.Collider {
	c.Layer = layer
	return c
}

func say(word string) ecs.Firings { return ecs.Firings{Say{word}} }

func jumpTo(x, y float64) ecs.Firings { return ecs.Firings{spatial.TransitionTo(xy{X: x, Y: y})} }

// control sets velocities in every tick, where a controller would.
func (s *stage) control(steer func()) {
	s.InsertBefore("spatial.Throws", ecs.System{Name: "steer", Update: steer})
}
