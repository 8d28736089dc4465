package main

import (
	"fmt"

	"github.com/flintecs/flint/bench/harness"
)

const hordeSize = 10_000

// hordeRoute is one way to play the arena in a peer, named "peer: route".
type hordeRoute struct {
	harness.Side
	look func() sighting
}

func compareHordes(b *harness.Bench) error {
	game, err := newHorde(newArena(hordeSize, 1))
	if err != nil {
		return err
	}
	// Phaser takes over Flint's crowds. Its own would be slow to form, and would sink into piles that cost it more.
	warm := *game.arena
	warm.Heroes, warm.Chasers = game.survey.first.Heroes, game.survey.first.Chasers
	peers, err := phaserHordes(&warm)
	if err != nil {
		return err
	}
	var sides []harness.Side
	var surveys []*survey
	for _, peer := range peers {
		s := newSurvey(&warm, peer.look)
		peer.Prepare = s.take
		sides, surveys = append(sides, peer.Side), append(surveys, s)
	}
	routes := harness.Bench{Rounds: b.Rounds}
	if err := routes.Compare("horde-10k", ticksPerRound, game.side("flint"), sides...); err != nil {
		return err
	}
	if err := game.verify("Flint's horde"); err != nil {
		return err
	}
	noteHorde(b, game)
	for i, result := range routes.Results {
		surveys[i].take()
		if err := surveys[i].worked(result.Peer); err != nil {
			return err
		}
		b.Notef("%s took %.2f ms, and had %v", result.Peer, result.PeerNs/1e6, surveys[i])
		keepFastest(b, result)
	}
	return nil
}

func noteHorde(b *harness.Bench, game *horde) {
	b.Notef("Flint's horde had %v", game.survey)
	b.Notef("in Flint's horde %s", game.pace())
	firing, steady := game.garbage(true), game.garbage(false)
	b.Notef("a tick of it that makes %.0f bullets allocates %.1f times, %.0f bytes; one that makes none, %.1f times, %.0f bytes",
		firing.shots, firing.times, firing.bytes, steady.times, steady.bytes)
}

// measureHordeAlone is for profiles. It has no peer and surveys only once, so nearly all of its time is in ticks.
func measureHordeAlone(b *harness.Bench) error {
	game, err := newHorde(newArena(hordeSize, 1))
	if err != nil {
		return err
	}
	best, err := b.Best(harness.Side{Run: game.round})
	if err != nil {
		return err
	}
	b.Notef("Flint's horde alone: %.2f ms a tick", best[0].Seconds()*1e3/ticksPerRound)
	// A horde that is being tuned may be unsound, and its figures are still wanted.
	if err := game.verify("Flint's horde"); err != nil {
		b.Notef("horde-10k would fail: %v", err)
	}
	noteHorde(b, game)
	return nil
}

// measureHordeScale keeps the two heroes and the 500 bullets.
func measureHordeScale(b *harness.Bench) error {
	var games []*horde
	for _, times := range []int{1, 10} {
		game, err := newHorde(newArena(times*hordeSize, times))
		if err != nil {
			return err
		}
		games = append(games, game)
	}
	best, err := b.Best(games[0].side("usual"), games[1].side("large"))
	if err != nil {
		return err
	}
	for _, game := range games {
		name := fmt.Sprintf("the horde of %d", len(game.arena.Chasers))
		if err := game.verify(name); err != nil {
			return err
		}
		b.Notef("%s had %v; %s", name, game.survey, game.pace())
	}
	b.Notef("ten times the horde and area: %.2f ms a tick, %.1f times as much",
		best[1].Seconds()*1e3/ticksPerRound, float64(best[1])/float64(best[0]))
	return nil
}
