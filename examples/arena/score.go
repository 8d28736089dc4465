package main

import (
	"fmt"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/scenes"
)

// Score is a single-fire component that earns points. Several in quick succession are worth more.
type Score struct {
	Points int `json:"points" validate:"gt=0" doc:"What it is worth, before the multiplier."`
}

// Streak lives on the Messenger, where saves and replays find it and a scene swap resets it.
type Streak struct {
	Length int
	Left   float64 // seconds until it breaks
}

const streakSeconds = 1.5

func (s *Streak) multiplier() int { return min(1+s.Length/4, 9) }

func addScore(w *ecs.World) {
	scenes.RegisterSingleFire(w, Score{Points: 10}, scenes.Doc("Earns points."))
	// As an event, every firing counts, even one on an enemy that has just died.
	ecs.RegisterSingleFire(w, ecs.FireRules[Score]{Event: true})
	streak := ecs.ShareValue(w, Streak{})
	counters := gameplay.CountersOf(w)

	earn := func(_ ecs.Entity, score *Score) {
		total := counters.Get("score") + float64(score.Points*streak.multiplier())
		counters.Set("score", total)
		streak.Length, streak.Left = streak.Length+1, streakSeconds
		w.Post("score", fmt.Appendf(nil, "%.0f", total)) // the page hears a flint-message
	}
	cool := func() {
		if streak.Left -= ecs.TickSeconds; streak.Left <= 0 {
			*streak = Streak{}
		}
		w.Board().SetNumber("multiplier", float64(streak.multiplier()))
	}
	w.AddSystems(ecs.Regular, ecs.SingleFireSystem(w, "Scores", earn), ecs.System{Name: "Streak", Update: cool})
}
