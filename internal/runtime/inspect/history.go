package inspect

import (
	"slices"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/prefs"
)

const (
	// Window is how many ticks can be rewound.
	Window = 10 * ecs.TicksPerSecond
	// keyframeGap bounds the ticks that a rewind runs again.
	keyframeGap = ecs.TicksPerSecond
	// Past either of these the window gets shorter, and memory does not grow.
	mostKeyframes = 64
	mostEntities  = 1_000_000 // over all keyframes
)

type keyframe struct {
	*ecs.Snapshot
	scene    any
	entities int
}

// tickInput is all that reached one tick from outside.
type tickInput struct {
	sample   input.Sample
	requests []ecs.Message
	// slots are those that held a save.
	slots []string
	// preferences are those that came from another tab.
	preferences map[string]string
}

// history can put the game at any recent tick. Each load and each edit gets a
// keyframe, so that running on from one needs no file and no clock.
type history struct {
	game      *flint.Game
	keyframes []keyframe
	// inputs are those of the ticks after the first keyframe.
	inputs []tickInput
	// next is the input of the tick that is running.
	next tickInput
	// known counts the waiting requests that are in a keyframe or an input already.
	known int
}

func (h *history) newest() uint64 { return h.keyframes[0].Tick() + uint64(len(h.inputs)) }

func (h *history) oldest() uint64 { return h.newest() - uint64(min(len(h.inputs), Window)) }

// cut forgets the ticks after this one, which a rewind has left behind.
func (h *history) cut(tick uint64) {
	for h.keyframes[len(h.keyframes)-1].Tick() > tick {
		h.drop(len(h.keyframes) - 1)
	}
	h.inputs = h.inputs[:tick-h.keyframes[0].Tick()]
}

func (h *history) drop(i int) { h.keyframes = slices.Delete(h.keyframes, i, i+1) }

// keep takes a keyframe of the present, which must be the newest tick.
func (h *history) keep() {
	w := h.game.World
	if last := len(h.keyframes) - 1; last >= 0 && h.keyframes[last].Tick() == w.Now() {
		h.drop(last)
	}
	h.keyframes, h.known = append(h.keyframes, keyframe{w.Snapshot(), h.game.Scenes.Internals(internal.Token{}).Bookmark(), w.Len()}), len(w.Requests(0))
	entities := 0
	for _, k := range h.keyframes {
		entities += k.entities
	}
	for len(h.keyframes) > 1 && (h.keyframes[1].Tick()+Window <= w.Now() || len(h.keyframes) > mostKeyframes || entities > mostEntities) {
		entities -= h.keyframes[0].entities
		h.inputs = h.inputs[h.keyframes[1].Tick()-h.keyframes[0].Tick():]
		h.drop(0)
	}
}

func (h *history) beforeTick() {
	h.next = tickInput{requests: h.game.World.Requests(h.known), slots: h.game.Saves.Names()}
	h.next.preferences = prefs.Of(h.game.World).Arrived(internal.Token{})
}

func (h *history) afterTick() {
	w := h.game.World
	h.next.sample = input.Of(w).Last()
	h.inputs, h.known = append(h.inputs, h.next), len(w.Requests(0))
	if h.newest() >= h.keyframes[len(h.keyframes)-1].Tick()+keyframeGap {
		h.keep()
	}
}

// seek takes a tick from oldest to newest.
func (h *history) seek(tick uint64) error {
	w, from := h.game.World, h.keyframes[0]
	for _, k := range h.keyframes {
		if k.Tick() <= tick {
			from = k
		}
	}
	stored := prefs.Of(w)
	defer stored.Suspend(internal.Token{})()
	h.game.Scenes.Internals(internal.Token{}).Return(from.scene)
	if err := w.Restore(from.Snapshot); err != nil {
		return err
	}
	in, first := input.Of(w), h.keyframes[0].Tick()
	defer in.Set(in.Next())
	defer h.game.Saves.Mock(internal.Token{}, nil)()
	for _, given := range h.inputs[from.Tick()-first : tick-first] {
		for _, request := range given.requests {
			_ = w.Send(request.Name, request.Data) // It had room the first time.
		}
		in.Set(given.sample)
		h.game.Saves.Mock(internal.Token{}, given.slots)
		stored.Feed(internal.Token{}, given.preferences)
		w.Tick()
	}
	h.known = len(w.Requests(0))
	return nil
}
