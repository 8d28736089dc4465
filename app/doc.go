// Package app is the entry point of a game that has Go code of its own. Put one
// main package beside game.json:
//
//	func main() { app.Main(setup) }
//
//	func setup(w *ecs.World) {
//		// Register components and add systems.
//	}
//
// Built for the browser, it is the game's player. Built for this machine, it is
// the flint command with the game's components, so "go run . serve ." works, and
// the installed flint command hands such a game over to it.
package app

import "github.com/flintecs/flint/ecs"

// Main runs the program, and does not return. setup is called for each new
// world, after the stock components and systems have been added.
func Main(setup func(*ecs.World)) { run(setup) }
