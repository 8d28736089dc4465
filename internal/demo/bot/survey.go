package bot

import (
	"cmp"
	"slices"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/spatial"
)

// survey sorts what is in the level by what it means to the hero.
func (b *bot) survey() {
	w := b.w
	colliders, prefabs := ecs.Of[collision.Collider](w), ecs.Of[ecs.PrefabRef](w)
	for _, e := range ecs.NewQuery(w, ecs.All[spatial.Transform]()).AppendEntities(nil) {
		var prefab string
		if ref := prefabs.Get(e); ref != nil {
			prefab = ref.Prefab
		}
		switch prefab {
		case "imp", "wisp", "fireball":
			b.foes = append(b.foes, e)
		case "heart":
			b.hearts = append(b.hearts, e)
		case "waves":
			b.vents = append(b.vents, e)
		case "spring":
			b.springs = append(b.springs, e)
		}
		if ecs.Of[gameplay.OnFire](w).Get(e) != nil {
			b.fires = append(b.fires, e)
		}
		// A spring or a door does nothing to a hero who is still standing in it.
		leadsAway := (prefab == "spring" || prefab == "door") && !b.areaOf(e).grown(heroRadius/2).holds(b.at)
		if c := colliders.Get(e); c != nil && (c.Solid || leadsAway) {
			b.ground.add(obstacle{e, b.areaOf(e), c.Solid && c.Layer != "gap"})
		}
	}
	for _, list := range [][]ecs.Entity{b.foes, b.fires, b.hearts, b.springs, b.vents} {
		slices.SortFunc(list, func(x, y ecs.Entity) int {
			return cmp.Or(cmp.Compare(b.placeOf(x).Sub(b.at).Length(), b.placeOf(y).Sub(b.at).Length()), w.Order(x)-w.Order(y))
		})
	}
}

func (b *bot) placeOf(e ecs.Entity) spatial.Vec {
	return ecs.Of[spatial.Transform](b.w).Get(e).Position()
}

// areaOf is the box round an entity's collider. The demo has no polygons in its levels.
func (b *bot) areaOf(e ecs.Entity) area {
	c := ecs.Of[collision.Collider](b.w).Get(e)
	centre, half := b.placeOf(e).Add(c.Offset), spatial.Vec{X: c.Width, Y: c.Height}.Scale(0.5).Add(spatial.Vec{X: c.Radius, Y: c.Radius})
	return area{centre.Sub(half), centre.Add(half)}
}
