// Package flinttest plays a game's folder in a Go test, with no display and the same result as in a browser:
//
//	func TestTheDoorLeadsToTheHall(t *testing.T) {
//		game := flinttest.Load(t, ".", flinttest.Options{})
//		game.Press("right")
//		game.StepUntil(600, "the hall is in", func() bool { return game.Scenes.Scene() == "hall" })
//		game.Expect(flint.Event{Type: ecs.NoteEnter, Trigger: "door", Entity: "hero"})
//		game.ExpectAt("hero", 35, 0, 0.01)
//	}
//
// [Replay] turns a recording into a test. Any error that the world reports fails the test, unless
// [Game.ExpectError] claims it. Each failure tells the tick, the scene and the latest events.
package flinttest
