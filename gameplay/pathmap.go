package gameplay

import (
	"errors"
	"math"
	"slices"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// PathConfig is the "paths" section of the config.
type PathConfig struct {
	CellSize float64 `json:"cellSize" validate:"gte=1" doc:"The side of a cell of the path map, best a little more than a chaser's width. It doubles until the map fits in 512 by 512 cells."`
}

// maxPathCells bounds each side of the map, and so the cost of a search.
const maxPathCells = 512

// PathMap is the Messenger's grid of where the still solids are, which chasers
// steer by. Go code that moves or changes such a solid raises [ecs.Status.Changed].
type PathMap struct {
	// Rebuilds counts how often the grid was made in this scene.
	Rebuilds int

	solids        []bounds
	origin        spatial.Vec
	cellSize      float64
	width, height int
	blocked       []uint8
	// fields depend only on the grid and their goal, so they need not be saved.
	fields *fields `ecs:"-"`
}

// CheckSaved refuses a saved map on which a search would not end; see [ecs.World.DecodeSnapshot].
func (m *PathMap) CheckSaved() error {
	fits := min(m.width, m.height) >= 0 && max(m.width, m.height) <= maxPathCells && len(m.blocked) == m.width*m.height
	if !fits || m.width > 0 && !slices.Contains(m.blocked, 0) {
		return errors.New("its grid is malformed")
	}
	return nil
}

type bounds struct{ Low, High spatial.Vec }

func (b bounds) with(p spatial.Vec) bounds {
	return bounds{spatial.Vec{X: min(b.Low.X, p.X), Y: min(b.Low.Y, p.Y)}, spatial.Vec{X: max(b.High.X, p.X), Y: max(b.High.Y, p.Y)}}
}

func installPathMap(w *ecs.World) {
	scenes.RegisterConfig(w, "paths", PathConfig{CellSize: 16}, scenes.Doc("The map that chasers find their way by."))
	ecs.ShareSceneCollection(w, func(string) PathMap { return PathMap{} })
}

// PathMaps is the system that rebuilds the [PathMap], in scenes that have
// chasers and when the still solids differ. It belongs in UpdateOnChange.
func PathMaps(w *ecs.World) ecs.System {
	paths, space, velocities := ecs.Shared[PathMap](w), collision.SpaceOf(w), ecs.Of[spatial.Velocity](w)
	still := ecs.NewQuery2[collision.Collider, spatial.Transform](w, ecs.Exclude[spatial.Velocity]())
	filter := collision.Filter{SolidsOnly: true, Accept: func(e ecs.Entity) bool { return velocities.Get(e) == nil }}
	var solids []bounds
	var corners []spatial.Vec
	return ecs.System{Name: "gameplay.PathMaps", When: ecs.NewQuery(w, ecs.All[Chaser]()).Any, Update: func() {
		solids = solids[:0]
		for _, solid := range still.All() {
			if !solid.A.Solid {
				continue
			}
			if corners = collision.AppendOutline(corners[:0], solid.A, *solid.B); len(corners) > 0 {
				around := bounds{corners[0], corners[0]}
				for _, corner := range corners {
					around = around.with(corner)
				}
				if around.High.Sub(around.Low).Length() < math.Inf(1) {
					solids = append(solids, around)
				}
			}
		}
		if paths.Rebuilds == 0 || !slices.Equal(solids, paths.solids) {
			// The hash tells nil from empty, and must not see whether the buffer has been used.
			*paths = PathMap{Rebuilds: paths.Rebuilds + 1, solids: append([]bounds(nil), solids...), cellSize: ecs.Config[PathConfig](w).CellSize}
			paths.layOut()
			paths.block(space, filter)
		}
	}}
}

// layOut covers the solids with cells, and leaves a free border to walk round them by.
func (m *PathMap) layOut() {
	if len(m.solids) == 0 {
		return
	}
	all := m.solids[0]
	for _, solid := range m.solids {
		all = all.with(solid.Low).with(solid.High)
	}
	const border = 2
	for size := all.High.Sub(all.Low); max(size.X, size.Y)/m.cellSize > maxPathCells-2*border-2; {
		m.cellSize *= 2
	}
	first := spatial.Vec{X: math.Floor(all.Low.X/m.cellSize) - border, Y: math.Floor(all.Low.Y/m.cellSize) - border}
	m.origin = first.Scale(m.cellSize)
	m.width, m.height = int(math.Ceil(all.High.X/m.cellSize)-first.X)+border, int(math.Ceil(all.High.Y/m.cellSize)-first.Y)+border
	m.blocked = make([]uint8, m.width*m.height)
}

func (m *PathMap) block(space *collision.Space, filter collision.Filter) {
	var hits []collision.Hit
	for _, solid := range m.solids {
		low, high := m.cellAt(solid.Low), m.cellAt(solid.High)
		for y := low / m.width; y <= high/m.width; y++ {
			for cell := y*m.width + low%m.width; cell <= y*m.width+high%m.width; cell++ {
				if m.blocked[cell] == 0 {
					hits = space.OverlapBox(hits[:0], m.centre(cell), spatial.Vec{X: m.cellSize, Y: m.cellSize}, 0, filter)
					m.blocked[cell] = uint8(min(len(hits), 1))
				}
			}
		}
	}
}

// cellAt is the cell that holds p, or the nearest one.
func (m *PathMap) cellAt(p spatial.Vec) int {
	along := func(distance float64, cells int) int {
		if distance > 0 { // Not so for a NaN.
			return int(min(distance/m.cellSize, float64(cells-1)))
		}
		return 0
	}
	return along(p.Y-m.origin.Y, m.height)*m.width + along(p.X-m.origin.X, m.width)
}

func (m *PathMap) centre(cell int) spatial.Vec {
	return m.origin.Add(spatial.Vec{X: float64(cell%m.width) + 0.5, Y: float64(cell/m.width) + 0.5}.Scale(m.cellSize))
}

func (m *PathMap) free(x, y int) bool {
	return x >= 0 && y >= 0 && x < m.width && y < m.height && m.blocked[y*m.width+x] == 0
}
