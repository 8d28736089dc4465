//go:build js

package wasm

import (
	"context"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/runtime/session"
	"github.com/flintecs/flint/scenes"
)

// Run plays the game that the page names, and does not return. setup, which may
// be nil, adds the game's own components and systems to the stock ones.
func Run(setup func(*ecs.World)) {
	restoreGC()
	p, err := findPage()
	if err != nil {
		panic(err)
	}
	if err := play(p, setup); err != nil {
		p.Emit("error", session.Detail{"message": err.Error(), "fatal": true})
	}
	// Ebitengine's event handlers would call into a program that had ended.
	select {}
}

func play(p page, setup func(*ecs.World)) error {
	o, err := p.options()
	if err != nil {
		return err
	}
	seed, err := o.seed()
	if err != nil {
		return err
	}
	game, err := flint.New(context.Background(), flint.Options{
		Source: scenes.FromURL(o.Base), Manifest: o.Manifest, Scene: o.Scene, Seed: seed, Setup: setup,
		Preferences: p.preferences(),
	})
	if err != nil {
		return err
	}

	slots := p.storage()
	slots.Name(internal.Token{}, game.Scenes.ID(), game.Scenes.Title())
	game.Saves.SetStorage(slots)

	l := newLoop(p, game, o)
	if o.Record {
		l.session.RecordFromStart(seed, o.Exact)
	}
	p.Emit("ready", session.Detail{"title": game.Scenes.Title(), "scene": game.Scenes.Scene()})
	p.listen(l.receive)
	l.work() // Calls made before now come before the first tick.
	go l.serveCalls()

	// The session keeps time itself, so that it can skip, pause and interpolate.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetRunnableOnUnfocused(true)
	return ebiten.RunGame(l)
}
