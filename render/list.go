package render

import (
	"math"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
	"github.com/flintecs/flint/view/layout"
)

// kind is in the order in which the parts of one entity are drawn, if they share a layer.
type kind uint8

const (
	backdropKind kind = iota
	tilemapKind
	panelKind
	scrollbarKind
	shapeKind
	spriteKind
	barKind
	controlKind
	textKind
	lightKind
	ambientKind
	shaderKind
	colliderKind
	particleKind
	hookKind

	kindBits = 4
)

// item is one thing to draw. Its pointers hold for as long as the queries' versions do.
type item struct {
	entity    ecs.Entity
	transform *spatial.Transform
	sprite    *view.Sprite
	// key sorts by overlay, then world before screen, then layer, then y.
	key uint64
	// index is that of a particle layer, a hook or a line of tiles.
	index    int32
	kind     kind
	onScreen bool
}

const (
	// Within a layer, each of these lies over those before it.
	ySortedBit   = 1 << 32
	particleRank = 1 << 33
	hookRank     = particleRank + 8
	ambientRank  = 1 << 34
	shaderRank   = 1 << 35

	layerShift  = 40
	screenShift = 56
	depthShift  = 57
	stageMask   = 0xff << screenShift
)

func stageKey(depth int, onScreen bool) uint64 {
	key := uint64(min(depth, 127)) << depthShift
	if onScreen {
		key |= 1 << screenShift
	}
	return key
}

func layerKey(layer int) uint64 {
	return uint64(max(math.MinInt16, min(math.MaxInt16, layer))-math.MinInt16) << layerShift
}

// yKey turns a float into bits that sort as it does.
func yKey(y float64) uint64 {
	bits := math.Float32bits(float32(y) + 0)
	return ySortedBit | uint64(bits^(uint32(int32(bits)>>31)|1<<31))
}

// drawList keeps everything in drawing order, and sorts only when that has changed.
type drawList struct {
	items []item
	// sprites is how many of the items, from the first on, are sprites.
	sprites int
	// byAge lists the items as they were made, and order as they are drawn.
	byAge, order, spare []ranked
	unsorted            bool
	stamp               listStamp
	lines               tileLines

	// queries has one for each kind up to colliders.
	queries [colliderKind + 1]*ecs.Query
	world   *ecs.World
	found   []ecs.Entity
	origin  spatial.Transform
	menus   menus

	spriteRuns *ecs.Query2[view.Sprite, spatial.Transform]
	transforms *ecs.Component[spatial.Transform]
	backdrops  *ecs.Component[view.Backdrop]
	tilemaps   *ecs.Component[view.Tilemap]
	shapes     *ecs.Component[view.Shape]
	bars       *ecs.Component[view.Bar]
	panels     *ecs.Component[view.Panel]
	sliders    *ecs.Component[view.Slider]
	toggles    *ecs.Component[view.Toggle]
	fields     *ecs.Component[view.TextField]
	texts      *ecs.Component[view.Text]
	ambients   *ecs.Component[view.Ambient]
	shaders    *ecs.Component[view.Shader]
	colliders  *ecs.Component[collision.Collider]
	triggers   *ecs.Component[collision.Trigger]
	parents    *ecs.Component[ecs.Parent]
}

// listStamp changes whenever the items must be gathered anew.
type listStamp struct {
	versions      [colliderKind + 1]uint64
	layers, hooks int
	config        *view.Config
}

