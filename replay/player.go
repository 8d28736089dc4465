package replay

import (
	"context"
	"errors"
	"fmt"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/scenes"
)

// Player feeds a recording to a game, in place of its devices, its host and its storage. A run that has diverged
// is still played to its end, so that a recording of a bug can show that the bug is mended.
type Player struct {
	// Game is the game being played. It is the caller's to close.
	Game *flint.Game

	recording *Recording
	input     *input.Input
	checksum  tickChecksum
	inputs    inputReader
	events    []event
	comparison
	// load is one of the player's own that has not been seen to end. expected says whether it should fail.
	load     *scenes.Loading
	expected bool

	stopped                bool
	unhook, unmock, resume func()
	verdict                Verdict
}

// Start makes a game to play the recording in. It sets the seed and the first scene of the options.
func (r *Recording) Start(ctx context.Context, options flint.Options) (*Player, error) {
	options.Seed, options.Scene = r.script.Seed, ""
	if r.script.FromStart {
		options.Scene = r.script.Scene
	}
	options.Preferences = prefs.Replaying(internal.Token{}, options.Preferences, r.script.Preferences)
	game, err := flint.New(ctx, options)
	if err != nil {
		return nil, err
	}
	if r.script.FromStart {
		p := r.attach(game)
		p.compare(&p.verdict, r.script.ExactAfter)
		return p, nil
	}
	p, err := r.Play(game)
	if err != nil {
		game.Close()
	}
	return p, err
}

// Play begins to play the recording in a running game, whose state it replaces with the recording's first.
// Call [Player.Ready] before each tick.
func (r *Recording) Play(game *flint.Game) (*Player, error) {
	load, err := game.Saves.OpenWhole(internal.Token{}, r.states[0])
	if err != nil {
		return nil, fmt.Errorf("the recording's first state: %w", err)
	}
	p := r.attach(game)
	if p.load = load; len(p.hashes) > 0 && p.hashes[0].Step == 0 {
		p.hashes = p.hashes[1:]
	}
	return p, nil
}

func (r *Recording) attach(game *flint.Game) *Player {
	w := game.World
	p := &Player{
		Game: game, recording: r, input: input.Of(w), checksum: newTickChecksum(w),
		inputs: inputReader{rest: r.inputs}, events: r.script.Events, comparison: newComparison(w, &r.script),
	}
	p.verdict.Code, p.verdict.Older = r.script.codeChanges(game, p.hasher), r.script.Revision < revision
	p.unmock, p.unhook = game.Saves.Mock(internal.Token{}, nil), w.AroundTicks(p.beforeTick, p.afterTick)
	p.resume = prefs.Of(w).Suspend(internal.Token{})
	w.OnRestore(func() {
		if p.load == nil {
			p.halt(errors.New("the game's state was replaced from outside"))
		}
	})
	return p
}

// Done reports whether the recording has ended, or the player has stopped.
func (p *Player) Done() bool {
	return p.stopped || p.load == nil && p.verdict.Ticks == p.recording.Ticks()
}

// Stop gives the game back to its devices and its storage. Call it also when the recording has ended.
func (p *Player) Stop() { p.halt(errors.New("it was stopped")) }

func (p *Player) halt(cause error) {
	if p.stopped {
		return
	}
	if !p.Done() {
		p.verdict.Halted = cause
	}
	p.stopped, p.events, p.hashes, p.exact, p.inputs = true, nil, nil, nil, inputReader{}
	p.recording = &Recording{script: script{fingerprint: p.recording.script.fingerprint}} // The world's hook keeps p alive.
	p.unhook()
	p.unmock()
	p.resume()
	p.input.Set(input.Sample{PointerX: p.input.Next().PointerX, PointerY: p.input.Next().PointerY})
}

// Ready does what happened before the next tick, and reports whether that is all done. It is not while a scene is
// being fetched; go on calling [scenes.Director.Poll] or Wait.
func (p *Player) Ready() bool {
	for !p.stopped {
		if p.load != nil {
			select {
			case <-p.load.Done():
			default:
				return false
			}
			if err := p.load.Err(); err != nil && !p.expected {
				p.halt(err)
			}
			p.load, p.agreed = nil, min(p.agreed, p.Game.World.Now())
			if p.verdict.Ticks == 0 {
				p.agreed = p.Game.World.Now()
			}
		}
		if p.Done() || len(p.events) == 0 || p.events[0].Step > p.verdict.Ticks {
			break
		}
		e := p.events[0]
		p.events = p.events[1:]
		if err := p.apply(e); err != nil {
			p.halt(err)
		}
	}
	return true
}

func (p *Player) apply(e event) (err error) {
	director := p.Game.Scenes
	switch p.expected = e.Error != ""; e.Kind {
	case sent:
		err = p.Game.World.Send(e.Name, e.Data)
	case listed:
		p.Game.Saves.Mock(internal.Token{}, e.Slots)
	case preferred:
		prefs.Of(p.Game.World).Feed(internal.Token{}, e.Preferences)
	case restored:
		p.load, err = p.Game.Saves.OpenWhole(internal.Token{}, p.recording.states[e.State])
	case resumed:
		p.load, err = p.Game.Saves.Open(p.recording.states[e.State])
	case loaded:
		p.load = director.Load(*e.Request)
	case reloaded:
		p.load = director.Internals(internal.Token{}).ReloadScene()
	}
	if p.expected {
		director.Internals(internal.Token{}).Refuse(Repeated(e.Error))
	}
	return err
}

// Repeated is a scene load's failure that is part of the recording, as the world reports it again.
type Repeated string

func (r Repeated) Error() string { return "as in the recording: " + printable(string(r)) }

func (p *Player) beforeTick() {
	if !p.Done() {
		p.input.Set(p.inputs.at(p.verdict.Ticks))
	}
}

func (p *Player) afterTick() {
	if p.verdict.Ticks == p.recording.Ticks() {
		return
	}
	now := p.Game.World.Now()
	if p.verdict.Ticks++; !p.verdict.Diverged && p.checksum.take() != p.recording.checksums[p.verdict.Ticks-1] {
		p.verdict.diverge(now, now)
	}
	p.compare(&p.verdict, p.recording.script.ExactAfter)
}

// Run plays up to so many ticks at full speed, and waits for the scenes that they need. Its error is only ever that of ctx.
func (p *Player) Run(ctx context.Context, ticks int) error {
	for ran := 0; ; {
		var err error
		switch {
		case p.load == nil && ran >= ticks:
			return nil
		case !p.Ready():
			err = p.Game.Scenes.Wait(ctx)
		case p.Done() || ran >= ticks:
			return nil
		default:
			err = p.Game.Step(ctx, 1)
			ran++
		}
		if err != nil {
			return err
		}
	}
}

// Verdict says how the ticks so far compare with the recording. It fetches the game's files, to see which have
// changed. Once the player has stopped, any goroutine may call it.
func (p *Player) Verdict(ctx context.Context) Verdict {
	v := p.verdict
	v.Files, v.Unread = p.Game.Scenes.Internals(internal.Token{}).Changed(ctx, p.recording.script.Files)
	return v
}
