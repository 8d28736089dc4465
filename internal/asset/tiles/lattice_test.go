package tiles_test

import (
	"image"
	"slices"
	"testing"

	"github.com/flintecs/flint/internal/asset/tiles"
	"pgregory.net/rapid"
)

func anyGrid(t *rapid.T) *tiles.Grid {
	between := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "n") }
	cell := image.Pt(between(2, 13), between(2, 13))
	g := &tiles.Grid{Left: between(-5, 5), Top: between(-5, 5), Columns: between(1, 20), Rows: between(1, 5)}
	g.Lattice = tiles.NewLattice(tiles.Kind(between(0, 3)), cell, between(0, min(cell.X, cell.Y)), between(0, 1) == 1)
	g.Cells = make([]uint32, g.Columns*g.Rows)
	return g
}

// inside is for a convex polygon that runs clockwise.
func inside(points [][2]float64, x, y float64) bool {
	for i, a := range points {
		if b := points[(i+1)%len(points)]; (b[0]-a[0])*(y-a[1]) < (b[1]-a[1])*(x-a[0])-1e-9 {
			return false
		}
	}
	return true
}

func TestCornersAreTileds(t *testing.T) {
	for _, c := range []struct {
		lattice tiles.Lattice
		want    [2]float64
	}{
		{tiles.NewLattice(tiles.Isometric, image.Pt(32, 16), 0, false), [2]float64{64, 16}},
		{tiles.NewLattice(tiles.ShiftedRows, image.Pt(32, 16), 0, false), [2]float64{112, -8}},
		{tiles.NewLattice(tiles.ShiftedRows, image.Pt(15, 12), 6, true), [2]float64{42, -9}},
		{tiles.NewLattice(tiles.ShiftedColumns, image.Pt(60, 60), 30, false), [2]float64{135, -30}},
	} {
		if x, y := c.lattice.Corner(3, -1); [2]float64{x, y} != c.want {
			t.Errorf("%+v has cell 3, -1 at %v, %v, want %v", c.lattice, x, y, c.want)
		}
	}
}

func TestAPointIsInTheOutlineOfItsCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := anyGrid(t).Lattice
		for i := range 900 {
			x, y := float64(i%30)*1.25-19, float64(i/30)*1.25-19
			column, row, ok := l.CellAt(x, y)
			left, top := l.Corner(column, row)
			inBox := x >= left && x <= left+l.Width && y >= top && y <= top+l.Height
			if !ok || !inBox || l.Kind != tiles.Orthogonal && !inside(l.Outline(), x-left, y-top) {
				t.Fatalf("%+v puts %v, %v in cell %d, %d", l, x, y, column, row)
			}
		}
	})
}

func TestRunsVisitTheCellsInSightOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGrid(t)
		l, low := &g.Lattice, rapid.IntRange(-15, 30).Draw(t, "low")
		high, span := low+rapid.IntRange(0, 50).Draw(t, "width"), l.Span(g.Area())
		var got, want []int
		for line := span.Min.Y - 2; line < span.Max.Y+2; line++ {
			run := g.Run(line, low, high)
			for n := range run.Count {
				cell := run.First + n*run.Stride
				if x, y := l.Corner(g.Place(cell)); x != run.X+float64(n)*run.Pitch || y != float64(line)*l.StepY {
					t.Fatalf("cell %d of %+v in line %d is at %v, %v", n, run, line, x, y)
				}
				got = append(got, cell)
			}
		}
		var lefts, tops []float64
		for cell := range g.Cells {
			x, y := l.Corner(g.Place(cell))
			if lefts, tops = append(lefts, x), append(tops, y); x >= float64(low)*l.StepX && x < float64(high)*l.StepX {
				want = append(want, cell)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("visited %v, want %v", got, want)
		}
		if b := l.Bounds(g.Area()); b.Left != slices.Min(lefts) || b.Top != slices.Min(tops) || b.Right != slices.Max(lefts)+l.Width || b.Bottom != slices.Max(tops)+l.Height {
			t.Fatalf("the bounds are %+v", b)
		}
	})
}

func TestStretchesCoverEachSolidCellOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := rapid.Custom(anyGrid).Filter(func(g *tiles.Grid) bool { return g.Lattice.Kind != tiles.Orthogonal }).Draw(t, "grid")
		l, layers := &g.Lattice, []string{"", "rock", "ice"}
		g.Looks = make([]tiles.Look, len(layers))
		for i := 1; i < len(layers); i++ {
			g.Looks[i].Shapes = []tiles.Shape{{Surface: tiles.Surface{Layer: layers[i]}, Points: l.Outline(), Whole: true}}
		}
		g.Cells = rapid.SliceOfN(rapid.Uint32Range(0, 2), len(g.Cells), len(g.Cells)).Draw(t, "cells")
		shapes := g.Shapes(len(g.Cells))
		for cell, look := range g.Cells {
			x, y := l.Corner(g.Place(cell))
			covered := ""
			for _, s := range shapes {
				if inside(s.Points, x+l.Width/2-s.Left, y+l.Height/2-s.Top) {
					covered += s.Layer
				}
			}
			if covered != layers[look] {
				t.Fatalf("cell %d is covered by %q, want %q", cell, covered, layers[look])
			}
		}
	})
}
