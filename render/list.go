package render

import (
	"math"
	"slices"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/cheap"
	"github.com/flintecs/flint/scenes"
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
	maxDepth    = 127
	stageMask   = 0xff << screenShift
)

func stageKey(depth int, onScreen bool) uint64 {
	key := uint64(min(depth, maxDepth)) << depthShift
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

// firstOther is the number of the first item that is no sprite. A sprite's number is its entity's index.
const firstOther = 1 << 30

// drawList keeps everything in drawing order, and sorts only when that has changed.
type drawList struct {
	sprites        spriteList
	spritesVersion uint64
	// items has all but the sprites. byAge lists them as they were made, and others as they are drawn.
	items                []item
	byAge, others, spare []ranked
	// order has both lists.
	order    []ranked
	unsorted bool
	stamp    listStamp
	lines    tileLines

	// queries has one for each kind up to colliders, but for sprites.
	queries [colliderKind + 1]*ecs.Query
	// families are for what puts an entity's descendants on the screen.
	families [3]*ecs.Query
	world    *ecs.World
	found    []ecs.Entity
	origin   spatial.Transform
	menus    menus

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

// listStamp changes whenever the items other than sprites must be gathered anew.
type listStamp struct {
	versions      [colliderKind + 1]uint64
	families      [3]uint64
	layers, hooks int
}

func (l *drawList) init(w *ecs.World) {
	l.sprites.init(w)
	for i, term := range [...]ecs.Term{ecs.All[ecs.Parent](), ecs.All[view.Anchor](), ecs.All[scenes.UI]()} {
		l.families[i] = ecs.NewQuery(w, term, ecs.IncludeFrozen())
	}
	for k, term := range [...]ecs.Term{
		backdropKind: ecs.All[view.Backdrop](), tilemapKind: ecs.All[view.Tilemap](), shapeKind: ecs.All[view.Shape](),
		barKind: ecs.All[view.Bar](), panelKind: ecs.All[view.Panel](),
		scrollbarKind: ecs.All[layout.Layout](), lightKind: ecs.All[view.Light](), ambientKind: ecs.All[view.Ambient](), shaderKind: ecs.All[view.Shader](),
		textKind: ecs.All[view.Text](), colliderKind: ecs.All[collision.Collider](),
	} {
		if kind(k) != controlKind && kind(k) != spriteKind {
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

// clear has everything gathered anew.
func (l *drawList) clear() {
	l.stamp, l.spritesVersion = listStamp{}, 0
	l.sprites.clear()
}

func (l *drawList) itemOf(entry ranked) *item {
	if entry.item < firstOther {
		return &l.sprites.items[entry.item]
	}
	return &l.items[entry.item-firstOther]
}

func (r *Renderer) refreshList() {
	l := &r.list
	stamp := listStamp{layers: len(r.particles.layers), hooks: len(r.hooks.list)}
	queries := l.queries[:]
	if r.config.Colliders == "never" || r.config.Colliders != "always" && r.view.HasArt() {
		queries = queries[:colliderKind]
	}
	for k, q := range queries {
		if q != nil {
			stamp.versions[k] = q.Version()
		}
	}
	for i, q := range l.families {
		stamp.families[i] = q.Version()
	}
	if version, families := l.sprites.query.Version(), stamp.families != l.stamp.families; version != l.spritesVersion || families {
		l.spritesVersion = version
		r.gatherSprites(families)
	}
	if stamp != l.stamp {
		l.stamp = stamp
		r.gatherOthers(queries)
	}
}

func (r *Renderer) gatherOthers(queries []*ecs.Query) {
	l := &r.list
	l.unsorted, l.items, l.byAge, l.lines.maps = true, l.items[:0], l.byAge[:0], l.lines.maps[:0]
	for k, q := range queries {
		if q == nil {
			continue
		}
		l.found = q.AppendEntities(l.found[:0])
		for _, e := range l.found {
			it := item{entity: e, transform: l.transforms.Read(e), kind: kind(k), onScreen: r.view.Layout(e).OnScreen}
			if it.transform == nil {
				it.transform = &l.origin
			}
			it.key = stageKey(r.w.OverlayOf(e), it.onScreen)
			if r.admit(e); it.kind == tilemapKind {
				r.addTilemap(it, r.w.Order(e))
			} else {
				l.add(it, r.w.Order(e))
			}
		}
	}
	// Particles and hooks have keys that no entity has, so they need no age.
	for i, c := range r.particles.layers {
		l.add(item{transform: &l.origin, kind: particleKind, index: int32(i), key: c.key}, 0)
	}
	for i, h := range r.hooks.list {
		l.add(item{transform: &l.origin, kind: hookKind, index: int32(i), key: stageKey(0, h.OnScreen) | layerKey(h.Layer) | hookRank}, 0)
	}
	l.byAge, l.spare = radixSort(l.byAge, l.spare)
	r.trimCaches()
}

func (l *drawList) add(it item, age int) {
	// Among sprites, one that lies over its entity's own counts as the next entity.
	among := uint32(age) + uint32(cheap.Bit(it.kind > spriteKind))
	l.byAge = append(l.byAge, ranked{uint64(age)<<kindBits | uint64(it.kind), firstOther + uint32(len(l.items)), among})
	l.items = append(l.items, it)
}

// trimCaches trims the caches that go by entity.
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
}

// admit gives an entity its place in the caches that go by its index.
func (r *Renderer) admit(e ecs.Entity) {
	m, l := &r.motion, &r.list.sprites
	if e.Index() >= len(r.looks) {
		n := e.Index() + 1 + len(r.looks)/2
		r.looks, r.stills.all = extend(r.looks, n), extend(r.stills.all, n)
		m.owners, m.tracks, m.last = extend(m.owners, n), extend(m.tracks, n), extend(m.last, n)
		l.items, l.states, l.unsettled = extend(l.items, n), extend(l.states, n), slices.Grow(l.unsettled, n-len(l.unsettled))
	}
	if m.owners[e.Index()] != e {
		m.owners[e.Index()], m.tracks[e.Index()] = e, track{}
	}
}

// extend pads a list with zeros, if it is shorter than length.
func extend[T any](list []T, length int) []T {
	if more := length - len(list); more > 0 {
		return append(list, make([]T, more)...)
	}
	return list
}

func (r *Renderer) sortList() {
	l := &r.list
	for i := range l.items {
		if it := &l.items[i]; l.keyOf(it) != it.key {
			it.key, l.unsorted = l.keyOf(it), true
		}
	}
	if l.unsorted {
		l.others = append(l.others[:0], l.byAge...)
		for i, others := 0, l.others; i < len(others); i++ {
			others[i].key = l.items[others[i].item-firstOther].key
		}
		l.others, l.spare = radixSort(l.others, l.spare)
	}
	if l.sprites.sort(r.stills.all) || l.unsorted {
		l.unsorted, l.order = false, merge(append(l.order[:0], l.sprites.order...), l.others)
	}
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
