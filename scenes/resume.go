package scenes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
)

// savedState is a saved state on its way in.
type savedState struct {
	snapshot *ecs.Snapshot
	restore  func(*ecs.Snapshot) error
	overlays []string
	// named is the art that the state names. Persistent entities may have brought it from any scene.
	named map[string]*asset
	// scenes are the level, the overlays and, if art is missing, the other scenes.
	scenes []*scene
}

// Given returns the request of the current scene if the host gave its bytes, and otherwise the zero Request.
func (d internals) Given() Request { return d.given }

// Resume begins to put the world in a state that [ecs.World.EncodeSnapshot] wrote, perhaps in another run or an
// earlier version of the game; given is what Given returned then. Like Load, it first fetches the
// scenes and art that are needed, and if anything fails the game is untouched. The config is that of the files as
// they are now. restore stands for [ecs.World.Restore]. Package saves is the usual way to call it.
//
// Should a system later panic on the state, the world reports that and returns to where it was before.
func (d internals) Resume(state []byte, given Request, restore func(*ecs.Snapshot) error) (*Loading, error) {
	r, err := d.decode(state)
	if err != nil {
		return nil, err
	}
	r.restore = restore
	next := d.types.stage.Next
	d.abandon()
	d.types.stage.Next = next

	request := Request{Scene: r.snapshot.Shared(ecs.Status{}).(*ecs.Status).Scene}
	if given.Data != nil {
		request = d.complete(Request{Scene: request.Scene, Data: given.Data, Path: given.Path})
	}
	ctx, cancel := context.WithCancel(d.ctx)
	l := &Loading{
		outcome: Outcome{Request: request, ByHost: true, Resumed: true}, resume: r,
		cancel: cancel, ready: make(chan struct{}), done: make(chan struct{}),
	}
	d.load, d.world.Status().InitCompleted = l, false
	d.fade.darken()
	source, work := l.counting(d.source), loader{request: request, types: d.types, game: d.game, assets: d.assets}
	go func() {
		defer close(l.ready)
		l.scene, l.fault = r.fetch(ctx, source, work)
	}()
	return l, nil
}

func (d *Director) decode(state []byte) (r *savedState, err error) {
	r = &savedState{named: map[string]*asset{}}
	note := func(s *codec.Shape, part reflect.Value, _ []codec.Step, _ *codec.Type) {
		if (link{kind: s.Ref}).isAsset() {
			if path, err := resolvePath("", part.String()); err == nil {
				r.named[path] = &asset{kind: s.Ref}
			}
		}
	}
	r.snapshot, err = d.world.DecodeSnapshot(state, ecs.Decoding{
		Default: func(t *ecs.Type) any {
			if known := d.types.Of(t.GoType()); known != nil {
				return known.Defaults.Addr().Interface()
			}
			return nil
		},
		Visit: func(value any) {
			v := reflect.ValueOf(value).Elem()
			if t := d.types.Of(v.Type()); t != nil && t.Role != codec.Config && t.Shape.Traits&codec.HasRef != 0 {
				d.types.Walk(t.Shape, v, codec.HasRef, note)
			}
		},
	})
	if err != nil {
		return nil, err
	}
	saved := r.snapshot.Shared(stage{}).(*stage)
	if r.overlays = saved.Overlays; len(r.overlays) > r.snapshot.Overlays() || saved.Closing && len(r.overlays) == 0 {
		return nil, errors.New("its overlays do not match its entities")
	}
	return r, nil
}

// fetch returns the state's scene, with all the art that the state needs.
func (r *savedState) fetch(ctx context.Context, source Source, work loader) (level *scene, err error) {
	requests := []Request{work.request}
	for _, id := range r.overlays {
		requests = append(requests, Request{Scene: id})
	}
	for _, request := range requests {
		reader := newReader(ctx, source, work.types, work.game)
		s := reader.layScene(request)
		if s != nil {
			s.assets = reader.assets(work.assets)
		}
		if err := reader.err(); err != nil {
			return nil, err
		}
		level, r.scenes = cmp.Or(level, s), append(r.scenes, s)
		for path, a := range s.assets {
			level.assets[path] = a
		}
	}
	var missing []string
	for path := range r.named {
		if level.assets[path] == nil && work.assets[path] == nil {
			missing = append(missing, path)
		}
	}
	inParallel(len(missing), func(i int) {
		a := r.named[missing[i]]
		a.value, a.err = level.reader.decodeAsset(a.kind, missing[i])
	})
	whole := true
	for _, path := range missing {
		// Art that the game no longer has is not worth a player's save.
		if a := r.named[path]; a.err == nil {
			level.assets[path] = a
		} else {
			whole = false
		}
	}
	if !whole {
		r.scenes = append(r.scenes, work.otherScenes(ctx, source, level)...)
	}
	return level, nil
}

func (d *Director) resume(l *Loading) error {
	w, restore := d.world, l.resume.restore
	before, assets, given := w.Snapshot(), d.assets, d.given
	goBack := func() {
		d.addAssets(assets)
		d.given = given
		_ = restore(before) // The world's own snapshot always fits.
	}
	d.load = nil // Restore would cancel it.
	d.addAssets(l.scene.assets)
	if d.given = (Request{}); l.outcome.Request.Data != nil {
		d.given = l.outcome.Request
	}
	var err error
	if panicked := guard(func() { err = restore(l.resume.snapshot.WithConfig(l.scene.configValues())) }); panicked != nil {
		goBack()
		return fmt.Errorf("the saved game cannot be loaded: %w", panicked)
	}
	if err == nil {
		d.counters = l.scene.counters
		clear(d.origins)
		d.made.noteSave(l.scene)
		d.repairArt(l.resume.scenes...)
	}
	w.Rescue(func(cause error) {
		goBack()
		w.Report(fmt.Errorf("the game is back where it was before a save was loaded, since %w", cause))
	})
	d.fade.seconds = l.scene.fade
	d.fade.skipWait()
	return err
}

// Refuse makes the load under way, if there is one, end with err and no effect. A replay uses it to repeat a failure.
func (d internals) Refuse(err error) {
	if l := d.current(); l != nil {
		l.refusal = err
	}
}
