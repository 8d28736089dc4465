package replay_test

import (
	"slices"
	"testing"
	"time"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/demo/bot"
	"github.com/flintecs/flint/replay"
	"github.com/flintecs/flint/scenes"
)

func demoOptions() flint.Options { return flint.Options{Source: scenes.FromDir(demo), Seed: 1} }

// playDemo has the bot play to the ending, and returns its input.
func playDemo(t testing.TB, game *flint.Game) (samples []input.Sample) {
	t.Helper()
	for game.Scenes.Scene() != "ending" {
		if samples = append(samples, bot.Next(game.World)); len(samples) > 60_000 {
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
// less the time of such hooks around nothing. Every run does the same work, so each tick counts with its best time:
// one interruption would outweigh all that is measured. Give it -benchtime 10x or more.
func BenchmarkRecording(b *testing.B) {
	const recording, idle, ticking = 0, 1, 2
	samples := playDemo(b, start(b, demoOptions()))
	best := slices.Repeat([][3]time.Duration{{time.Hour, time.Hour, time.Hour}}, len(samples))
	for b.Loop() {
		game := start(b, demoOptions())
		var since time.Time
		var took [3]time.Duration
		begin := func() { since = time.Now() }
		end := func(part int) func() { return func() { took[part] += time.Since(since) } }
		around := func(part int, inside func()) {
			game.World.AroundTicks(begin, end(part))
			inside()
			game.World.AroundTicks(end(part), begin)
		}
		around(recording, func() { replay.RecordFromStart(game, 1) })
		around(idle, func() {})
		game.World.AroundTicks(begin, end(ticking))
		for tick, sample := range samples {
			input.Of(game.World).Set(sample)
			ok(b, game.Step(b.Context(), 1))
			for part := range took {
				best[tick][part], took[part] = min(best[tick][part], took[part]), 0
			}
		}
	}
	var added, whole time.Duration
	for _, tick := range best {
		added, whole = added+tick[recording]-tick[idle], whole+tick[ticking]
	}
	b.ReportMetric(float64(whole)/float64(len(best)), "ns/tick")
	b.ReportMetric(float64(added)/float64(len(best)), "added-ns/tick")
	b.ReportMetric(100*float64(added)/float64(whole), "%-of-a-tick")
}
