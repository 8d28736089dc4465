package main

import (
	"flag"
	"os"
	"strconv"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/flinttest"
	"github.com/flintecs/flint/gameplay"
)

const (
	recording = "testdata/won.flintrec"
	minute    = 60 * ecs.TicksPerSecond
)

var update = flag.Bool("update", false, "record "+recording+" again, from the scripted player")

func TestTheRecordedRunIsWon(t *testing.T) {
	if *update {
		record(t)
	}
	t.Log("if the game was meant to change, record it again with: go test -run Recorded -update")
	game := flinttest.Replay(t, ".", recording, flinttest.Options{Setup: setup})

	game.Expect(flint.Event{Component: "OpenOverlay", Entity: "clock"})
	score := gameplay.CountersOf(game.World).Get("score")
	if score < 5000 {
		t.Fatalf("a minute of shooting scored only %v", score)
	}
	posted := game.Messages()
	if told := string(posted[len(posted)-1].Data); told != strconv.Itoa(int(score)) {
		t.Errorf("the score is %v, but the page was told %s", score, told)
	}
}

func record(t *testing.T) {
	game := flinttest.Load(t, ".", flinttest.Options{Setup: setup})
	recorder := game.Record()
	game.Step(1)
	game.Tap("confirm")
	play := scriptedPlayer(game)
	game.StepUntil(minute+60, "the round is over", func() bool {
		play()
		return game.World.Overlays() > 0
	})
	file, err := recorder.Encode()
	if err == nil {
		err = os.WriteFile(recording, file, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestStandingStillLosesAndAgainStartsAfresh(t *testing.T) {
	game := flinttest.Load(t, ".", flinttest.Options{Setup: setup, Scene: "arena"})
	game.StepUntil(minute/2, "the round is over", func() bool { return game.World.Overlays() > 0 })
	game.ExpectGone("hero")
	game.ExpectGone("clock")

	game.Step(1)
	game.Tap("confirm")
	game.Step(5)
	game.ExpectAt("hero", 320, 180, 0)
	if left := gameplay.CountersOf(game.World).Get("seconds"); left != 60 {
		t.Errorf("the new round has %v seconds", left)
	}
}

func TestAStreakMultipliesUntilItBreaks(t *testing.T) {
	game := flinttest.Load(t, ".", flinttest.Options{Setup: setup})
	earn := func(times int, want float64) {
		t.Helper()
		for range times {
			ecs.SingleFireOf[Score](game.World).Fire(game.World.Messenger(), Score{Points: 10})
		}
		game.Step(1)
		if got := gameplay.CountersOf(game.World).Get("score"); got != want {
			t.Fatalf("the score is %v, not %v", got, want)
		}
	}
	earn(4, 40)
	earn(1, 60)
	game.Step(2 * ecs.TicksPerSecond)
	earn(1, 70)
}
