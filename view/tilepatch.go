package view

import (
	"image"
	"math"
	"slices"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/tiles"
	"github.com/flintecs/flint/spatial"
)

// tilePatcher replaces the colliders around a map's pending cells. It keeps nothing between calls but buffers.
type tilePatcher struct {
	v         *View
	space     *collision.Space
	solids    *tileSolids
	colliders *ecs.Component[collision.Collider]
	offsets   *ecs.Component[spatial.Offset]
	children  *ecs.Component[ecs.Children]

	frame tileFrame
	hits  []collision.Hit
	near  []ecs.Entity
	// removed and added are one cell's change. It is made at the end, so that the Space catches up only once.
	removed []ecs.Entity
	added   []tiles.Shape
}

// probeSize is the side of the box that looks for a neighbour across an edge.
const probeSize = 1.0 / 64

func newTilePatcher(v *View) *tilePatcher {
	w := v.w
	return &tilePatcher{
		v: v, space: collision.SpaceOf(w), solids: ecs.NewArchetype3[spatial.Transform, collision.Collider, tileCollider](w),
		colliders: ecs.Of[collision.Collider](w), offsets: ecs.Of[spatial.Offset](w), children: ecs.Of[ecs.Children](w),
	}
}

// patch serves a map's pending cells. It is false if the map needs a full rebuild instead.
func (p *tilePatcher) patch(e ecs.Entity) bool {
	b := p.v.builder(e)
	if !b.m.collides || !p.findFrame(e, b.m) {
		return false
	}
	cells := b.m.pending
	b.m.pending = cells[:0]
	slices.Sort(cells)
	done := 0
	for _, cell := range cells {
		// The map's row moves when it gets its first child.
		switch b = p.v.builder(e); {
		case cell < done || cell >= len(b.grid.Cells):
		case b.isOrthogonal():
			p.replace(cell, b.boxOf(cell), b.grid.Looks[b.grid.Cells[cell]].Shapes)
			done = cell + 1
		default:
			done = p.replaceStretch(b.grid, cell)
		}
	}
	p.v.w.Status().Changed = true
	return true
}

// findFrame sets p.frame, and is false if the colliders are not where the map is.
func (p *tilePatcher) findFrame(e ecs.Entity, m *Tilemap) bool {
	if p.frame = p.v.frameOf(e, m); m.follows != p.v.moves(e) {
		return false
	}
	if !m.follows {
		return m.origin == p.v.positionOf(e)
	}
	if at := p.v.transforms.Read(e); at != nil {
		p.frame.origin = *at
	}
	if children := p.children.Get(e); children != nil {
		// They all follow at once, so one tells of the rest.
		for _, child := range slices.Backward(*children) {
			if at, offset := p.v.transforms.Read(child), p.offsets.Read(child); at != nil && offset != nil && p.v.ownerOf(child) == e {
				want := p.frame.origin.Apply(*offset)
				return tiles.Near(at.X, want.X) && tiles.Near(at.Y, want.Y) && tiles.Near(at.Rotation, want.Rotation)
			}
		}
	}
	return true
}

// replace clears a cell of colliders, and puts shapes there.
func (p *tilePatcher) replace(index int, cell tiles.Shape, shapes []tiles.Shape) {
	p.removed, p.added = p.removed[:0], p.added[:0]
	width, height := cell.Right-cell.Left, cell.Bottom-cell.Top
	for _, e := range p.around((cell.Left+cell.Right)/2, (cell.Top+cell.Bottom)/2, width, height) {
		s := p.shapeOf(e)
		if bounds := s.Bounds(); bounds.Overlaps(&cell) {
			if p.removed = append(p.removed, e); s.IsBox() {
				p.added = s.AppendCut(p.added, &cell)
			}
		}
	}
	for _, s := range shapes {
		p.added = append(p.added, s.Moved(cell.Left, cell.Top).In(index))
	}
	p.mergeAdded()
	p.commit()
}

// replaceStretch builds the colliders of a cell's stretch anew, and returns the cell after it.
func (p *tilePatcher) replaceStretch(grid *tiles.Grid, cell int) (end int) {
	first, end := grid.Stretch(cell)
	column, row := grid.Place(first)
	box, margin := grid.Lattice.Bounds(image.Rect(column, row, column+end-first, row+1)), 2*searchMargin(grid)
	p.removed, p.added = p.removed[:0], grid.AppendStretch(p.added[:0], first, end)
	for _, e := range p.around((box.Left+box.Right)/2, (box.Top+box.Bottom)/2, box.Right-box.Left+margin, box.Bottom-box.Top+margin) {
		if piece := p.v.tilePieces.Read(e); piece != nil && piece.first >= first && piece.first < end {
			p.removed = append(p.removed, e)
		}
	}
	p.commit()
	return end
}

