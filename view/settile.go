package view

import (
	"cmp"
	"fmt"
	"unicode/utf8"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/scenes"
)

// SetTile is the event that changes a cell of a [Tilemap].
type SetTile struct {
	Map       ecs.Entity `json:"map,omitzero" doc:"An entity with a Tilemap. The default is the receiver, or the map whose solid tile the receiver is."`
	Column    *int       `json:"column,omitempty" doc:"Give both column and row, or neither. The default is the cell of the hit that caused the firing, or of the trigger tile that fires it on itself."`
	Row       *int       `json:"row,omitempty" doc:"The cell's row."`
	Tile      Tile       `json:"tile,omitzero" limit:"none" doc:"The tile's number, from 1. 0 empties the cell."`
	Character string     `json:"character,omitzero" doc:"Instead of tile: a key of the map's legend."`

	// owner is the receiver's map, noted at the firing since an edit may destroy the receiver.
	owner ecs.Entity
	// hit says that a hit on the cell at hitColumn and hitRow caused the firing.
	hit               bool
	hitColumn, hitRow int
}

// Check reports fields that do not go together.
func (s *SetTile) Check(report func(field, problem string)) {
	switch char, size := utf8.DecodeRuneInString(s.Character); {
	case s.Column == nil && s.Row != nil:
		report("row", "give both column and row, or neither")
	case s.Column != nil && s.Row == nil:
		report("column", "give both column and row, or neither")
	case s.Character != "" && s.Tile != 0:
		report("character", "give tile or character, not both")
	case size != len(s.Character) || char == 0:
		report("character", fmt.Sprintf("%q is not one character", s.Character))
	}
}

// prepareSetTile runs again when a Relay passes the firing on, and then keeps what it can no longer learn.
func (v *View) prepareSetTile(s *SetTile, source, receiver ecs.Entity) {
	if v.w.Alive(receiver) {
		s.owner = v.tilemapOf(receiver)
	}
	if event := expr.Of(v.w).ContextOf(source, receiver).Event; event.InTile {
		s.hit, s.hitColumn, s.hitRow = true, int(event.Cell.X), int(event.Cell.Y)
	} else if piece, b := v.tilePieces.Read(receiver), v.builder(s.owner); piece != nil && piece.trigger != "" && piece.count == 1 && b != nil && b.grid.Columns > 0 {
		s.hit = true
		s.hitColumn, s.hitRow = b.grid.Place(piece.first)
	}
}

// tilemapOf returns e if it has a Tilemap, or else the map whose collider it is.
func (v *View) tilemapOf(e ecs.Entity) ecs.Entity {
	if v.tilemaps.Get(e) != nil {
		return e
	}
	return v.ownerOf(e)
}

// SetTiles returns the system that serves [SetTile]. The colliders follow when [Tilemaps] next runs.
func SetTiles(_ internal.Token, w *ecs.World) ecs.System {
	Install(w)
	v := Of(w)
	return ecs.SingleFireSystem(w, "view.SetTiles", func(e ecs.Entity, s *SetTile) {
		if problem := v.serveSetTile(e, s); problem != "" {
			v.drop(e, "SetTile", problem)
		}
	})
}

// serveSetTile returns why the firing cannot work, or "".
func (v *View) serveSetTile(receiver ecs.Entity, s *SetTile) (problem string) {
	// A firing from Go has been through no check, and perhaps no Prepare.
	if s.Check(func(_, found string) { problem = found }); problem != "" {
		return problem
	}
	tilemap := cmp.Or(s.Map, s.owner, v.tilemapOf(receiver))
	b, column, row := v.builder(tilemap), s.hitColumn, s.hitRow
	switch {
	case tilemap.IsZero():
		return "it names no map, and the receiver is neither a Tilemap nor a solid tile"
	case b == nil:
		return "the map is gone, or has no Tilemap"
	case s.Column != nil:
		column, row = *s.Column, *s.Row
	case !s.hit:
		return "it has no column and row, and no hit on a tile caused it"
	}
	cell, ok := b.cell(column, row)
	if !ok {
		return b.noSuchCell(column, row)
	}
	if !b.apply(s.edit(cell)) {
		_, problem = s.noSuchLook()
	}
	return problem
}

func (s *SetTile) edit(cell int) tileEdit {
	edit := tileEdit{cell: cell, tile: s.Tile}
	if s.Character != "" {
		edit.character, _ = utf8.DecodeRuneInString(s.Character)
	}
	return edit
}

func (s *SetTile) noSuchLook() (field, problem string) {
	if s.Character != "" {
		return "character", fmt.Sprintf("the map's legend has no %q", s.Character)
	}
	return "tile", fmt.Sprintf("no tileset of the map has tile %d", s.Tile&^tileFlips)
}

func (b *gridBuilder) noSuchCell(column, row int) string {
	return fmt.Sprintf("the map has no cell at column %d, row %d: it has columns %d to %d and rows %d to %d",
		column, row, b.m.Left, b.m.Left+b.grid.Columns-1, b.m.Top, b.m.Top+b.grid.Rows-1)
}

// checkSetTiles checks each SetTile that names a map of the scene.
func checkSetTiles(r *scenes.Review) {
	// A map is nil here if it has a fault, which checkTilemaps reports.
	grids, room := map[*Tilemap]*gridBuilder{}, int64(maxWorldCells)
	for at, s := range scenes.Each[SetTile](r) {
		target, ok := at.Target(s.Map)
		if !ok {
			continue
		}
		m := scenes.Sibling[Tilemap](target)
		if m == nil {
			at.Fault("map", "this entity has no Tilemap")
			continue
		}
		b, known := grids[m]
		if !known {
			faulty := false
			b = buildGrid(m, max(0, room), r.Asset, func(string, string) { faulty = true })
			if room -= b.cost; faulty {
				b = nil
			}
			grids[m] = b
		}
		if b == nil {
			continue
		}
		if _, ok := b.lookAfter(s.edit(0)); !ok {
			at.Fault(s.noSuchLook())
		}
		// A field that an expression gives is still nil.
		if s.Column != nil && s.Row != nil {
			if _, ok := b.cell(*s.Column, *s.Row); !ok {
				at.Fault("column", b.noSuchCell(*s.Column, *s.Row))
			}
		}
	}
}
