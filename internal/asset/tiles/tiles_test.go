package tiles_test

import (
	"image"
	"testing"

	"github.com/flintecs/flint/internal/asset/tiles"
	"pgregory.net/rapid"
)

func TestMergedBoxesCoverEachSolidCellOnce(t *testing.T) {
	layers := []string{"", "rock", "ice"}
	looks := make([]tiles.Look, len(layers))
	for i := 1; i < len(looks); i++ {
		looks[i].Shapes = []tiles.Shape{{Surface: tiles.Surface{Layer: layers[i]}, Right: 4, Bottom: 2}}
	}
	rapid.Check(t, func(t *rapid.T) {
		g := tiles.Grid{Columns: rapid.IntRange(1, 8).Draw(t, "columns"), Lattice: tiles.NewLattice(tiles.Orthogonal, image.Pt(4, 2), 0, false),
			Rows: rapid.IntRange(1, 8).Draw(t, "rows"), Looks: looks}
		g.Cells = rapid.SliceOfN(rapid.Uint32Range(0, 2), g.Columns*g.Rows, g.Columns*g.Rows).Draw(t, "cells")
		covered := make([]string, len(g.Cells))
		for _, s := range g.Shapes(len(g.Cells)) {
			for y := int(s.Top) / 2; y < int(s.Bottom)/2; y++ {
				for x := int(s.Left) / 4; x < int(s.Right)/4; x++ {
					covered[y*g.Columns+x] += s.Layer
				}
			}
		}
		for i, look := range g.Cells {
			if covered[i] != layers[look] {
				t.Fatalf("cell %d is covered by %q, want %q", i, covered[i], layers[look])
			}
		}
	})
}

func TestShapesStopsPastItsLimit(t *testing.T) {
	g := tiles.Grid{Columns: 101, Rows: 101, Looks: []tiles.Look{{}, {Shapes: []tiles.Shape{{Right: 1, Bottom: 1}}}}}
	g.Lattice = tiles.NewLattice(tiles.Orthogonal, image.Pt(1, 1), 0, false)
	for i := range g.Columns * g.Rows {
		g.Cells = append(g.Cells, uint32(i%2))
	}
	if all, few := len(g.Shapes(5100)), len(g.Shapes(70)); all != 5100 || few <= 70 || few > 140 {
		t.Errorf("got %d shapes, and %d with a limit of 70", all, few)
	}
}
