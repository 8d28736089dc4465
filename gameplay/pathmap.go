package gameplay

import (
	"errors"
	"math"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// PathConfig is the "paths" section of the config.
type PathConfig struct {
	CellSize float64 `json:"cellSize" validate:"gte=1" doc:"The side of a cell of the path map, best a little more than a chaser's width. It doubles until the map fits in 512 by 512 cells."`
}

const (
	// maxPathCells bounds each side of the map, and so the cost of a search.
	maxPathCells = 512
	// pathBorder is how many free cells a new layout leaves round the solids.
	pathBorder = 2
)

// PathMap is the Messenger's grid of where the still solids are, which chasers
// steer by. Go code that moves or changes such a solid raises [ecs.Status.Changed].
type PathMap struct {
	// Rebuilds counts how often the grid was made or changed in this scene.
	Rebuilds int

	solids        []bounds // as of the last layout; nothing reads them, but old recordings hash them
	origin        spatial.Vec
	cellSize      float64
	width, height int
	blocked       []uint8
	// cache depends only on the grid, so it need not be saved.
	cache *pathCache `ecs:"-"`
}

// CheckSaved refuses a saved map on which a search would not end; see [ecs.World.DecodeSnapshot].
func (m *PathMap) CheckSaved() error {
	fits := min(m.width, m.height) >= 0 && max(m.width, m.height) <= maxPathCells && len(m.blocked) == m.width*m.height
	if !fits || m.width > 0 && !slices.Contains(m.blocked, 0) {
		return errors.New("its grid is malformed")
	}
	return nil
}

func installPathMap(w *ecs.World) {
	scenes.RegisterConfig(w, "paths", PathConfig{CellSize: 16}, scenes.Doc("The map that chasers find their way by."))
	ecs.ShareSceneCollection(w, func(string) PathMap { return PathMap{} })
}

// layOut covers an area with free cells, and adds a border to walk round it by.
func (m *PathMap) layOut(area bounds) {
	m.cache = nil
	for size := area.High.Sub(area.Low); max(size.X, size.Y)/m.cellSize > maxPathCells-2*pathBorder-2; {
		m.cellSize *= 2
	}
	first := spatial.Vec{X: math.Floor(area.Low.X/m.cellSize) - pathBorder, Y: math.Floor(area.Low.Y/m.cellSize) - pathBorder}
	m.origin = first.Scale(m.cellSize)
	m.width = int(math.Ceil(area.High.X/m.cellSize)-first.X) + pathBorder
	m.height = int(math.Ceil(area.High.Y/m.cellSize)-first.Y) + pathBorder
	m.blocked = make([]uint8, m.width*m.height)
}

// holds reports whether a box is at least margin cells inside the map's edges.
func (m *PathMap) holds(b bounds, margin float64) bool {
	low, high := m.inCells(b.Low), m.inCells(b.High)
	return low.X >= margin && low.Y >= margin && high.X <= float64(m.width)-margin && high.Y <= float64(m.height)-margin
}

// inCells gives a point in cells from the map's corner.
func (m *PathMap) inCells(p spatial.Vec) spatial.Vec {
	return spatial.Vec{X: (p.X - m.origin.X) / m.cellSize, Y: (p.Y - m.origin.Y) / m.cellSize}
}

// covers takes a point in cells.
func (m *PathMap) covers(p spatial.Vec) bool {
	return p.X >= 0 && p.Y >= 0 && p.X < float64(m.width) && p.Y < float64(m.height)
}

// cellAt is the cell that holds a point in cells, or the nearest one.
func (m *PathMap) cellAt(p spatial.Vec) (x, y int) {
	return clampCell(p.X, m.width), clampCell(p.Y, m.height)
}

func clampCell(at float64, cells int) int {
	if at >= float64(cells) {
		return cells - 1
	}
	if at > 0 { // Not so for a NaN.
		return int(at)
	}
	return 0
}

func (m *PathMap) centre(x, y int) spatial.Vec {
	return spatial.Vec{X: m.origin.X + float64((float64(x)+0.5)*m.cellSize), Y: m.origin.Y + float64((float64(y)+0.5)*m.cellSize)}
}

func (m *PathMap) free(x, y int) bool {
	return x >= 0 && y >= 0 && x < m.width && y < m.height && m.blocked[y*m.width+x] == 0
}

// setBlocked changes one cell, and reports whether it differed.
func (m *PathMap) setBlocked(x, y int, blocked bool) bool {
	if m.free(x, y) != blocked {
		return false
	}
	m.blocked[y*m.width+x] = 0
	if blocked {
		m.blocked[y*m.width+x] = 1
	}
	if m.cache != nil {
		m.cache.edit(x, y, blocked)
	}
	return true
}
