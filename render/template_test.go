package render

import (
	"slices"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
	"github.com/hajimehoshi/ebiten/v2"
)

func TestASpriteIsDrawnAmongOthersAsItIsAlone(t *testing.T) {
	b := start(t, map[string]string{"main": `{"entities": [{"name": "eye", "components": {"Transform": {"x": 16, "y": 8}, "Camera": {"zoom": 2},
		"Sprite": {"image": "sheet.png", "hidden": true}}}, {"components": {"Sprite": {"image": "other.png", "hidden": true}}}]}`})
	changes := []func(*view.Sprite){
		func(s *view.Sprite) { s.Image = "other.png" },
		func(s *view.Sprite) { s.Frame = 3 },
		func(s *view.Sprite) { s.Frame = 5 },
		func(s *view.Sprite) { s.FrameWidth = 1 },
		func(s *view.Sprite) { s.FrameHeight = 1 },
		func(s *view.Sprite) { s.Spacing, s.Frame = 1, 1 },
		func(s *view.Sprite) { s.Source.X = 2 },
		func(s *view.Sprite) { s.Source.Y, s.Source.Height = 1, 1 },
		func(s *view.Sprite) { s.Source.Width, s.Frame = 2, 1 },
		func(s *view.Sprite) { s.Source.Height = 1 },
		func(s *view.Sprite) { s.Origin.X = 4 },
		func(s *view.Sprite) { s.Origin.Y = -2 },
		func(s *view.Sprite) { s.Drift.X = 0.5 },
		func(s *view.Sprite) { s.Drift.Y = 0.25 },
		func(s *view.Sprite) { s.FlipX = true },
		func(s *view.Sprite) { s.FlipY = true },
		func(s *view.Sprite) { s.Scale = 32 },
		func(s *view.Sprite) { s.ScaleX = -2 },
		func(s *view.Sprite) { s.Rotation = 90 },
		func(s *view.Sprite) { s.Opacity = 0.5 },
		func(s *view.Sprite) { s.Tint = "#f00" },
	}
	random, sprites := ecs.NewRand(1), ecs.Of[view.Sprite](b.World)
	var all []ecs.Entity
	for i := range 600 {
		s := view.Sprite{Image: "sheet.png", FrameWidth: 2, Source: view.Rect{Width: 6, Height: 2}}
		for range i % 4 {
			changes[random.Int(0, len(changes)-1)](&s)
		}
		e, err := b.World.Create(spatial.Transform{X: float64(random.Int(-170, 170)), Y: float64(random.Int(-90, 90))}, s)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, e)
	}
	b.World.Tick()
	b.r.AfterTick()
	together := slices.Clone(b.draw(1))
	var alone []ebiten.Vertex
	for _, e := range all {
		for _, other := range all {
			sprites.Get(other).Hidden = other != e
		}
		alone = append(alone, b.draw(1)...)
	}
	if len(alone) < 4*400 || !slices.Equal(together, alone) {
		t.Errorf("%d vertices together differ from %d alone", len(together), len(alone))
	}
}
