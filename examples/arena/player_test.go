package main

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/flinttest"
	"github.com/flintecs/flint/spatial"
)

// scriptedPlayer returns a function that sets the next tick's input: back away from the hunters, and shoot the nearest.
// It only reads the world, so a recording of its input is all that a replay needs.
func scriptedPlayer(game *flinttest.Game) func() {
	hunters := ecs.NewQuery2[Hunter, spatial.Transform](game.World)
	return func() {
		hero := ecs.Of[spatial.Transform](game.World).Get(game.World.Find("hero"))
		if hero == nil {
			return
		}
		way := spatial.Vec{X: 320, Y: 180}.Sub(hero.Position()).Scale(1e-4)
		nearest := 1000.0
		for _, row := range hunters.All() {
			away := hero.Position().Sub(row.B.Position())
			distance := max(away.Length(), 1)
			way = way.Add(away.Unit().Scale(60 / (distance * distance)))
			if distance < nearest {
				nearest = distance
				game.Input.Point(row.B.X, row.B.Y)
			}
		}
		game.Input.SetAxis("moveX", way.Unit().X)
		game.Input.SetAxis("moveY", way.Unit().Y)
		game.Press("fire")
	}
}
