package view

import (
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/flintecs/flint/internal/asset/tiles"
)

// gridBuilder decodes a Tilemap. The check at load and the build at run time
// are this same code, so whatever passes the one is safe in the other.
type gridBuilder struct {
	m      *Tilemap
	asset  func(path string) any
	report func(field, problem string)

	grid   *tiles.Grid
	sets   []tileset
	lookOf map[Tile]uint32
	legend map[rune]uint32
	// editOf gives the index of each cell's edit, for those past sortedEdits.
	editOf map[int]int
	// overhang is the farthest that a shape of any look reaches out of its cell.
	overhang float64

	// The grid is left empty if its cost passes room. shapes counts the collision shapes of its cells.
	cost, room, shapes int64
	// counted leaves SetTile's changes out of the cost, which must be the same after a snapshot is restored.
	counted bool
}

func buildGrid(m *Tilemap, room int64, asset func(path string) any, report func(field, problem string)) *gridBuilder {
	b := &gridBuilder{m: m, room: room, asset: asset, report: report, lookOf: map[Tile]uint32{0: 0}, legend: map[rune]uint32{}, editOf: map[int]int{}}
	b.grid = &tiles.Grid{Lattice: m.lattice(), Left: m.Left, Top: m.Top, Looks: make([]tiles.Look, 1)}
	switch field, problem := m.latticeProblem(); {
	case problem != "":
		report(field, problem)
	case m.Data != "" && len(m.Rows) > 0:
		report("data", "give rows or data, not both")
	case m.Data != "":
		b.readTilesets()
		b.readData()
	default:
		b.readTilesets()
		b.readRows()
	}
	b.spendOnShapes()
	b.counted = true
	for i, edit := range m.edits {
		if edit.cell >= 0 && edit.cell < len(b.grid.Cells) {
			b.grid.Cells[edit.cell], _ = b.lookAfter(edit)
		}
		if i >= sortedEdits {
			b.editOf[edit.cell] = i
		}
	}
	return b
}

// look returns the index of a tile's look, and false if no tileset has the tile.
func (b *gridBuilder) look(tile Tile) (uint32, bool) {
	if index, ok := b.lookOf[tile]; ok {
		return index, true
	}
	look, ok := b.describe(tile)
	if !ok {
		return 0, tile&^tileFlips == 0
	}
	b.lookOf[tile] = b.add(look)
	return b.lookOf[tile], true
}

// character returns the index of a character's look, and false if the legend lacks it.
func (b *gridBuilder) character(char rune) (uint32, bool) {
	if index, ok := b.legend[char]; ok {
		return index, true
	}
	// A map of data has not read its legend.
	item, ok := b.m.Legend[string(char)]
	if !ok {
		return 0, char == ' ' || char == '.'
	}
	look, ok := b.describeItem(item)
	if !ok {
		return 0, false
	}
	b.legend[char] = b.add(look)
	return b.legend[char], true
}

func (b *gridBuilder) add(look tiles.Look) uint32 {
	b.overhang = max(b.overhang, look.Overhang(b.cellSize()))
	if !b.counted {
		b.cost += lookCost * int64(max(1, len(look.Frames), len(look.Shapes)))
	}
	b.grid.Looks = append(b.grid.Looks, look)
	return uint32(len(b.grid.Looks) - 1)
}

func (b *gridBuilder) cellSize() (width, height float64) {
	return b.grid.Lattice.Width, b.grid.Lattice.Height
}

