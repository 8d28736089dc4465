// Command draw measures the main thread's time for a frame of 50,000 moving
// sprites in Chromium: Flint, one Ebitengine DrawImage a sprite, Phaser's images and PixiJS's Sprites.
package main

import "github.com/flintecs/flint/bench/harness"

func main() {
	harness.Main(harness.Suite{
		Name: "draw", Run: run, Browser: true, Rounds: 10,
		Scripts: []string{"node_modules/phaser/dist/phaser.min.js", "node_modules/pixi.js/dist/pixi.min.js", "draw/page.js"},
	})
}
