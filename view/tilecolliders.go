package view

import (
	"fmt"
	"slices"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/tiles"
	"github.com/flintecs/flint/spatial"
)

// tileCollider marks the children that a Tilemap made of its solid tiles and trigger tiles.
type tileCollider struct{}

// ownerOf returns the map that made e of its solid tiles, or the zero Entity.
func (v *View) ownerOf(e ecs.Entity) ecs.Entity {
	if parent := v.parents.Get(e); parent != nil && v.tileColliders.Get(e) != nil {
		return parent.Entity
	}
	return ecs.Entity{}
}

// locateCell returns the cell of a map's collider that holds a point.
func (v *View) locateCell(solid ecs.Entity, at spatial.Vec) collision.Cell {
	owner := v.ownerOf(solid)
	m := v.tilemaps.Get(owner)
	if m == nil {
		return collision.Cell{}
	}
	if offset := v.offsets.Read(solid); offset != nil {
		// In the middle of a tick, the collider is surer of where the map is than the map's Transform.
		place := v.transforms.Read(solid)
		at = at.Sub(place.Position()).Rotate(-place.Rotation).Add(spatial.Vec{X: offset.X, Y: offset.Y})
	} else {
		at = at.Sub(v.positionOf(owner))
	}
	cell, lattice := collision.Cell{Tilemap: owner}, m.lattice()
	cell.Column, cell.Row, _ = lattice.CellAt(at.X, at.Y)
	// A point on a slanted edge may round into the cell beside it.
	if piece := v.tilePieces.Read(solid); piece != nil && piece.count > 0 && v.grid(owner).Columns > 0 {
		column, row := v.grid(owner).Place(piece.first)
		cell.Column, cell.Row = max(column, min(column+piece.count-1, cell.Column)), row
	}
	return cell
}

// dropColliders destroys a map's colliders, and reports whether it had any.
func (v *View) dropColliders(e ecs.Entity) (dropped bool) {
	children := ecs.Of[ecs.Children](v.w).Get(e)
	if children == nil {
		return false
	}
	for _, child := range slices.Backward(slices.Clone(*children)) {
		if v.tileColliders.Get(child) != nil {
			v.w.Destroy(child)
			dropped = true
		}
	}
	return dropped
}

// makeColliders builds all of a map's colliders anew.
func (v *View) makeColliders(e ecs.Entity) {
	if v.dropColliders(e) {
		v.w.Status().Changed = true
	}
	b := v.builder(e)
	b.m.collides, b.m.pending, b.m.origin, b.m.follows = true, nil, v.positionOf(e), v.moves(e)
	shapes := b.grid.Shapes(ecs.MaxEntities - v.w.Len())
	solids := ecs.NewArchetype3[spatial.Transform, collision.Collider, tileCollider](v.w)
	v.addColliders(solids, v.frameOf(e, b.m), shapes)
}

// moves reports whether a map may move. Only the colliders of such a map pay for following it.
func (v *View) moves(e ecs.Entity) bool {
	return ecs.Of[spatial.Velocity](v.w).Get(e) != nil || v.offsets.Read(e) != nil
}

// tileFrame places a grid's shapes in the world.
type tileFrame struct {
	tilemap ecs.Entity
	origin  spatial.Transform
	// corner is what the grid measures its shapes from, from origin.
	corner  spatial.Vec
	follows bool
	// order is the map's place in creation order.
	order    int
	triggers map[string]collision.Trigger
}

func (v *View) frameOf(e ecs.Entity, m *Tilemap) tileFrame {
	var corner spatial.Vec
	if m.lattice().Kind == tiles.Orthogonal {
		corner = spatial.Vec{X: float64(m.Left * m.TileWidth), Y: float64(m.Top * m.TileHeight)}
	}
	return tileFrame{e, spatial.Transform{X: m.origin.X, Y: m.origin.Y}, corner, m.follows, v.w.Order(e), m.Triggers}
}

// place returns the Transform of what lies at an offset from the origin.
func (f *tileFrame) place(at spatial.Vec) spatial.Transform {
	if f.origin.Rotation != 0 {
		return f.origin.Apply(spatial.Offset{X: at.X, Y: at.Y})
	}
	return spatial.Transform{X: f.origin.X + at.X, Y: f.origin.Y + at.Y}
}

type tileSolids = ecs.Archetype3[spatial.Transform, collision.Collider, tileCollider]

// addColliders gives a map a child for each of shapes.
func (v *View) addColliders(solids *tileSolids, f tileFrame, shapes []tiles.Shape) {
	if err := solids.Reserve(len(shapes)); err != nil {
		v.w.Report(fmt.Errorf("%s: Tilemap: its solid tiles need at least %d colliders: %w", v.w.Describe(f.tilemap), len(shapes), err))
		return
	}
	for _, s := range shapes {
		collider := collision.Collider{Layer: s.Layer, Solid: s.Trigger == "", OneWay: s.OneWay}
		at := f.corner.Add(spatial.Vec{X: s.Left, Y: s.Top})
		switch {
		case s.Points != nil:
			collider.Shape, collider.Points = collision.Polygon, slices.Clone(s.Points)
		case s.Radius > 0:
			collider.Shape, collider.Radius = collision.Circle, s.Radius
		default:
			collider.Shape, collider.Width, collider.Height = collision.Box, s.Right-s.Left, s.Bottom-s.Top
			at = at.Add(spatial.Vec{X: collider.Width, Y: collider.Height}.Scale(0.5))
		}
		// There is room: Reserve has said so.
		child, _ := solids.Create(f.place(at), collider, tileCollider{})
		v.w.SetParent(child, f.tilemap)
		if s.Trigger != "" || s.Count > 0 {
			v.tilePieces.Add(child, tilePiece{s.Trigger, s.First, s.Count})
		}
		if s.Trigger != "" {
			v.triggers.Add(child, f.triggerOf(&s))
		}
		if f.follows {
			v.offsets.Add(child, spatial.Offset{X: at.X, Y: at.Y})
		}
	}
	v.w.Status().Changed = v.w.Status().Changed || len(shapes) > 0
}
