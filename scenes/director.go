package scenes

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
)

// Director loads a game's scenes into a world. Files are fetched and read on other goroutines, but its methods
// belong to the one that ticks the world, between ticks.
//
// A host's frame calls Poll, and then ticks only while Loading is false.
type Director struct {
	world    *ecs.World
	types    *registry
	source   Source
	digests  digests
	manifest string
	game     *game
	builder  builder

	ctx    context.Context
	cancel context.CancelFunc

	load         *Loading
	onLoad       []func(Outcome)
	assets       map[string]*asset // replaced, never changed, so that loads may read it
	assetChanges int
	given        Request // the current scene, if the host gave its bytes
	prefetch     *prefetch
	fade         fade

	// counters are those that the level declares.
	counters nameSet
	origins  map[ecs.Entity]*origin
	// written is nil unless an editor has asked.
	written []entry
	made    made

	all, persistent, named *ecs.Query
}

// Open reads a game's manifest, its prefabs and their art. It loads no scene; see [Director.Start]. The folder
// that holds the manifest is the game's, and "" means game.json. Every type must be registered by now.
func Open(ctx context.Context, w *ecs.World, source Source, manifest string) (*Director, error) {
	d := &Director{world: w, types: sealedRegistry(w), origins: map[ecs.Entity]*origin{}}
	d.made = made{persistent: map[string]declaration{}, remembered: map[string]uint32{}, overlays: map[string]uint32{}}
	d.builder = builder{world: w, types: d.types, instances: ecs.Shared[instances](w)}
	d.digests.source, d.manifest = within(source, manifest)
	d.source, d.digests.files = &d.digests, map[string]uint32{}
	r := readGame(ctx, d.source, d.types, d.manifest)
	if err := r.err(); err != nil {
		return nil, err
	}
	if !isLocal(source) {
		d.prefetch = &prefetch{cancel: func() {}}
	}
	d.ctx, d.cancel = context.WithCancel(context.WithoutCancel(ctx))
	d.all = ecs.NewQuery(w, ecs.IncludeFrozen(), ecs.IncludeDisabled())
	d.persistent = ecs.NewQuery(w, ecs.All[Persistent](), ecs.IncludeFrozen(), ecs.IncludeDisabled())
	d.named = ecs.NewQuery(w, ecs.All[ecs.Name](), ecs.IncludeFrozen(), ecs.IncludeDisabled())
	d.types.director.close()
	d.types.director = d
	d.adopt(r)
	return d, nil
}

// DirectorOf returns the director that Open made for a world, or nil.
func DirectorOf(w *ecs.World) *Director { return registryOf(w).director }

// adopt puts a newly read game in place of the old one.
func (d *Director) adopt(r *reader) {
	if d.game != nil {
		for _, name := range d.game.prefabNames {
			d.world.DefinePrefab(name, nil)
		}
	}
	d.game, d.types.runtime.Data = r.game, r.game.data
	d.builder.definePrefabs(r)
	d.addAssets(r.game.assets)
}

func (d *Director) close() {
	if d != nil {
		d.abandon()
		d.cancel()
	}
}

// Start loads the first scene and waits for it. An empty id means the manifest's "start".
func (d *Director) Start(ctx context.Context, id string) error {
	load := d.Load(Request{Scene: cmp.Or(id, d.game.start)})
	if err := d.Wait(ctx); err != nil {
		d.abandon()
		return err
	}
	return load.Err()
}

// Title returns the manifest's title.
func (d *Director) Title() string { return d.game.title }

// ID returns the manifest's id, which names the game's storage, or "".
func (d *Director) ID() string { return d.game.id }

// Poster returns the path of the picture that the manifest gives the page to show while the game loads, or "".
func (d internals) Poster() string { return d.game.poster.name }

// Scene returns the id of the current scene, which lies beneath any overlays.
func (d *Director) Scene() string { return d.world.Status().Scene }

// Scenes returns the ids of the game's scenes, in the manifest's order.
func (d *Director) Scenes() []string { return slices.Clone(d.game.sceneIDs) }

// SceneFile returns the path of a scene's file in the game's folder, or "" for an unknown id.
func (d *Director) SceneFile(id string) string {
	if listed := d.game.scenes[id]; listed != nil {
		return listed.path
	}
	return ""
}

// Overlays returns the ids of the open overlays, the top one last.
func (d *Director) Overlays() []string { return slices.Clone(d.types.stage.Overlays) }

// internals is what saves, replays and the inspector need of a Director, and games do not.
type internals struct{ *Director }

// Internals is for Flint's own packages.
func (d *Director) Internals(internal.Token) internals { return internals{d} }

func (d *Director) addAssets(more map[string]*asset) {
	assets := map[string]*asset{}
	maps.Copy(assets, d.assets)
	maps.Copy(assets, more)
	d.setAssets(assets)
}

func (d *Director) setAssets(assets map[string]*asset) {
	old := d.assets
	d.assets = assets
	d.assetChanges++
	for _, path := range slices.Sorted(maps.Keys(old)) {
		if assets[path] != old[path] {
			for _, release := range d.types.onRelease {
				release(path)
			}
		}
	}
}