func (b *gridBuilder) readData() {
	columns := b.m.Columns
	if columns <= 0 {
		b.report("columns", "data needs the length of a row")
		return
	}
	var raw []byte
	reader, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(b.m.Data)))
	if err == nil {
		raw, err = io.ReadAll(io.LimitReader(reader, 4*min(MaxTiles, b.room)+4))
	}
	switch {
	case err != nil:
		b.report("data", "not zlib data in base64: "+err.Error())
		return
	case len(raw) > 4*MaxTiles:
		b.report("data", fmt.Sprintf("a tilemap has at most %d cells", MaxTiles))
		return
	case !b.spend("data", int64(len(raw)/4)):
		return
	case len(raw)%4 != 0 || len(raw)/4%columns != 0:
		b.report("data", fmt.Sprintf("its %d bytes do not make rows of %d tiles, at 4 bytes each", len(raw), columns))
		return
	}
	cells := make([]uint32, len(raw)/4)
	var last Tile
	var index uint32
	for i := range cells {
		if tile := Tile(binary.LittleEndian.Uint32(raw[4*i:])); tile != last {
			var ok bool
			if index, ok = b.look(tile); !ok {
				b.report("data", fmt.Sprintf("no tileset has tile %d, at column %d of row %d", tile&^tileFlips, i%columns, i/columns))
				return
			}
			if last = tile; !b.spend("data", 0) {
				return
			}
		}
		cells[i] = index
	}
	b.grid.Columns, b.grid.Rows, b.grid.Cells = columns, len(cells)/columns, cells
}

func (b *gridBuilder) readRows() {
	legend := b.readLegend()
	b.legend = legend
	columns := 0
	for _, row := range b.m.Rows {
		columns = max(columns, utf8.RuneCountInString(row))
	}
	if columns*len(b.m.Rows) > MaxTiles {
		b.report("rows", fmt.Sprintf("a tilemap has at most %d cells", MaxTiles))
		return
	}
	if !b.spend("rows", int64(columns*len(b.m.Rows))) {
		return
	}
	cells := make([]uint32, columns*len(b.m.Rows))
	for y, row := range b.m.Rows {
		x := 0
		for _, char := range row {
			index, ok := legend[char]
			if !ok {
				b.report(fmt.Sprintf("rows[%d]", y), fmt.Sprintf("the legend has no %q, which is character %d of this row", char, x+1))
				legend[char] = 0
			}
			cells[y*columns+x] = index
			x++
		}
	}
	b.grid.Columns, b.grid.Rows, b.grid.Cells = columns, len(b.m.Rows), cells
}

func (b *gridBuilder) readLegend() map[rune]uint32 {
	legend := map[rune]uint32{' ': 0, '.': 0}
	for _, key := range slices.Sorted(maps.Keys(b.m.Legend)) {
		if b.cost > b.room {
			break
		}
		item := b.m.Legend[key]
		char, size := utf8.DecodeRuneInString(key)
		if size == 0 || size != len(key) {
			b.report("legend", fmt.Sprintf("%q is not one character", key))
			continue
		}
		look, ok := b.describeItem(item)
		if !ok {
			b.report("legend."+key+".tile", fmt.Sprintf("no tileset has tile %d", item.Tile))
		}
		legend[char] = b.add(look)
		// SetTile then gives the tile the same collider as its character has.
		if _, taken := b.lookOf[item.tile()]; !taken {
			b.lookOf[item.tile()] = legend[char]
		}
	}
	return legend
}

// describeItem is describe for an item of the legend.
func (b *gridBuilder) describeItem(item LegendItem) (look tiles.Look, ok bool) {
	if ok = item.Tile == 0; !ok {
		look, ok = b.describe(item.tile())
	}
	if item.Color != "" {
		look.Color = item.Color
	}
	if item.Solid || item.OneWay || item.Trigger != "" || b.m.Solid && item.Tile == 0 && item.Color != "" {
		look.Shapes = []tiles.Shape{b.sensing(b.wholeCell(item.Layer, item.OneWay), item.Trigger)}
	}
	return look, ok
}

func (item *LegendItem) tile() Tile {
	tile := Tile(item.Tile)
	if item.FlipX {
		tile |= FlipX
	}
	if item.FlipY {
		tile |= FlipY
	}
	if item.FlipDiagonal {
		tile |= FlipDiagonal
	}
	return tile
}

// Check reports a bad colour.
func (item *LegendItem) Check(report func(field, problem string)) { item.Color.check("color", report) }

// Check reports a bad colour, orientation or trigger. The tiles are checked once their images are there.
func (m *Tilemap) Check(report func(field, problem string)) {
	m.Tint.check("tint", report)
	m.checkLattice(report)
	m.checkTriggers(report)
}
