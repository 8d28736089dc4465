package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/bench/harness"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// warmUpTicks is long enough for crowds to form round the heroes.
const warmUpTicks = 300

// horde is the arena as a stock game. Its one system of its own fires the bullets.
type horde struct {
	arena  *arena
	world  *ecs.World
	survey *survey
	// beforeTick, if set, is timed with the tick.
	beforeTick func()
	ceasefire  bool
	// fault is the first that the world reported.
	fault error

	shots, ticks   int
	total, slowest time.Duration
}

// newHorde returns a game that is warmed up.
func newHorde(a *arena) (*horde, error) {
	files, err := a.files()
	if err != nil {
		return nil, err
	}
	h := &horde{arena: a}
	game, err := flint.New(context.Background(), flint.Options{Source: scenes.FromFS(files), Seed: 1, Setup: h.setUp})
	if err != nil {
		return nil, err
	}
	h.world = game.World
	for range warmUpTicks {
		h.world.Tick()
	}
	h.survey = newSurvey(a, h.look)
	return h, h.fault
}

func (h *horde) setUp(w *ecs.World) {
	w.OnError(func(err error) { h.fault = cmp.Or(h.fault, err) })
	bullets := ecs.NewQuery(w, ecs.All[gameplay.Bullet]())
	// Between the factories, so that each tick starts with all of its bullets.
	w.InsertAfter("ecs.DestroyFactory", ecs.System{Name: "Guns", When: func() bool { return !h.ceasefire }, Update: func() {
		for range rules.Bullets - bullets.Count() {
			s := h.arena.Shots[h.shots%len(h.arena.Shots)]
			h.shots++
			if _, err := w.Spawn("bullet", spatial.Transform{X: s.X, Y: s.Y}, spatial.Velocity{X: s.VX, Y: s.VY}); err != nil {
				w.Report(err)
			}
		}
	}})
}

func (h *horde) side(name string) harness.Side {
	return harness.Side{Name: name, Prepare: h.survey.take, Run: h.round}
}

func (h *horde) tick() {
	if h.beforeTick != nil {
		h.beforeTick()
	}
	h.world.Tick()
}

func (h *horde) round() {
	for range ticksPerRound {
		// Since reads the monotonic clock, which is precise in wasm too.
		start := time.Now()
		h.tick()
		took := time.Since(start)
		h.ticks, h.total, h.slowest = h.ticks+1, h.total+took, max(h.slowest, took)
	}
}

// pace shows what the best round hides: spikes, and that the crowds grow from round to round.
func (h *horde) pace() string {
	return fmt.Sprintf("the mean tick took %.2f ms, and the slowest %.2f ms", h.total.Seconds()*1e3/float64(h.ticks), h.slowest.Seconds()*1e3)
}

func (h *horde) look() (s sighting) {
	var heroes []ecs.Entity
	for i := range h.arena.Heroes {
		e := h.world.Find(fmt.Sprint("hero", i))
		at := ecs.Of[spatial.Transform](h.world).Get(e)
		heroes, s.Heroes = append(heroes, e), append(s.Heroes, hero{at.X, at.Y, at.Rotation})
	}
	for _, row := range ecs.NewQuery3[spatial.Transform, gameplay.Chaser, gameplay.Health](h.world).All() {
		s.Chasers = append(s.Chasers, chaser{row.A.X, row.A.Y, slices.Index(heroes, row.B.Target)})
		s.Hits += int(rules.Health - row.C.Points)
	}
	return s
}

// verify judges the rounds that have run.
func (h *horde) verify(name string) error {
	h.survey.take()
	return cmp.Or(h.fault, h.survey.sound(name))
}

// garbage is what a tick allocates, and how many bullets it makes, on average over a round.
type garbage struct{ times, bytes, shots float64 }

// garbage can leave out the making of bullets. Those in flight still hit and end.
func (h *horde) garbage(firing bool) garbage {
	h.ceasefire = !firing
	defer func() { h.ceasefire = false }()
	var before, after runtime.MemStats
	shots := h.shots
	runtime.ReadMemStats(&before)
	for range ticksPerRound {
		h.tick()
	}
	runtime.ReadMemStats(&after)
	return garbage{
		times: float64(after.Mallocs-before.Mallocs) / ticksPerRound,
		bytes: float64(after.TotalAlloc-before.TotalAlloc) / ticksPerRound,
		shots: float64(h.shots-shots) / ticksPerRound,
	}
}
