package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/tiles"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// tileCollider marks the children that a Tilemap made of its solid tiles.
type tileCollider struct{}

// Complete is as [Sprite.Complete], for Opacity and Parallax.
func (m Tilemap) Complete() Tilemap {
	if !m.complete {
		m.complete, m.Opacity, m.Parallax = true, cmp.Or(m.Opacity, 1), cmp.Or(m.Parallax, spatial.Vec{X: 1, Y: 1})
	}
	return m
}

// Tilemaps returns the system that decodes each new [Tilemap], and gives it a
// solid child for each run of solid tiles. It belongs ahead of collision.
func Tilemaps(w *ecs.World) ecs.System {
	Install(w)
	v, all, updates := Of(w), ecs.NewQuery1[Tilemap](w), ecs.SingleFireOf[BatchesUpdated](w)
	var stale []ecs.Entity
	update := func() {
		stale = stale[:0]
		room := int64(-1) // not counted yet
		for e, m := range all.All() {
			if !m.decoded || updates.Get(e) != nil {
				if m.decoded && room >= 0 {
					room += v.builder(e).cost
				}
				if m.decoded = false; room < 0 {
					room = v.cellsLeft()
				}
				room -= v.decode(e, m, max(0, room))
			}
			if !m.collides {
				m.collides, stale = true, append(stale, e)
			}
		}
		for _, e := range stale {
			v.makeColliders(e)
		}
	}
	return ecs.System{Name: "view.Tilemaps", Update: update, Reset: update}
}

// decode builds a Tilemap's grid and returns its cost. One that costs more than room loses its cells.
func (v *View) decode(e ecs.Entity, m *Tilemap, room int64) int64 {
	*m = m.Complete()
	m.decoded, m.collides = true, false
	b := buildGrid(m, room, v.asset, func(field, problem string) {
		v.w.Report(fmt.Errorf("%s: %s: %s", v.w.Describe(e), strings.TrimSuffix("Tilemap."+field, "."), problem))
	})
	if b.cost > room {
		m.Data, m.Rows, m.Legend, m.edits = "", nil, nil, nil
		b = buildGrid(m, room, v.asset, func(string, string) {})
	}
	v.grids[e] = b
	return b.cost
}

func (v *View) asset(path string) any { return scenes.Asset(v.w, path) }

func (v *View) builder(e ecs.Entity) *gridBuilder {
	m := v.tilemaps.Get(e)
	if m == nil {
		return nil
	}
	b := v.grids[e]
	if b == nil {
		b = buildGrid(m, maxWorldCells, v.asset, func(string, string) {})
		v.grids[e] = b
	}
	b.m = m // The component may have moved.
	return b
}

func (v *View) grid(e ecs.Entity) *tiles.Grid { return v.builder(e).grid }

func (v *View) forgetTiles(e ecs.Entity, _ *Tilemap) {
	delete(v.grids, e)
	v.dropColliders(e)
}

func (v *View) dropColliders(e ecs.Entity) {
	children, marks := ecs.Of[ecs.Children](v.w).Get(e), ecs.Of[tileCollider](v.w)
	if children == nil {
		return
	}
	for _, child := range slices.Backward(slices.Clone(*children)) {
		if marks.Get(child) != nil {
			v.w.Destroy(child)
		}
	}
}

func (v *View) makeColliders(e ecs.Entity) {
	v.dropColliders(e)
	m := v.tilemaps.Get(e)
	width, height := float64(m.TileWidth), float64(m.TileHeight)
	corner := spatial.Vec{X: float64(m.Left * m.TileWidth), Y: float64(m.Top * m.TileHeight)}
	origin, shapes := v.positionOf(e), v.grid(e).Shapes(width, height, ecs.MaxEntities-v.w.Len())
	// Only the colliders of a map that moves pay for following it.
	moves := ecs.Of[spatial.Velocity](v.w).Get(e) != nil || ecs.Of[spatial.Offset](v.w).Get(e) != nil
	solids := ecs.NewArchetype3[spatial.Transform, collision.Collider, tileCollider](v.w)
	if err := solids.Reserve(len(shapes)); err != nil {
		v.w.Report(fmt.Errorf("%s: Tilemap: its solid tiles need at least %d colliders: %w", v.w.Describe(e), len(shapes), err))
		return
	}
	for _, s := range shapes {
		collider := collision.Collider{Layer: s.Layer, Solid: true, OneWay: s.OneWay}
		at := corner.Add(spatial.Vec{X: s.Left, Y: s.Top})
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
		child, _ := solids.Create(spatial.Transform{X: origin.X + at.X, Y: origin.Y + at.Y}, collider, tileCollider{})
		v.w.SetParent(child, e)
		if moves {
			ecs.Of[spatial.Offset](v.w).Add(child, spatial.Offset{X: at.X, Y: at.Y})
		}
	}
	v.w.Status().Changed = v.w.Status().Changed || len(shapes) > 0
}

// CellAt returns the cell of an entity's Tilemap that holds a point of the
// world, and false if the point is outside the map or the entity has none.
func (v *View) CellAt(tilemap ecs.Entity, at spatial.Vec) (column, row int, ok bool) {
	b := v.builder(tilemap)
	if b == nil {
		return 0, 0, false
	}
	at = at.Sub(v.positionOf(tilemap))
	x, y := math.Floor(at.X/float64(b.m.TileWidth)), math.Floor(at.Y/float64(b.m.TileHeight))
	cells := Rect{float64(b.m.Left), float64(b.m.Top), float64(b.grid.Columns), float64(b.grid.Rows)}
	if !cells.Contains(spatial.Vec{X: x, Y: y}) {
		return 0, 0, false
	}
	return int(x), int(y), true
}

// TileAt returns the tile in a cell of an entity's Tilemap, which is 0 outside the map.
func (v *View) TileAt(tilemap ecs.Entity, column, row int) Tile {
	b, cell := v.cell(tilemap, column, row)
	if b == nil {
		return 0
	}
	return Tile(b.grid.Looks[b.grid.Cells[cell]].Tile)
}

// SetTile changes a cell of an entity's Tilemap, and reports whether there is
// such a cell and such a tile. The colliders follow when [Tilemaps] next runs.
func (v *View) SetTile(tilemap ecs.Entity, column, row int, tile Tile) bool {
	b, cell := v.cell(tilemap, column, row)
	if b == nil {
		return false
	}
	look, ok := b.look(tile)
	if !ok {
		return false
	}
	m, grid := b.m, b.grid
	if len(grid.Looks[look].Shapes)+len(grid.Looks[grid.Cells[cell]].Shapes) > 0 {
		m.collides = false
	}
	grid.Cells[cell] = look
	i, found := slices.BinarySearchFunc(m.edits, cell, func(edit tileEdit, cell int) int { return edit.cell - cell })
	if !found {
		m.edits = slices.Insert(m.edits, i, tileEdit{cell: cell})
	}
	m.edits[i].tile = tile
	return true
}

func (v *View) cell(tilemap ecs.Entity, column, row int) (*gridBuilder, int) {
	b := v.builder(tilemap)
	if b == nil {
		return nil, 0
	}
	column, row = column-b.m.Left, row-b.m.Top
	if column < 0 || row < 0 || column >= b.grid.Columns || row >= b.grid.Rows {
		return nil, 0
	}
	return b, row*b.grid.Columns + column
}
