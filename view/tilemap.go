package view

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/spatial"
)

// MaxTiles is the most cells that one Tilemap may have.
const MaxTiles = 16 << 20

// Tile is a tile's number, counted from 1 over a Tilemap's tilesets, with flips
// in its top bits as Tiled has them. 0 is no tile.
type Tile uint32

// The flips of a Tile. The diagonal one swaps x and y, and comes before the others.
// On a hexagonal map it turns the tile by 60 degrees instead, after the others. Turn120 counts only there.
const (
	FlipX Tile = 1 << (31 - iota)
	FlipY
	FlipDiagonal
	Turn120

	tileFlips = FlipX | FlipY | FlipDiagonal | Turn120
)

// Tilemap is one layer of tiles, with the top left corner of the box round cell 0, 0 at the entity's
// Transform. It does not turn with the Transform. After changing its tiles, grid or
// tilesets from Go, other than by [View.SetTile], fire [BatchesUpdated].
type Tilemap struct {
	TileWidth  int       `json:"tileWidth" validate:"gt=0,lte=4096" doc:"The width of a cell."`
	TileHeight int       `json:"tileHeight" validate:"gt=0,lte=4096" doc:"The height of a cell."`
	Tilesets   []Tileset `json:"tilesets" validate:"dive" doc:"The art. Tiles are numbered from 1, on through the tilesets."`

	Rows    []string              `json:"rows" resets:"data,columns" doc:"The cells as text, a character each. A space or a full stop is empty, unless the legend has it."`
	Legend  map[string]LegendItem `json:"legend" validate:"dive" doc:"What each character of rows stands for."`
	Data    string                `json:"data" resets:"rows" doc:"Instead of rows: 32-bit little-endian tile numbers, row by row, compressed with zlib, in base64."`
	Columns int                   `json:"columns" validate:"gte=0" doc:"The length of a row of data."`
	Left    int                   `json:"left" doc:"The column of the first cell. It may be negative."`
	Top     int                   `json:"top" doc:"The row of the first cell. It may be negative."`

	Solid          bool   `json:"solid" doc:"Every tile is solid, but for those with shapes of their own."`
	CollisionLayer string `json:"collisionLayer" doc:"The layer of the tiles' colliders."`

	Layer    int         `json:"layer" validate:"gte=-32768,lte=32767" doc:"Higher layers are drawn over lower ones."`
	Order    string      `json:"order" validate:"omitempty,oneof=rightDown rightUp leftDown leftUp" doc:"The order in which cells are drawn, which shows where tiles overlap."`
	Parallax spatial.Vec `json:"parallax" doc:"How fast it passes as the camera moves: 1 with the world, 0 not at all."`
	Tint     Color       `json:"tint" doc:"A colour to multiply by."`
	Opacity  float64     `json:"opacity" validate:"gte=0,lte=1" doc:"From 0, invisible, to 1."`
	Hidden   bool        `json:"hidden" doc:"Not drawn. Its colliders stay."`

	Orientation  string  `json:"orientation,omitzero" since:"1" validate:"omitempty,oneof=orthogonal isometric staggered hexagonal" doc:"The shape and the places of the cells, as in Tiled. The default is orthogonal."`
	StaggerAxis  string  `json:"staggerAxis,omitzero" since:"1" validate:"omitempty,oneof=x y" doc:"Of a staggered or hexagonal map: y, the default, shifts every other row, and x every other column."`
	StaggerIndex string  `json:"staggerIndex,omitzero" since:"1" validate:"omitempty,oneof=odd even" doc:"Which rows or columns are shifted. The default is odd."`
	HexSide      int     `json:"hexSide,omitzero" since:"1" validate:"gte=0" doc:"The length of the two sides of a hexagon that lie along the stagger axis."`
	YSort        bool    `json:"ySort,omitzero" since:"1" doc:"Within its layer, each tile is sorted among the sprites that have ySort, by the middle of its cell."`
	SortOffset   float64 `json:"sortOffset,omitzero" since:"1" doc:"Added to that height."`

	Triggers map[string]collision.Trigger `json:"triggers,omitzero" since:"1" validate:"dive" doc:"Triggers by name, for tiles to be. All the cells of one are a single zone, unless it has self."`

	// edits is what SetTile has changed, one for each cell. See sortedEdits for their order.
	edits []tileEdit
	// decoded and collides say that the grid and the colliders are up to date, but for the pending cells.
	decoded, collides bool
	// columns and rows are the size of the decoded grid, so that a camera need not build that again after each rollback.
	columns, rows int `since:"1"`
	complete      bool
	// pending lists the cells whose colliders have yet to follow an edit.
	pending []int `since:"1"`
	// origin is where the map was when its colliders were built. follows says that they have Offsets.
	origin  spatial.Vec `since:"1"`
	follows bool        `since:"1"`
}

