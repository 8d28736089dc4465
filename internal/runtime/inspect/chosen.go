package inspect

import (
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// chosen is what was last seen of the selected entity, by which it is known when a reload has made it again.
type chosen struct {
	asked    string
	entity   ecs.Entity
	prefab   string
	at       spatial.Vec
	reloaded bool
}

// follow returns the entity of a handle or, if that has been made again, its successor.
func (c *chosen) follow(w *ecs.World, handle, name string) ecs.Entity {
	e := find(w, handle)
	if name != "" && name != handle && (e.IsZero() || label(w, e) != name) {
		e = w.Find(name)
	}
	if e.IsZero() && !c.entity.IsZero() && (handle == c.asked || handle == c.entity.String()) {
		if e = c.entity; !w.Alive(e) {
			e = c.successor(w, name == "" || name == handle)
		}
	}
	*c = chosen{asked: handle, entity: e}
	if !e.IsZero() {
		c.prefab, c.at = rowOf(w, e).Prefab, positionOf(w, e)
	}
	return e
}

// successor is the nearest entity of the same prefab, for one that has no name.
func (c *chosen) successor(w *ecs.World, unnamed bool) (nearest ecs.Entity) {
	if !c.reloaded || !unnamed {
		return nearest
	}
	least := math.Inf(1)
	for _, e := range everyone(w) {
		row, gap := rowOf(w, e), positionOf(w, e).Sub(c.at)
		if far := math.Abs(gap.X) + math.Abs(gap.Y); row.Name == row.ID && row.Prefab == c.prefab && far < least {
			nearest, least = e, far
		}
	}
	return nearest
}

func positionOf(w *ecs.World, e ecs.Entity) (at spatial.Vec) {
	if t := ecs.Of[spatial.Transform](w).Stored(e); t != nil {
		at = t.Position()
	}
	return at
}
