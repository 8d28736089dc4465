package view

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/tiles"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Complete is as [Sprite.Complete], for Opacity and Parallax.
func (m Tilemap) Complete() Tilemap {
	if !m.complete {
		m.complete, m.Opacity, m.Parallax = true, cmp.Or(m.Opacity, 1), cmp.Or(m.Parallax, spatial.Vec{X: 1, Y: 1})
	}
	return m
}

// Tilemaps returns the system that decodes each new [Tilemap], and gives it a
// solid child for each run of solid tiles, which it keeps up with edits. It belongs ahead of collision.
func Tilemaps(w *ecs.World) ecs.System {
	Install(w)
	v, all, updates := Of(w), ecs.NewQuery1[Tilemap](w), ecs.SingleFireOf[BatchesUpdated](w)
	patcher := newTilePatcher(v)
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
			if !m.collides || len(m.pending) > 0 {
				stale = append(stale, e)
			}
		}
		for _, e := range stale {
			if !patcher.patch(e) {
				v.makeColliders(e)
			}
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
	v.grids[e], m.columns, m.rows = b, b.grid.Columns, b.grid.Rows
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
	// The component may have moved, and a change to left or top shows at once.
	b.m, b.grid.Left, b.grid.Top = m, m.Left, m.Top
	return b
}

func (v *View) grid(e ecs.Entity) *tiles.Grid { return v.builder(e).grid }

func (v *View) forgetTiles(e ecs.Entity, _ *Tilemap) {
	delete(v.grids, e)
	v.dropColliders(e)
}

// TileAt returns the tile in a cell of an entity's Tilemap, which is 0 outside the map.
func (v *View) TileAt(tilemap ecs.Entity, column, row int) Tile {
	b, cell := v.cell(tilemap, column, row)
	if b == nil {
		return 0
	}
	return Tile(b.grid.Looks[b.grid.Cells[cell]].Tile)
}

func (v *View) cell(tilemap ecs.Entity, column, row int) (*gridBuilder, int) {
	b := v.builder(tilemap)
	if b == nil {
		return nil, 0
	}
	cell, ok := b.cell(column, row)
	if !ok {
		return nil, 0
	}
	return b, cell
}

func (b *gridBuilder) cell(column, row int) (index int, ok bool) {
	column, row = column-b.m.Left, row-b.m.Top
	return row*b.grid.Columns + column, column >= 0 && row >= 0 && column < b.grid.Columns && row < b.grid.Rows
}
