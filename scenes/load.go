package scenes

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"strings"
	"sync/atomic"
)

// Request says which scene to load, and how.
type Request struct {
	// Scene is the id. With none, and no Data, the current scene starts again.
	Scene string `json:"scene,omitempty"`
	// Data, if not nil, is the scene's file, in place of the one that the manifest names.
	Data []byte `json:"data,omitempty"`
	// Path is where in the game's folder Data is taken to be, for its faults and its relative paths. It defaults
	// to the file of Scene.
	Path string `json:"path,omitempty"`
	// The entity named Traveller is placed at the entity named At.
	Traveller string `json:"traveller,omitempty"`
	At        string `json:"at,omitempty"`
	// Reset discards all that persists, for a new game.
	Reset bool `json:"reset,omitempty"`
}

// Outcome tells how a load ended.
type Outcome struct {
	// Tick is the tick that it took effect in or, if ByHost, after.
	Tick    uint64
	Request Request
	// ByHost is set for Load and Reload, and not for a LoadScene or an OpenOverlay.
	ByHost  bool
	Overlay bool
	// Reloaded is set for Reload, and Resumed for Resume.
	Reloaded, Resumed bool
	// Err is nil if the scene is in.
	Err error
}

// ErrSuperseded ends a load that a newer one, a restored snapshot or the closing of the world overtook.
var ErrSuperseded = errors.New("the load was cancelled by a newer request")

// Loading is one load of a scene.
type Loading struct {
	outcome Outcome
	reload  bool
	plan    *reloadPlan // of a Reload
	resume  *savedState
	refusal error
	cancel  context.CancelFunc
	done    chan struct{}

	// The loader's goroutine fills these in, and then closes ready.
	ready          chan struct{}
	game           *reader // after a reload
	scene          *scene
	fault          error
	begun, fetched atomic.Int32
}

// Done is closed when the load has ended. Any goroutine may wait for that, as long as the world's goes on calling
// [Director.Poll] or [Director.Wait].
func (l *Loading) Done() <-chan struct{} { return l.done }

// Err returns, once the load has ended, why it failed: [Faults], or [ErrSuperseded].
func (l *Loading) Err() error { return l.outcome.Err }

func (l *Loading) isReady() bool {
	select {
	case <-l.ready:
		return true
	default:
		return false
	}
}

// Load begins to fetch a scene, and cancels any older load. The swap happens in a later Poll or Wait, between ticks.
// If the load fails the old scene is untouched, and the world hears of it through Report.
func (d *Director) Load(request Request) *Loading {
	d.abandon()
	return d.begin(&Loading{outcome: Outcome{Request: request, ByHost: true}})
}

// OnLoad calls hear as each load ends, however it was asked for and however it ends.
func (d *Director) OnLoad(hear func(Outcome)) { d.onLoad = append(d.onLoad, hear) }

// Loading reports whether the next tick must wait: for a scene to be fetched, for a fade, or for Poll.
func (d *Director) Loading() bool {
	l := d.current()
	return l != nil && (l.outcome.ByHost || !l.isReady() || d.fade.darkening())
}

// Poll makes the swap of a host's load, if its scene has arrived.
func (d *Director) Poll() {
	if l := d.load; l != nil && l.outcome.ByHost && l.isReady() && !d.fade.darkening() {
		d.finish(l)
	}
}

// Wait blocks until the next tick can run without waiting. It does not wait for a fade, and its error is only
// ever that of ctx.
func (d *Director) Wait(ctx context.Context) error {
	for l := d.current(); l != nil; l = d.current() {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-l.done:
		case <-l.ready:
			if l == d.load && !l.outcome.ByHost {
				d.fade.skipWait()
				return nil
			}
			if l == d.load {
				d.finish(l)
			}
		}
	}
	return nil
}

// Progress counts the files of the load under way: those that have arrived, and those known of so far.
func (d *Director) Progress() (done, total int) {
	if d.load == nil {
		return 0, 0
	}
	return int(d.load.fetched.Load()), int(d.load.begun.Load())
}

// current returns the load under way, and begins the one that the simulation has asked for if need be.
func (d *Director) current() *Loading {
	if next := &d.types.stage.Next; d.load == nil && next.Wanted {
		request := Request{Scene: next.Scene, Traveller: next.Traveller, At: next.At, Reset: next.Reset}
		d.begin(&Loading{outcome: Outcome{Request: request, Overlay: next.Overlay}})
	}
	return d.load
}

// abandon ends the load under way, if there is one, with no effect.
func (d *Director) abandon() {
	for d.load != nil { // a hook may begin another
		d.end(d.load, ErrSuperseded)
	}
	d.types.stage.Next = pendingLoad{}
}

// restored forgets a load that belongs to the time before a snapshot was restored.
func (d *Director) restored() {
	if d == nil {
		return
	}
	next := d.types.stage.Next
	d.abandon()
	d.types.stage.Next = next
	d.world.Status().InitCompleted = !next.Wanted && d.Scene() != ""
}

func (d *Director) end(l *Loading, err error) {
	l.cancel()
	l.outcome.Tick, l.outcome.Err = d.world.Now(), err
	if d.load = nil; !l.outcome.Resumed {
		d.types.stage.Next = pendingLoad{}
	}
	d.world.Status().InitCompleted = d.Scene() != "" && !d.types.stage.Next.Wanted
	d.fade.lighten()
	close(l.done)
	for _, hear := range d.onLoad {
		hear(l.outcome)
	}
}

