// Package bot plays the demo game, for tests that need a whole real run:
//
//	for game.Scenes.Scene() != "ending" {
//		input.Of(game.World).Set(bot.Next(game.World))
//		game.Step(ctx, 1)
//	}
//
// The bot holds only the actions that a keyboard has. It changes nothing in the world and remembers nothing, so it can
// take over at any tick, also after a restore, and its samples alone reproduce the run.
package bot
