// Hashes prints the hash after every tick of several runs, for a test to compare between platforms.
package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/demo/bot"
	"github.com/flintecs/flint/internal/testkit/randomlogic"
	"github.com/flintecs/flint/scenes"
)

func main() {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	run(out, "tangle", tangle(), func(g *flint.Game) bool { return g.World.Now() < 600 })
	for seed := range uint64(3) {
		run(out, "logic", scenes.FromFS(randomlogic.Game(seed)), func(g *flint.Game) bool { return g.World.Now() < 400 })
	}
	run(out, "demo", scenes.FromDir(os.Args[1]), func(g *flint.Game) bool {
		input.Of(g.World).Set(bot.Next(g.World))
		return g.Scenes.Scene() != "ending" && g.World.Now() < 60_000
	})
}

func run(out *bufio.Writer, name string, source scenes.Source, goOn func(*flint.Game) bool) {
	ctx := context.Background()
	game, err := flint.New(ctx, flint.Options{Source: source, Seed: 1, Trace: true})
	for err == nil && goOn(game) {
		err = game.Step(ctx, 1)
		fmt.Fprintf(out, "%s tick %d: %016x\n", name, game.World.Now(), game.World.Hash())
	}
	if err != nil {
		log.Fatal(err)
	}
	counts := map[string]int{}
	for _, event := range game.Events() {
		counts[string(event.Type)+event.Component]++
	}
	fmt.Fprintf(out, "%s ends in %s, with jumps %t, spawns %t, errors %t\n",
		name, game.Scenes.Scene(), counts["fireTransition"] > 0, counts["spawn"] > 0, counts["error"] > 0)
}

// tangle is a seeded scene of turned shapes, solids, portals and spawners.
func tangle() scenes.Source {
	random := ecs.NewRand(9)
	number := random.Float
	shape := func(i int) string {
		return [...]string{
			fmt.Sprintf(`"shape": "box", "width": %v, "height": %v`, number(4, 40), number(4, 40)),
			fmt.Sprintf(`"shape": "circle", "radius": %v`, number(2, 15)),
			fmt.Sprintf(`"shape": "polygon", "points": [[0, 0], [%v, 2], [7, 7], [-3, %v]]`, number(20, 40), number(20, 40)),
		}[i%3]
	}
	var entities []string
	add := func(name, components string, args ...any) {
		entities = append(entities, fmt.Sprintf(`{"name": %q, "components": {"Transform": {"x": %v, "y": %v, "rotation": %v}, %s}}`,
			fmt.Sprint(name, len(entities)), number(-200, 200), number(-200, 200), number(0, 360), fmt.Sprintf(components, args...)))
	}
	for i := range 24 {
		add("rock", `"Collider": {%s, "solid": true}`, shape(i))
		add("portal", `"Collider": {%s}, "Trigger": {"onEnter": {"Transition": {"x": %v, "y": %v}}}`, shape(i), number(-99, 99), number(-99, 99))
		add("top", `"Collider": {%s}, "MoveForward": {"speed": %v, "turn": %v}`, shape(i), number(30, 300), number(-200, 200))
		add("nest", `"Spawner": {"prefab": "dart", "minInterval": 0.1, "maxInterval": 1, "maxCount": 3, "scatter": %v}`, number(1, 30))
		add("hound", `"Collider": {%s}, "Chaser": {"target": "top2", "speed": %v}`, shape(1), number(20, 90))
	}
	return scenes.FromFS(fstest.MapFS{
		"game.json": {Data: []byte(`{"start": "main", "scenes": {"main": "main.json"}, "prefabs": {"dart": {"components": {
			"Collider": {` + shape(2) + `}, "MoveForward": {"speed": 170.3, "turn": 33.3}, "Lifetime": {"seconds": 2}}}}}`)},
		"main.json": {Data: []byte(`{"entities": [` + strings.Join(entities, ",") + `]}`)},
	})
}