// complete fills in what a request leaves to its defaults.
func (d *Director) complete(request Request) Request {
	if request.Data == nil {
		if request.Scene == "" {
			request.Scene, request.Data, request.Path = cmp.Or(d.Scene(), d.game.start), d.given.Data, d.given.Path
		}
		return request
	}
	written := cmp.Or(request.Path, d.SceneFile(request.Scene), "scene.json")
	var err error
	if request.Path, err = resolvePath("", written); err != nil {
		request.Path = strings.TrimLeft(path.Base(written), "/")
	}
	request.Scene = cmp.Or(request.Scene, strings.TrimSuffix(path.Base(request.Path), path.Ext(request.Path)), "scene")
	return request
}

func (d *Director) begin(l *Loading) *Loading {
	request := d.complete(l.outcome.Request)
	work := loader{load: l, request: request, types: d.types, game: d.game, manifest: d.manifest, assets: d.assets, present: nameSet{}}
	for name := range d.byName(d.remaining(l.outcome.Overlay, request.Reset)) {
		work.present[name] = true
	}
	if l.outcome.Overlay {
		work.beneath = d.counters
	}
	var cache *prefetch
	if !l.outcome.ByHost { // a host that asks for a scene means the file as it is now
		cache = d.prefetch
	}
	ctx, cancel := context.WithCancel(d.ctx)
	l.outcome.Request, l.cancel, l.ready, l.done = request, cancel, make(chan struct{}), make(chan struct{})
	d.load, d.world.Status().InitCompleted = l, false
	if !l.outcome.Overlay && !l.reload {
		d.fade.darken()
	}
	source := l.counting(d.source)
	go func() {
		defer close(l.ready)
		cached := cache.before(source)
		if l.fault = work.run(ctx, cached); l.fault != nil && cached.used.Load() {
			l.fault = work.run(ctx, source) // what was prefetched must not decide the outcome
		}
	}()
	return l
}

func (l *Loading) counting(source Source) Source {
	return sourceFunc(func(ctx context.Context, path string) ([]byte, error) {
		l.begun.Add(1)
		defer l.fetched.Add(1)
		return source.Fetch(ctx, path)
	})
}

// loader is what the goroutine of a load may read.
type loader struct {
	load     *Loading
	request  Request
	types    *registry
	game     *game
	manifest string
	assets   map[string]*asset
	beneath  nameSet // for an overlay, the level's counters
	present  nameSet // the entities that will be there beside the new scene's
}

func (work loader) run(ctx context.Context, source Source) error {
	old := work.game
	if work.load.reload {
		work.load.game = readGame(ctx, source, work.types, work.manifest)
		if err := work.load.game.err(); err != nil {
			return err
		}
		if work.game = work.load.game.game; work.game.scenes[work.request.Scene] == nil && work.request.Data == nil {
			work.request.Scene = work.game.start
		}
	}
	r := newReader(ctx, source, work.types, work.game)
	s := r.layScene(work.request)
	if s == nil {
		return r.err()
	}
	work.load.scene = s
	err := work.check(s)
	if plan := work.load.plan; err == nil && plan != nil {
		work.request = Request{}
		plan.read(ctx, source, work, old, s)
	}
	return err
}

// check finishes the reading of a scene that is laid out, and fetches its art.
func (work loader) check(s *scene) error {
	r := s.reader
	others := &runtimeNames{nameSet: work.present, reader: r, anywhere: nameSet{}, counters: nameSet{}}
	maps.Copy(s.counters, work.beneath)
	s.resolve(others)
	s.checkSpawnable(others)
	if problem := s.arrivalProblem(work.request.At, others); problem != "" {
		r.Fault(s.root, "cannot arrive: "+problem)
	}
	if work.load.reload {
		s.assets = r.assets(nil)
		s.refresh(work.assets)
	} else {
		s.assets = r.assets(work.assets)
	}
	s.review()
	return r.err()
}

// refresh reads again the art that a reload has not met, which persistent entities may have brought along.
func (s *scene) refresh(old map[string]*asset) {
	s.refreshed = map[string]*asset{}
	for path, a := range old {
		if s.assets[path] == nil && s.reader.game.assets[path] == nil {
			if value, err := s.reader.decodeAsset(a.kind, path); err == nil {
				s.refreshed[path] = &asset{kind: a.kind, value: value, pixels: a.pixels}
			}
		}
	}
}

// arrivalProblem says why nobody can be placed at the entity of a name, or returns "".
func (s *scene) arrivalProblem(at string, others externalNames) string {
	i, declared := s.names[at]
	switch {
	case at == "" || !declared && (others.has(at) || s.reader.includeFailed):
		return ""
	case !declared:
		return "scene " + quote(s.id) + " has no entity " + quote(at) + s.reader.hint(at, s.knownNames)
	}
	if _, placed := s.reader.types.placeOf(&s.layout, i); !placed {
		return "the entity " + quote(at) + " in scene " + quote(s.id) + " has no Transform to arrive at"
	}
	return ""
}