func (l *drawList) init(w *ecs.World) {
	l.spriteRuns = ecs.NewQuery2[view.Sprite, spatial.Transform](w, ecs.Optional[spatial.Transform](), ecs.IncludeFrozen(), ecs.ReadOnly())
	for k, term := range [...]ecs.Term{
		backdropKind: ecs.All[view.Backdrop](), tilemapKind: ecs.All[view.Tilemap](), shapeKind: ecs.All[view.Shape](),
		spriteKind: ecs.All[view.Sprite](), barKind: ecs.All[view.Bar](), panelKind: ecs.All[view.Panel](),
		scrollbarKind: ecs.All[layout.Layout](), lightKind: ecs.All[view.Light](), ambientKind: ecs.All[view.Ambient](), shaderKind: ecs.All[view.Shader](),
		textKind: ecs.All[view.Text](), colliderKind: ecs.All[collision.Collider](),
	} {
		if kind(k) != controlKind {
			l.queries[k] = ecs.NewQuery(w, term, ecs.IncludeFrozen())
		}
	}
	l.queries[controlKind] = ecs.NewQuery(w, ecs.One[view.Button](), ecs.One[view.Slider](), ecs.One[view.Toggle](), ecs.One[view.TextField](), ecs.IncludeFrozen())
	l.sliders, l.toggles, l.fields = ecs.Of[view.Slider](w), ecs.Of[view.Toggle](w), ecs.Of[view.TextField](w)
	l.world, l.menus = w, view.Of(w).Menus(internal.Token{})
	l.transforms, l.parents = ecs.Of[spatial.Transform](w), ecs.Of[ecs.Parent](w)
	l.backdrops, l.tilemaps, l.shapes = ecs.Of[view.Backdrop](w), ecs.Of[view.Tilemap](w), ecs.Of[view.Shape](w)
	l.bars, l.panels, l.texts = ecs.Of[view.Bar](w), ecs.Of[view.Panel](w), ecs.Of[view.Text](w)
	l.ambients, l.shaders = ecs.Of[view.Ambient](w), ecs.Of[view.Shader](w)
	l.colliders, l.triggers = ecs.Of[collision.Collider](w), ecs.Of[collision.Trigger](w)
}

func (r *Renderer) refreshList() {
	l := &r.list
	stamp := listStamp{layers: len(r.particles.layers), hooks: len(r.hooks.list), config: r.config}
	queries := l.queries[:]
	if r.config.Colliders == "never" || r.config.Colliders != "always" && r.view.HasArt() {
		queries = queries[:colliderKind]
	}
	for k, q := range queries {
		stamp.versions[k] = q.Version()
	}
	if stamp == l.stamp {
		return
	}
	l.stamp, l.unsorted, l.items, l.byAge = stamp, true, l.items[:0], l.byAge[:0]
	l.lines.maps = l.lines.maps[:0]
	r.gatherSprites()
	l.sprites = len(l.items)
	for k, q := range queries {
		if kind(k) == spriteKind {
			continue
		}
		l.found = q.AppendEntities(l.found[:0])
		for _, e := range l.found {
			it := item{entity: e, transform: l.transforms.Read(e), kind: kind(k), onScreen: r.view.Layout(e).OnScreen}
			if it.transform == nil {
				it.transform = &l.origin
			}
			it.key = stageKey(r.w.OverlayOf(e), it.onScreen)
			if it.kind == tilemapKind {
				r.addTilemap(it, r.w.Order(e))
			} else {
				l.add(it, r.w.Order(e))
			}
		}
	}
	// Particles and hooks are drawn as if created after every entity.
	youngest := 0
	for _, entry := range l.byAge {
		youngest = max(youngest, int(entry.key>>kindBits))
	}
	for i, c := range r.particles.layers {
		l.add(item{transform: &l.origin, kind: particleKind, index: int32(i), key: c.key}, youngest+1)
	}
	for i, h := range r.hooks.list {
		l.add(item{transform: &l.origin, kind: hookKind, index: int32(i), key: stageKey(0, h.OnScreen) | layerKey(h.Layer) | hookRank}, youngest+1)
	}
	l.byAge, l.spare = radixSort(l.byAge, l.spare)
	r.trimCaches()
}

func (r *Renderer) gatherSprites() {
	l := &r.list
	for c := range l.spriteRuns.Chunks() {
		// The entities of a run have the same components and overlay, but each has its own parent.
		first := c.Entities[0]
		depth, children, onScreen := r.w.OverlayOf(first), l.parents.Get(first) != nil, r.view.Layout(first).OnScreen
		for i, e := range c.Entities {
			if children {
				onScreen = r.view.Layout(e).OnScreen
			}
			it := item{entity: e, transform: &l.origin, sprite: &c.A[i], key: stageKey(depth, onScreen), kind: spriteKind, onScreen: onScreen}
			if c.B != nil {
				it.transform = &c.B[i]
			}
			l.add(it, r.w.Order(e))
		}
	}
}

