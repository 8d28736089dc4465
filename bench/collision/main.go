// Command collision measures a tick of package collision beside resolv's Space and Phaser's Arcade physics.
package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flintecs/flint/bench/harness"
)

const workload = "triggers-10k"

// contender is a side that can say how many pairs it found in its last tick. A peer may enter by
// several routes, each named "peer: route".
type contender struct {
	harness.Side
	pairs func() int
}

func run(b *harness.Bench) error {
	for _, w := range []struct {
		name    string
		measure func(*harness.Bench) error
		// onRequest leaves it out unless --only names it.
		onRequest bool
	}{
		{workload, compare, false},
		{"scale", measureScale, false},
		{"horde-10k", compareHordes, false},
		{"tile-edit", compareTileEdits, false},
		{"overlap-10k", measureOverlaps, false},
		{"horde-scale", measureHordeScale, true},
		{"horde-flint", measureHordeAlone, true},
	} {
		if !b.Wants(w.name) || w.onRequest && b.Only == "" {
			continue
		}
		if err := w.measure(b); err != nil {
			return err
		}
	}
	return nil
}

func compare(b *harness.Bench) error {
	field := newField(1)
	game := newGame(field)
	phaser, err := phaserRoutes(field)
	if err != nil {
		return err
	}
	peers := append(resolvRoutes(field), phaser...)
	var sides []harness.Side
	for _, peer := range peers {
		sides = append(sides, peer.Side)
	}
	routes := harness.Bench{Rounds: b.Rounds}
	if err := routes.Compare(workload, ticksPerRound, game.side(), sides...); err != nil {
		return err
	}
	pairs, err := game.verify(field)
	if err != nil {
		return err
	}
	b.Notef("Flint found %d pairs in the last tick, the same as the exact test", pairs)
	for i, result := range routes.Results {
		if peers[i].pairs() == 0 {
			return fmt.Errorf("%s found no pair", result.Peer)
		}
		b.Notef("%s took %.2f ms and found %d pairs", result.Peer, result.PeerNs/1e6, peers[i].pairs())
		keepFastest(b, result)
	}
	allocations := game.allocations()
	if allocations > 0 {
		return fmt.Errorf("%d steady ticks allocated %d times", ticksPerRound, allocations)
	}
	b.Notef("a steady tick allocated nothing")
	return nil
}

// keepFastest lets each peer's fastest route stand for it.
func keepFastest(b *harness.Bench, route harness.Result) {
	route.Peer, _, _ = strings.Cut(route.Peer, ":")
	same := func(r harness.Result) bool { return r.Workload == route.Workload && r.Peer == route.Peer }
	if i := slices.IndexFunc(b.Results, same); i < 0 {
		b.Results = append(b.Results, route)
	} else if route.PeerNs < b.Results[i].PeerNs {
		b.Results[i] = route
	}
}

func measureScale(b *harness.Bench) error {
	sides := []harness.Side{newGame(newField(1)).side(), newGame(newField(10)).side()}
	sides[0].Check, sides[1].Check = nil, nil
	best, err := b.Best(sides...)
	if err != nil {
		return err
	}
	b.Notef("ten times the bodies, triggers and area: %.2f ms a tick, %.1f times as much",
		best[1].Seconds()*1e3/ticksPerRound, float64(best[1])/float64(best[0]))
	return nil
}

func main() {
	harness.Main(harness.Suite{
		Name: "collision", Run: run, Browser: true, Rounds: 10,
		Scripts: []string{"node_modules/phaser/dist/phaser.min.js", "collision/arcade.js", "collision/phaser.js", "collision/horde.js"},
	})
}
