package render

import (
	"cmp"
	"slices"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// part is a Sprite, a Shape or a Bar, with all that decides its place in the order.
type part struct {
	entity          ecs.Entity
	kind            kind
	onScreen, ySort bool
	layer           int
	y               float64
}

// sortedAfresh reads the world, and uses nothing that the list keeps.
func sortedAfresh(w *ecs.World) (parts []part) {
	for _, e := range ecs.NewQuery(w, ecs.All[spatial.Transform](), ecs.IncludeFrozen()).AppendEntities(nil) {
		onScreen := view.Of(w).Layout(e).OnScreen
		if s := ecs.Of[view.Sprite](w).Read(e); s != nil {
			parts = append(parts, part{e, spriteKind, onScreen, s.YSort, s.Layer, 0})
			if s.YSort {
				parts[len(parts)-1].y = ecs.Of[spatial.Transform](w).Read(e).Y
			}
		}
		if s := ecs.Of[view.Shape](w).Read(e); s != nil {
			parts = append(parts, part{entity: e, kind: shapeKind, onScreen: onScreen, layer: s.Layer})
		}
		if s := ecs.Of[view.Bar](w).Read(e); s != nil {
			parts = append(parts, part{entity: e, kind: barKind, onScreen: onScreen, layer: s.Layer})
		}
	}
	rank := map[bool]int{true: 1}
	slices.SortFunc(parts, func(a, b part) int {
		return cmp.Or(rank[a.onScreen]-rank[b.onScreen], a.layer-b.layer, rank[a.ySort]-rank[b.ySort], cmp.Compare(a.y, b.y),
			w.Order(a.entity)-w.Order(b.entity), int(a.kind)-int(b.kind))
	})
	return parts
}

func TestTheOrderFollowsEveryChange(t *testing.T) {
	b, random := start(t, onescene.Main(`{"components": {"Backdrop": {"image": "sheet.png", "layer": -1}}}`)), ecs.NewRand(1)
	w, sprites := b.World, ecs.Of[view.Sprite](b.World)
	sprite := func() view.Sprite {
		return view.Sprite{Image: "sheet.png", Layer: random.Int(0, 2), YSort: random.Int(0, 3) == 0}
	}
	place := func() spatial.Transform { return spatial.Transform{Y: float64(random.Int(0, 9))} }
	var all []ecs.Entity
	create := func(components ...any) ecs.Entity {
		e, err := w.Create(components...)
		if err != nil {
			t.Fatal(err)
		}
		return e
	}
	parents := []ecs.Entity{{}, create(spatial.Transform{}), create(spatial.Transform{}, scenes.UI{})}
	for range 400 {
		all = append(all, create(place(), sprite()))
	}
	before := w.Snapshot()
	for frame := range 1500 {
		// A few changes are put into the order, and many have it sorted again.
		for range [...]int{1, 1, 1, 3, 3, 80}[random.Int(0, 5)] {
			at := random.Int(0, len(all)-1)
			switch e := all[at]; random.Int(0, 13) {
			case 0, 1, 2:
				w.Destroy(e)
				all[at] = create(place(), sprite())
			case 3:
				w.Set(e, sprite())
			case 4:
				sprites.Remove(e)
			case 5:
				w.Set(e, place())
			case 6:
				w.Set(e, view.Shape{Width: 1, Height: 1, Layer: random.Int(0, 2)})
			case 7:
				w.Set(e, view.Bar{Max: 1, Layer: random.Int(0, 2)})
			case 8, 9:
				w.SetParent(e, parents[random.Int(0, 2)])
			case 10:
				if ui := ecs.Of[scenes.UI](w); ui.Read(parents[1]) == nil {
					ui.Add(parents[1], scenes.UI{})
				} else {
					ui.Remove(parents[1])
				}
			case 11:
				if s := sprites.Get(e); s != nil && random.Int(0, 9) == 0 {
					s.Layer = random.Int(0, 2)
				}
			case 12:
				if random.Int(0, 40) == 0 && w.Restore(before) != nil {
					t.Fatal("no restore")
				}
			default:
				b.r.AfterTick()
			}
		}
		b.draw(1)
		want, got := sortedAfresh(w), b.r.list.order[1:]
		if !slices.EqualFunc(want, got, func(p part, entry ranked) bool {
			it := b.r.list.itemOf(entry)
			return it.entity == p.entity && it.kind == p.kind && it.onScreen == p.onScreen &&
				it.transform == ecs.Of[spatial.Transform](w).Read(p.entity) && (p.kind != spriteKind || it.sprite == sprites.Read(p.entity))
		}) {
			t.Fatalf("frame %d has %d items, and is not the %d that a fresh sort gives", frame, len(got), len(want))
		}
	}
}
