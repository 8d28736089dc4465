package lint

import (
	"fmt"

	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

// checkPlayers finds the players that no device can be.
func checkPlayers(r *scenes.Review) {
	players := scenes.ConfigOf[input.Config](r).Players
	if len(players) == 0 {
		return // Each player that the game uses then gets a gamepad.
	}
	check := func(at scenes.Site, field string, number int) {
		if number > len(players) {
			at.Warn(field, fmt.Sprintf("nobody can play as player %d, since config.input.players lists only %d", number, len(players)))
		}
	}
	for at, p := range scenes.Each[input.Player](r) {
		check(at, "number", p.Number)
	}
	for at, rebind := range scenes.Each[input.Rebind](r) {
		check(at, "player", rebind.Player)
	}
	for at, reset := range scenes.Each[input.ResetBindings](r) {
		check(at, "player", reset.Player)
	}
	for at, value := range scenes.Each[view.Value](r) {
		check(at, "player", value.Player)
	}
	for at := range scenes.Each[input.Config](r) {
		for i, p := range players[1:] {
			if p.NoGamepad && !p.Pointer && len(p.Keys) == 0 {
				at.Warn(fmt.Sprintf("players[%d]", i+1), "this player has no keys, pointer or gamepad")
			}
		}
	}
}