// searchMargin is how far from its cell replaceStretch finds a shape.
func searchMargin(grid *tiles.Grid) float64 { return grid.Lattice.Width + grid.Lattice.Height }

func (p *tilePatcher) commit() {
	// No entity is reused, since contacts and caches know a collider by its entity.
	for _, e := range p.removed {
		p.v.w.Destroy(e)
	}
	p.v.addColliders(p.solids, p.frame, p.added)
}

// mergeAdded grows each new box for as long as it shares a whole edge with another: along rows first, as a full build does.
func (p *tilePatcher) mergeAdded() {
	for i := 0; i < len(p.added); i++ {
		for p.added[i].IsBox() {
			taken, ok := p.grow(i, false)
			if !ok {
				if taken, ok = p.grow(i, true); !ok {
					break
				}
			}
			if taken >= 0 {
				if p.added = slices.Delete(p.added, taken, taken+1); taken < i {
					i--
				}
			}
		}
	}
}

// grow merges one neighbour into p.added[i]. taken is its index there, or -1 for a collider, which it removes.
func (p *tilePatcher) grow(i int, vertical bool) (taken int, ok bool) {
	box := &p.added[i]
	for j := range p.added {
		if j != i && box.Merge(&p.added[j], vertical) {
			return j, true
		}
	}
	x, y := (box.Left+box.Right)/2, (box.Top+box.Bottom)/2
	edges := [2]spatial.Vec{{X: box.Left, Y: y}, {X: box.Right, Y: y}}
	if vertical {
		edges = [2]spatial.Vec{{X: x, Y: box.Top}, {X: x, Y: box.Bottom}}
	}
	for _, edge := range edges {
		for _, e := range p.around(edge.X, edge.Y, probeSize, probeSize) {
			if s := p.shapeOf(e); box.Merge(&s, vertical) {
				p.removed = append(p.removed, e)
				return -1, true
			}
		}
	}
	return -1, false
}

// around lists the map's colliders that overlap a box about a point of the grid, oldest first, but for the removed.
func (p *tilePatcher) around(x, y, width, height float64) []ecs.Entity {
	at := p.frame.place(p.frame.corner.Add(spatial.Vec{X: x, Y: y}))
	p.hits = p.space.OverlapBox(p.hits[:0], at.Position(), spatial.Vec{X: width, Y: height}, at.Rotation, collision.Filter{Everything: true})
	p.near = p.near[:0]
	for i := range p.hits {
		if e := p.hits[i].Entity; p.v.ownerOf(e) == p.frame.tilemap && !slices.Contains(p.removed, e) {
			p.near = append(p.near, e)
		}
	}
	slices.SortFunc(p.near, func(a, b ecs.Entity) int { return p.v.w.Order(a) - p.v.w.Order(b) })
	return p.near
}

// shapeOf reads a collider back into the grid's coordinates.
func (p *tilePatcher) shapeOf(e ecs.Entity) tiles.Shape {
	at := p.v.positionOf(e).Sub(p.frame.origin.Position())
	if offset := p.offsets.Read(e); offset != nil {
		at = spatial.Vec{X: offset.X, Y: offset.Y}
	}
	at = at.Sub(p.frame.corner)
	c := p.colliders.Read(e)
	s := tiles.Shape{Surface: tiles.Surface{Layer: c.Layer, OneWay: c.OneWay}, Left: at.X, Top: at.Y}
	if piece := p.v.tilePieces.Read(e); piece != nil {
		s.Trigger, s.Apart = piece.trigger, piece.count > 0
	}
	switch c.Shape {
	case collision.Polygon:
		s.Points = c.Points
	case collision.Circle:
		s.Radius = c.Radius
	default:
		half := spatial.Vec{X: c.Width, Y: c.Height}.Scale(0.5)
		s.Left, s.Top, s.Right, s.Bottom = snapEdge(at.X-half.X), snapEdge(at.Y-half.Y), snapEdge(at.X+half.X), snapEdge(at.Y+half.Y)
	}
	return s
}

// snapEdge undoes the rounding that a fractional origin causes, so that it does not add up over edits.
func snapEdge(x float64) float64 {
	if whole := math.Round(x); tiles.Near(x, whole) {
		return whole
	}
	return x
}
