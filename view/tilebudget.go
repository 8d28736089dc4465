package view

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

// Compressed data and prefabs let a small file ask for any number of tiles, so all of a world's Tilemaps share one
// budget. It is counted in cells, and what takes more memory than a cell counts as several.
const (
	maxWorldCells = 8 * MaxTiles
	lookCost      = 64
	pointCost     = 16
	tooManyCells  = "with this one, the tilemaps pass the limit of 134,217,728 cells"

	tooManyColliders = "with these, the solid tiles need more colliders than the limit of 1,000,000 entities in a world"
)

// spend adds to the grid's cost. If that leaves no room, it reports so and returns false.
func (b *gridBuilder) spend(field string, cost int64) bool {
	if b.cost += cost; b.cost > b.room {
		b.report(field, tooManyCells)
	}
	return b.cost <= b.room
}

// spendOnShapes counts the collision shapes in the cells, which are all visited to make the colliders.
func (b *gridBuilder) spendOnShapes() {
	costs := make([]int64, len(b.grid.Looks))
	for i, look := range b.grid.Looks {
		costs[i] = int64(max(0, len(look.Shapes)-1)) // the first counts as the cell itself
		for _, shape := range look.Shapes {
			if !shape.Whole {
				costs[i] += pointCost * int64(len(shape.Points))
			}
		}
	}
	var cost int64
	for _, look := range b.grid.Cells {
		cost += costs[look]
		b.shapes += int64(len(b.grid.Looks[look].Shapes))
	}
	if cost > 0 && !b.spend("", cost) {
		b.grid.Columns, b.grid.Rows, b.grid.Cells = 0, 0, nil
	}
}

// cellsLeft returns what the Tilemaps that are decoded leave of the budget.
func (v *View) cellsLeft() int64 {
	room := int64(maxWorldCells)
	for e, m := range v.allTilemaps.All() {
		if m.decoded {
			room -= v.builder(e).cost
		}
	}
	return room
}

func checkTilemaps(r *scenes.Review) {
	// Instances of a prefab share one Tilemap, which is built once and counted for each.
	type size struct {
		cost, colliders int64
	}
	sizes, room, colliders := map[*Tilemap]size{}, int64(maxWorldCells), int64(0)
	for at, m := range scenes.Each[Tilemap](r) {
		s, known := sizes[m]
		if !known {
			b := buildGrid(m, room, r.Asset, at.Fault)
			if b.cost > room {
				return
			}
			// Merging is slow, and few maps have enough shapes for the number after it to matter.
			if s.cost = b.cost; b.shapes > ecs.MaxEntities/16 {
				s.colliders = int64(len(b.grid.Shapes(ecs.MaxEntities)))
			}
			sizes[m] = s
		}
		if room -= s.cost; room < 0 {
			at.Fault("", tooManyCells)
			return
		}
		if colliders += s.colliders; colliders >= ecs.MaxEntities {
			at.Fault("", tooManyColliders)
			return
		}
	}
}
