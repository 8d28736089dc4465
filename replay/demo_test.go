package replay_test

import (
	"testing"
	"time"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/demoplay"
	"github.com/flintecs/flint/replay"
	"github.com/flintecs/flint/scenes"
)

func demoOptions() flint.Options { return flint.Options{Source: scenes.FromDir(demo), Seed: 1} }

// playDemo has the bot play to the ending, and returns its input.
func playDemo(t testing.TB, game *flint.Game) (samples []input.Sample) {
	t.Helper()
	for game.Scenes.Scene() != "ending" {
		if samples = append(samples, demoplay.Next(game.World)); len(samples) > 60_000 {
			t.Fatal("the bot does not finish the demo")
		}
		input.Of(game.World).Set(samples[len(samples)-1])
		ok(t, game.Step(t.Context(), 1))
	}
	return samples
}

func TestTheWholeDemoReplays(t *testing.T) {
	game := start(t, demoOptions())
	recorder := replay.RecordFromStart(game, 1)
	playDemo(t, game)
	replaysExactly(t, game, recorder, demoOptions())
	t.Logf("%d ticks in %d bytes", recorder.Ticks(), len(encode(t, recorder)))
}

// BenchmarkRecording plays the demo, and times the recorder's share of each tick by hooks on both sides of its own,
// less the time of such hooks around nothing. The difference between two whole runs would drown in their noise.
func BenchmarkRecording(b *testing.B) {
	samples := playDemo(b, start(b, demoOptions()))
	var ticks, recording, idle time.Duration
	for b.Loop() {
		game := start(b, demoOptions())
		var since time.Time
		begin := func() { since = time.Now() }
		around := func(total *time.Duration, inside func()) {
			end := func() { *total += time.Since(since) }
			game.World.AroundTicks(begin, end)
			inside()
			game.World.AroundTicks(end, begin)
		}
		around(&recording, func() { replay.RecordFromStart(game, 1) })
		around(&idle, func() {})
		game.World.AroundTicks(begin, func() { ticks += time.Since(since) })
		for _, sample := range samples {
			input.Of(game.World).Set(sample)
			ok(b, game.Step(b.Context(), 1))
		}
	}
	b.ReportMetric(float64(ticks)/float64(b.N*len(samples)), "ns/tick")
	b.ReportMetric(100*float64(recording-idle)/float64(ticks), "%-of-a-tick")
}
