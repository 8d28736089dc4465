package session

import (
	"math"
	"slices"

	"github.com/flintecs/flint/internal"
)

// boardState is the board as the page last heard of it.
type boardState struct {
	version uint64
	values  map[string]any
}

func (s *Session) readBoard() map[string]any {
	values := s.game.World.Board().Read()
	for name, value := range values {
		// JSON has no such numbers.
		if number, ok := value.(float64); ok && (math.IsNaN(number) || math.IsInf(number, 0)) {
			values[name] = nil
		}
	}
	return values
}

func (s *Session) board(Call) (any, error) { return s.readBoard(), nil }

// announceBoard tells the page what has changed since it last heard.
func (s *Session) announceBoard() {
	version := s.game.World.Board().Version(internal.Private)
	if version == s.announced.version {
		return
	}
	values, changed := s.readBoard(), []string{}
	for name, value := range values {
		if old, known := s.announced.values[name]; !known || old != value {
			changed = append(changed, name)
		}
	}
	for name := range s.announced.values {
		if _, stays := values[name]; !stays {
			changed = append(changed, name)
		}
	}
	if s.announced = (boardState{version, values}); len(changed) > 0 {
		slices.Sort(changed)
		s.platform.Emit("board", Detail{"values": values, "changed": changed})
	}
}