type tileEdit struct {
	cell int
	tile Tile
	// character, unless 0, is the key of the legend that takes the place of tile.
	character rune `since:"1"`
}

// LegendItem is what a character in a Tilemap's rows stands for.
type LegendItem struct {
	Tile         int    `json:"tile" validate:"gte=0" doc:"The tile's number, from 1."`
	Color        Color  `json:"color" doc:"Fills the cell if there is no tile, and tints the tile if there is."`
	FlipX        bool   `json:"flipX" doc:"Mirror it left to right."`
	FlipY        bool   `json:"flipY" doc:"Mirror it top to bottom."`
	FlipDiagonal bool   `json:"flipDiagonal" doc:"Swap x and y, before the other flips. On a hexagonal map, turn it by 60 degrees."`
	Solid        bool   `json:"solid" doc:"The whole cell is solid."`
	OneWay       bool   `json:"oneWay" doc:"The cell is a platform that only stops what falls on it."`
	Layer        string `json:"layer" doc:"The layer of its collider, if not the map's collisionLayer."`
	Trigger      string `json:"trigger,omitzero" since:"1" doc:"One of the map's triggers, which fills the cell."`
}

// Tileset is a sheet of tiles, a collection of images with one for each tile, or both.
type Tileset struct {
	Image      string    `json:"image" ref:"image" doc:"The sheet. Its tiles have ids from 0, row by row."`
	First      int       `json:"first" validate:"gte=0" doc:"The number that the map gives the tile of id 0. The default follows on from the tileset before."`
	TileWidth  int       `json:"tileWidth" validate:"gte=0" doc:"The default is the cell's. A tile that is larger stands on the cell's bottom left corner."`
	TileHeight int       `json:"tileHeight" validate:"gte=0" doc:"The default is the cell's."`
	Margin     int       `json:"margin" validate:"gte=0" doc:"Pixels above and to the left of the first tile."`
	Spacing    int       `json:"spacing" validate:"gte=0" doc:"Pixels between tiles."`
	Offset     [2]int    `json:"offset" doc:"Pixels by which its tiles are shifted."`
	Tiles      []TileDef `json:"tiles" validate:"dive" doc:"The tiles that have an image, an animation or a shape of their own."`
}

// TileDef says more about one tile of a Tileset.
type TileDef struct {
	ID        int         `json:"id" validate:"gte=0" doc:"The tile's place in its tileset, from 0."`
	Image     string      `json:"image" ref:"image" doc:"An image of its own."`
	Source    Rect        `json:"source" doc:"The part of that image to show. The default is all of it."`
	Animation []TileFrame `json:"animation" validate:"dive" doc:"Tiles of the same tileset to show in turn."`
	Solid     bool        `json:"solid" doc:"The whole cell is solid."`
	Shapes    []TileShape `json:"shapes" validate:"dive" doc:"Its colliders, from the top left corner of its picture."`
	Trigger   string      `json:"trigger,omitzero" since:"1" doc:"One of the map's triggers, which takes the place of its solids: its shapes, or else the whole cell."`
	Once      bool        `json:"once,omitzero" since:"1" doc:"The animation stops on its last frame, and does not loop."`
}

// TileFrame is a step of an animated tile.
type TileFrame struct {
	ID      int     `json:"id" validate:"gte=0" doc:"The tile to show."`
	Seconds float64 `json:"seconds" validate:"gte=0.001" doc:"For how long."`
}

// TileShape is a collider of a tile: a polygon if it has points, a circle if it has a radius, and else a box.
type TileShape struct {
	X       float64      `json:"x" doc:"The left of a box, the centre of a circle, or what points are relative to."`
	Y       float64      `json:"y" doc:"The top of a box, the centre of a circle, or what points are relative to."`
	Width   float64      `json:"width" validate:"gte=0" doc:"Of a box."`
	Height  float64      `json:"height" validate:"gte=0" doc:"Of a box."`
	Radius  float64      `json:"radius" validate:"gte=0" doc:"Of a circle."`
	Points  [][2]float64 `json:"points" doc:"Of a polygon."`
	OneWay  bool         `json:"oneWay" doc:"It only stops what falls on it."`
	Layer   string       `json:"layer" doc:"The layer of its collider, if not the map's collisionLayer."`
	Trigger string       `json:"trigger,omitzero" since:"1" doc:"One of the map's triggers. The shape is then not solid."`
	Cell    bool         `json:"cell,omitzero" since:"1" doc:"The shape is the whole cell, in place of a box, a circle or a polygon."`
}

// EncodeTiles packs cells, row by row, for a Tilemap's Data.
func EncodeTiles(cells []Tile) string {
	raw := make([]byte, 0, 4*len(cells))
	for _, tile := range cells {
		raw = binary.LittleEndian.AppendUint32(raw, uint32(tile))
	}
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	// Writing to a buffer cannot fail.
	_, _ = writer.Write(raw)
	_ = writer.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}
