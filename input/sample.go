package input

import "math"

const (
	// MaxActions is the most actions that a game may name, over all its scenes.
	MaxActions = 64
	// MaxAxes is the most axes that a game may name, over all its scenes.
	MaxAxes = 8
	// MaxPlayers is the most players that a game may have.
	MaxPlayers = 4
	// Nowhere is the pointer's x and y before it first moves, and after a touch is cancelled.
	Nowhere = -math.MaxInt16

	axisSteps = 127
)

// Sample is all that the simulation learns of the devices in one tick. It is
// comparable plain data, so a run can be recorded as a list of samples.
// Down, Again and Axes are those of player 1.
type Sample struct {
	// Down has a bit for each held action, numbered as in [Input.Actions].
	Down uint64
	// Again marks the held actions that were let go and pressed anew since the tick before.
	Again uint64
	// Axes holds the analogue part of each axis, from -127 to 127, numbered as in [Input.Axes].
	Axes [MaxAxes]int8
	// PointerX and PointerY place the mouse or finger on the logical screen.
	PointerX, PointerY int16
	// PointerDown says that the main mouse button or the finger is down.
	PointerDown bool
	// PointerAgain is to PointerDown what Again is to Down. Alone, it says that the press ended with no release.
	PointerAgain bool

	// Others are the players from 2 on.
	Others [MaxPlayers - 1]PlayerSample `since:"1"`
	// Joined has a bit for each player who has joined, the lowest for player 1.
	Joined uint8 `since:"1"`
	// Rebound is 0, but in the tick in which a press ends the wait of a [Rebind]. See [Input.AnswerRebind].
	Rebound uint8 `since:"1"`
}

// PlayerSample is one player's part of a [Sample], whose fields of the same names it has.
type PlayerSample struct {
	Down, Again uint64
	Axes        [MaxAxes]int8
}

// Player returns the part of a player, counted from 1.
func (s *Sample) Player(number int) PlayerSample {
	if number == 1 {
		return PlayerSample{s.Down, s.Again, s.Axes}
	}
	return s.Others[number-2]
}

// SetPlayer replaces the part of a player, counted from 1.
func (s *Sample) SetPlayer(number int, part PlayerSample) {
	if number == 1 {
		s.Down, s.Again, s.Axes = part.Down, part.Again, part.Axes
	} else {
		s.Others[number-2] = part
	}
}

// SetAxis stores a value from -1 to 1 for the axis of that number.
func (p *PlayerSample) SetAxis(index int, value float64) { p.Axes[index] = tiltOf(value) }

// SetAxis stores a value from -1 to 1 for the axis of that number.
func (s *Sample) SetAxis(index int, value float64) { s.Axes[index] = tiltOf(value) }

func tiltOf(value float64) int8 { return int8(quantise(value*axisSteps, axisSteps)) }

// SetPointer stores a position on the logical screen, as the pixel that holds it.
func (s *Sample) SetPointer(x, y float64) {
	s.PointerX = int16(quantise(math.Floor(x), math.MaxInt16))
	s.PointerY = int16(quantise(math.Floor(y), math.MaxInt16))
}

// quantise keeps the conversion to an integer in range, where all machines agree on it.
func quantise(value, limit float64) float64 {
	if math.IsNaN(value) {
		return 0
	}
	return max(-limit, min(limit, math.Round(value)))
}