func (l *drawList) add(it item, age int) {
	l.byAge = append(l.byAge, ranked{uint64(age)<<kindBits | uint64(it.kind), uint32(len(l.items))})
	l.items = append(l.items, it)
}

// trimCaches trims the caches that go by entity, and makes room in those that go by its index.
func (r *Renderer) trimCaches() {
	for e := range r.polygons {
		if !r.w.Alive(e) {
			delete(r.polygons, e)
		}
	}
	for e := range r.tilemaps {
		if !r.w.Alive(e) {
			delete(r.tilemaps, e)
		}
	}
	slots := 1
	for i := range r.list.items {
		slots = max(slots, r.list.items[i].entity.Index()+1)
	}
	if more := slots - len(r.stills.all); more > 0 {
		r.stills.all = append(r.stills.all, make([]still, more)...)
	}
	if more := slots - len(r.looks); more > 0 {
		r.looks = append(r.looks, make([]look, more)...)
		r.motion.tracks = append(r.motion.tracks, make([]track, more)...)
		r.motion.last = append(r.motion.last, make([]spatial.Transform, more)...)
	}
}

func (r *Renderer) sortList() {
	l := &r.list
	unsorted := false
	if l.unsorted || !r.stills.keyed {
		unsorted, r.stills.keyed = keySprites(l.items[:l.sprites], &r.stills, l.unsorted)
	}
	for i := l.sprites; i < len(l.items); i++ {
		if it := &l.items[i]; l.keyOf(it) != it.key {
			it.key, unsorted = l.keyOf(it), true
		}
	}
	if !unsorted && !l.unsorted {
		return
	}
	l.unsorted, l.order = false, l.order[:0]
	for _, entry := range l.byAge {
		l.order = append(l.order, ranked{l.items[entry.item].key, entry.item})
	}
	l.order, l.spare = radixSort(l.order, l.spare)
}

// keySprites renews the keys of sprites. fixed says that none can change until a Sprite is written.
func keySprites(items []item, s *stills, fresh bool) (changed, fixed bool) {
	fixed = true
	for i := range items {
		it := &items[i]
		kept := &s.all[it.entity.Index()]
		// One that was kept in the last frame was given its key before that.
		if kept.era == s.era && kept.entity == it.entity && !s.triangles[kept.triangle].ySort && !fresh {
			continue
		}
		fixed = fixed && !it.sprite.YSort && (kept.era != lentOut || kept.entity != it.entity)
		key := it.key&stageMask | layerKey(it.sprite.Layer)
		if it.sprite.YSort {
			key |= yKey(it.transform.Y + it.sprite.SortOffset)
		}
		if key != it.key {
			it.key, changed = key, true
		}
	}
	return changed, fixed
}

func (l *drawList) keyOf(it *item) uint64 {
	stage := it.key & stageMask
	switch it.kind {
	case backdropKind:
		return stage | layerKey(l.backdrops.Get(it.entity).Layer)
	case tilemapKind:
		return stage | l.tilemapKey(it)
	case shapeKind:
		s := l.shapes.Get(it.entity)
		if s.YSort {
			stage |= yKey(it.transform.Y + s.SortOffset)
		}
		return stage | layerKey(s.Layer)
	case barKind:
		return stage | layerKey(l.bars.Get(it.entity).Layer)
	case panelKind, scrollbarKind:
		return stage | layerKey(l.menus.LayerOf(it.entity))
	case controlKind:
		c, _ := l.menus.Control(it.entity)
		return stage | layerKey(c.Layer)
	case textKind:
		return stage | layerKey(l.texts.Get(it.entity).Layer)
	case ambientKind:
		return stage&^(1<<screenShift) | layerKey(l.ambients.Get(it.entity).Layer) | ambientRank
	case shaderKind:
		return shaderKey(stageKey(l.world.OverlayOf(it.entity), false), l.shaders.Get(it.entity))
	case colliderKind:
		return stage | layerKey(math.MaxInt16)
	default:
		return it.key
	}
}
