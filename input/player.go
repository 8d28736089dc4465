package input

import (
	"fmt"

	"github.com/flintecs/flint/ecs"
)

// Player says whose input an entity and its descendants read. An entity with none hears every player.
type Player struct {
	Number int `json:"number" validate:"gte=1,lte=4" doc:"The player, counted from 1."`
}

// Player returns the input of one player. It panics unless the number is from 1 to [MaxPlayers].
func (in *Input) Player(number int) *Input {
	if number < 1 || number > MaxPlayers {
		panic(fmt.Sprintf("input.Input.Player: there is no player %d; count them from 1 to %d", number, MaxPlayers))
	}
	for asked := in.asked.Load(); int(asked) < number && !in.asked.CompareAndSwap(asked, int32(number)); {
		asked = in.asked.Load()
	}
	return &in.views[number]
}

// For returns the input that an entity reads: that of its own [Player], or else of its nearest ancestor's, or else
// of every player.
func (in *Input) For(e ecs.Entity) *Input {
	for {
		if player := in.players.Read(e); player != nil {
			if player.Number >= 1 && player.Number <= MaxPlayers {
				return in.Player(player.Number)
			}
			in.unknown.badPlayer(in.w, e, player.Number)
		}
		parent := in.parents.Read(e)
		if parent == nil {
			return &in.views[everyone]
		}
		e = parent.Entity
	}
}

// Number returns the player's number, or 0 for the Input that hears every player.
func (in *Input) Number() int { return in.number }

// Joined reports whether the player has a gamepad, or has pressed a key or touch control of their own. While the
// config names no players, player 1 always has. For every player, it reports whether any has.
func (in *Input) Joined() bool {
	if in.number == everyone {
		return in.alwaysJoined(1) || in.state.now.Joined != 0
	}
	return in.alwaysJoined(in.number) || in.state.now.Joined>>(in.number-1)&1 != 0
}

// alwaysJoined keeps joining out of the samples of a game for one.
func (s *service) alwaysJoined(number int) bool {
	return number == 1 && len(s.current().config.Players) == 0
}

// HasPointer reports whether the mouse and the touch controls are this player's.
func (in *Input) HasPointer() bool {
	return in.number == everyone || in.number == in.current().config.pointerPlayer()
}
