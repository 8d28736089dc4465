// Package flint assembles a game: a world with the stock components and
// systems, and the scenes of a game's folder. It needs no display, so this runs
// under go test, with the same result as in a browser:
//
//	game, err := flint.New(ctx, flint.Options{Source: scenes.FromDir("web/demo")})
//	if err != nil {
//		return err
//	}
//	defer game.Close()
//	input.Of(game.World).Press("right")
//	err = game.Step(ctx, 60)
//	fmt.Printf("%s", game.State())
//
// Package app turns the same game into a browser player and a command.
package flint

import (
	"context"
	"errors"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/saves"
	"github.com/flintecs/flint/scenes"
)

// Options says which game to run, and how. Only Source is required.
type Options struct {
	// Source gives the game's files.
	Source scenes.Source
	// Manifest is the path of the game's file in Source. The default is game.json.
	Manifest string
	// Scene is the id of the first scene. The default is the manifest's "start".
	Scene string
	// Seed starts the random source. The command and the page default to 1.
	Seed uint64
	// Setup adds the game's own components and systems, after the stock ones.
	Setup func(*ecs.World)
	// Trace keeps the events of the run, for [Game.Events] and [Game.State].
	Trace bool
	// Storage keeps the slots of saves. By default they are in memory.
	Storage saves.Storage
	// Preferences keeps stored counters, settings and the values of [prefs.Value]. By default they are in memory.
	Preferences prefs.Storage
}

// Game is a world and the scenes that fill it.
type Game struct {
	World  *ecs.World
	Scenes *scenes.Director
	Saves  *saves.Slots
	trace  *trace
}

// NewWorld makes a world that has the stock components and systems, and then
// those of setup, which may be nil. It has no scene.
func NewWorld(seed uint64, setup func(*ecs.World)) *ecs.World {
	w := ecs.NewWorld(seed)
	registerComponents(w)
	addSystems(w)
	if setup != nil {
		setup(w)
	}
	return w
}

// New reads a game and waits for its first scene. Faults in its files come back as [scenes.Faults].
func New(ctx context.Context, options Options) (*Game, error) {
	if options.Source == nil {
		return nil, errors.New("flint: Options.Source is nil; give scenes.FromDir, FromFS or FromURL")
	}
	w := NewWorld(options.Seed, options.Setup)
	var events *trace
	if options.Trace {
		events = newTrace(w)
		// The first scene is no change, so the trace has only what its logic did, and what went wrong.
		w.SetTracer(func(note ecs.Note) {
			if note.Kind == ecs.NoteError || note.Kind == ecs.NoteState || note.Kind == ecs.NoteDrop {
				events.record(note)
			}
		})
	}
	director, err := scenes.Open(ctx, w, options.Source, options.Manifest)
	if err == nil {
		prefs.Of(w).Open(internal.Token{}, options.Preferences, director.ID(), director.Title())
		err = director.Start(ctx, options.Scene)
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	g := &Game{World: w, Scenes: director, Saves: saves.Of(w), trace: events}
	if options.Storage != nil {
		g.Saves.SetStorage(options.Storage)
	}
	if options.Trace {
		w.SetTracer(events.record)
	}
	return g, nil
}

// Tick runs one tick, unless a scene is loading, and reports whether it did. It suits a frame loop.
func (g *Game) Tick() bool {
	g.Scenes.Poll()
	if g.Scenes.Loading() {
		return false
	}
	g.World.Tick()
	g.Saves.Serve(internal.Token{})
	return true
}

// Step runs n ticks, and waits for any scene that they need. Its error is only
// ever that of ctx: a scene that fails to load goes to [ecs.World.OnError], and the old one runs on.
func (g *Game) Step(ctx context.Context, n int) error {
	for range n {
		if err := errors.Join(g.Scenes.Wait(ctx), ctx.Err()); err != nil {
			return err
		}
		g.World.Tick()
		g.Saves.Serve(internal.Token{})
	}
	return nil
}

// Close stores the preferences, stops any fetch, and runs each system's Destroy step.
func (g *Game) Close() {
	prefs.Of(g.World).Flush()
	g.World.Close()
}
