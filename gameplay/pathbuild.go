package gameplay

import (
	"slices"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// PathMaps is the system that keeps the [PathMap] up with the still solids, in
// scenes that have chasers. It belongs in UpdateOnChange.
func PathMaps(w *ecs.World) ecs.System {
	b := &pathBuilder{
		world: w, paths: ecs.Shared[PathMap](w), space: collision.SpaceOf(w), watch: collision.SpaceOf(w).WatchStill(), filter: stillSolids(w),
		still: ecs.NewQuery2[collision.Collider, spatial.Transform](w, ecs.Optional[spatial.Transform](), ecs.Exclude[spatial.Velocity](), ecs.ReadOnly()),
	}
	return ecs.System{Name: "gameplay.PathMaps", When: ecs.NewQuery(w, ecs.All[Chaser]()).Any, Update: b.update}
}

func stillSolids(w *ecs.World) collision.Filter {
	velocities := ecs.Of[spatial.Velocity](w)
	return collision.Filter{SolidsOnly: true, Accept: func(e ecs.Entity) bool { return velocities.Get(e) == nil }}
}

// pathBuilder must give the same map from a list of changes as from a check of everything, since a
// restored run checks everything where the original had a list.
type pathBuilder struct {
	world  *ecs.World
	watch  *collision.StillChanges
	paths  *PathMap
	space  *collision.Space
	filter collision.Filter
	still  *ecs.Query2[collision.Collider, spatial.Transform]

	changes [][2]spatial.Vec
	solids  []bounds
	points  []spatial.Vec
	hits    []collision.Hit
	marked  []bool
}

func (b *pathBuilder) update() {
	m := b.paths
	var all, changed bool
	b.changes, all = b.watch.Take(b.changes[:0])
	for _, box := range b.changes {
		// Only checkAll decides on a new layout. This margin is wider than its own, to allow for rounding.
		all = all || !m.holds(bounds{box[0], box[1]}, pathBorder-0.5)
	}
	if all || m.Rebuilds == 0 {
		changed = b.checkAll()
	} else {
		changed = b.checkChanges()
	}
	if changed || m.Rebuilds == 0 {
		m.Rebuilds++
	}
}

func (b *pathBuilder) checkChanges() (changed bool) {
	for _, box := range b.changes {
		b.eachCell(bounds{box[0], box[1]}, func(x, y int) {
			changed = b.paths.setBlocked(x, y, b.overlapsSolid(x, y)) || changed
		})
	}
	return changed
}

func (b *pathBuilder) checkAll() (changed bool) {
	m := b.paths
	area, found := b.listSolids()
	outgrown := found && !m.holds(area, pathBorder-1)
	if outgrown || m.Rebuilds == 0 {
		m.cellSize = ecs.Config[PathConfig](b.world).CellSize
	}
	if outgrown {
		m.layOut(area)
		m.solids, changed = slices.Clone(b.solids), true
	}
	if m.width == 0 {
		return false
	}
	b.marked = slices.Grow(b.marked[:0], len(m.blocked))[:len(m.blocked)]
	clear(b.marked)
	for _, solid := range b.solids {
		b.eachCell(solid, func(x, y int) { b.marked[y*m.width+x] = true })
	}
	for y := range m.height {
		for x := range m.width {
			changed = m.setBlocked(x, y, b.marked[y*m.width+x] && b.overlapsSolid(x, y)) || changed
		}
	}
	return changed
}

// listSolids fills b.solids, and returns the area that they take up.
func (b *pathBuilder) listSolids() (area bounds, found bool) {
	b.solids = b.solids[:0]
	for e, solid := range b.still.All() {
		if !solid.A.Solid {
			continue
		}
		var place spatial.Transform
		if solid.B != nil {
			place = *solid.B
		}
		if b.points = appendExtremes(b.points[:0], solid.A, place); len(b.points) == 0 {
			continue
		}
		around := boundsOf(b.points)
		grown := around
		if found {
			grown = area.with(around.Low).with(around.High)
		}
		// The Space reports no change of a malformed solid, so that must not sway the layout.
		if found && grown == area || b.collides(e, b.points[0]) {
			area, found, b.solids = grown, true, append(b.solids, around)
		}
	}
	return area, found
}

// collides reports whether the Space has e at a point of its outline.
func (b *pathBuilder) collides(e ecs.Entity, point spatial.Vec) bool {
	b.hits = b.space.OverlapCircle(b.hits[:0], point, 1, collision.Filter{SolidsOnly: true})
	return slices.ContainsFunc(b.hits, func(h collision.Hit) bool { return h.Entity == e })
}

func (b *pathBuilder) eachCell(box bounds, visit func(x, y int)) {
	m := b.paths
	left, top := m.cellAt(m.inCells(box.Low))
	right, bottom := m.cellAt(m.inCells(box.High))
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			visit(x, y)
		}
	}
}

func (b *pathBuilder) overlapsSolid(x, y int) bool {
	m := b.paths
	b.hits = b.space.OverlapBox(b.hits[:0], m.centre(x, y), spatial.Vec{X: m.cellSize, Y: m.cellSize}, 0, b.filter)
	return len(b.hits) > 0
}
