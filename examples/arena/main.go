// Arena is a shooter that lasts a minute. Moving, shooting, health, particles and menus are stock components in its
// JSON files. Go adds three: Waves, Hunter and Score.
package main

import (
	"github.com/flintecs/flint/app"
	"github.com/flintecs/flint/ecs"
)

func main() { app.Main(setup) }

func setup(w *ecs.World) {
	addWaves(w)
	addHunters(w)
	addScore(w)
}
