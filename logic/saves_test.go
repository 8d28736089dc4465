package logic_test

import (
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/randomlogic"
	"github.com/flintecs/flint/replay"
	"github.com/flintecs/flint/scenes"
)

func TestRandomGamesGoOnToTheBitAfterASaveARewindOrAReplay(t *testing.T) {
	const ticks, followed = 330, 40
	seen := map[string]int{}
	for seed := range uint64(6) {
		options := flint.Options{Source: scenes.FromFS(randomlogic.Game(seed)), Seed: seed}
		start := func(trace bool) *flint.Game {
			options.Trace = trace
			g, err := flint.New(t.Context(), options)
			ok(t, err)
			t.Cleanup(g.Close)
			g.World.OnError(func(err error) { t.Error(err) })
			return g
		}
		g := start(true) // The others are not traced, which must make no difference.
		recorder, hashes, saves, snapshots := replay.RecordFromStart(g, seed), []uint64{0}, map[int][]byte{}, map[int]*ecs.Snapshot{}
		for tick := 1; tick <= ticks+followed; tick++ {
			ok(t, g.Step(t.Context(), 1))
			if hashes = append(hashes, g.World.Hash()); tick <= ticks && (tick+7*int(seed))%41 == 0 {
				save, err := g.Saves.Encode()
				ok(t, err)
				saves[tick], snapshots[tick] = save, g.World.Snapshot()
			}
		}
		for _, e := range g.Events() {
			seen[string(e.Type)+" "+e.Component]++
		}
		for tick, save := range saves {
			fresh := start(false)
			_, err := fresh.Saves.Open(save)
			ok(t, err)
			ok(t, fresh.Scenes.Wait(t.Context()))
			for range 2 {
				ok(t, fresh.Step(t.Context(), followed))
				if fresh.World.Hash() != hashes[tick+followed] {
					t.Fatalf("game %d differs after tick %d", seed, tick)
				}
				ok(t, fresh.World.Restore(snapshots[tick]))
			}
		}
		file, err := recorder.Encode()
		ok(t, err)
		recording, err := replay.Read(file)
		ok(t, err)
		player, err := recording.Start(t.Context(), options)
		ok(t, err)
		ok(t, player.Run(t.Context(), recording.Ticks()))
		if verdict := player.Verdict(t.Context()); !verdict.Matches() || player.Game.World.Hash() != g.World.Hash() {
			t.Errorf("game %d: %v", seed, verdict)
		}
		player.Game.Close()
	}
	for _, kind := range []string{"fire Set", "fire Tween", "fire Choose", "fire Spawn", "fire GoTo", "wait Sequence", "state States", "fire OpenOverlay", "scene "} {
		if seen[kind] < 10 {
			t.Errorf("%q happened only %d times", kind, seen[kind])
		}
	}
}
