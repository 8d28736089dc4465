package render

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
	"github.com/hajimehoshi/ebiten/v2"
)

// One renderer keeps what it can, and its twin is made to forget before each frame.
func TestKeptSpritesAreDrawnAsFreshOnesAre(t *testing.T) {
	const sprite = `{"components": {"Transform": {"x": 50, "y": 50}, "Velocity": {"x": 7, "y": 3}, "Sprite": {"image": "sheet.png", "frameWidth": 2}}},`
	crowd := onescene.Main(`{"name": "eye", "components": {"Transform": {}, "Camera": {}, "Backdrop": {"image": "other.png"}}},` + strings.Repeat(sprite, 200))
	var frames [2][][]float32
	for twin := range frames {
		b, random := start(t, crowd), ecs.NewRand(1)
		w, sprites := b.World, ecs.Of[view.Sprite](b.World)
		all, before := ecs.NewQuery(w, ecs.All[view.Sprite]()).AppendEntities(nil), w.Snapshot()
		held, own := &view.Sprite{}, ecs.NewQuery1[view.Sprite](w, ecs.All[view.InView]())
		for range 300 {
			e := all[random.Int(0, len(all)-1)]
			switch changed := (view.Sprite{Image: "other.png", Layer: random.Int(0, 2), YSort: random.Int(0, 3) == 0, Tint: "red"}); random.Int(0, 40) {
			case 0, 1:
				w.Set(e, changed)
			case 2:
				if sprites.Read(e) != nil && random.Int(0, 3) == 0 {
					held = sprites.Get(e)
				}
			case 3:
				sprites.Remove(e)
			case 4, 5:
				sprites.Add(e, changed)
			case 6:
				w.Set(e, view.Opacity{Value: 0.5})
			case 7:
				w.Set(e, scenes.UI{})
			case 8:
				w.Set(e, spatial.Transform{X: 9, Rotation: float64(30 * random.Int(0, 1))})
			case 9:
				w.Set(w.Find("eye"), view.Camera{Zoom: random.Float(1, 3)})
			case 10:
				w.Set(e, view.InView{})
			case 11:
				own.Each(func(_ ecs.Entity, s *view.Sprite) { s.FlipX = !s.FlipX })
			case 12:
				if random.Int(0, 4) == 0 && w.Restore(before) != nil {
					t.Fatal("no restore")
				}
			default:
				if slices.ContainsFunc(all, func(e ecs.Entity) bool { return sprites.Read(e) == held }) {
					held.Layer, held.ScaleX = random.Int(0, 2), random.Float(1, 2)
				}
				b.Run(1)
			}
			if twin == 1 {
				b.r.stills.forget()
				b.r.list.clear()
			}
			var frame []float32
			for _, v := range b.draw(0.5) {
				frame = append(frame, v.DstX, v.DstY, v.SrcX, v.SrcY, v.ColorR, v.ColorG, v.ColorB, v.ColorA, v.Custom0, v.Custom1)
			}
			frames[twin] = append(frames[twin], frame)
		}
		if !slices.ContainsFunc(all, func(e ecs.Entity) bool { return b.r.stills.has(uint32(e.Index())) }) {
			t.Error("nothing is kept")
		}
	}
	for i := range frames[0] {
		if !slices.Equal(frames[0][i], frames[1][i]) {
			t.Fatalf("frame %d differs", i)
		}
	}
}

func TestKeptSpritesFillBatchesAmongQuadsAndThoseOutOfSight(t *testing.T) {
	var entities []string
	for i := range 4000 {
		x, rotation := i%600, 0
		if i%3 == 0 {
			x = -900
		} else if i%700 == 1 {
			rotation = 30
		}
		entities = append(entities, fmt.Sprintf(`{"components": {"Transform": {"x": %d, "y": 9, "rotation": %d}, %s}}`, x, rotation, sprite))
	}
	b := start(t, onescene.Main(strings.Join(entities, ",")))
	var frames [2][][2]float32
	for i := range frames {
		b.r.batch.submit = func(vertices []ebiten.Vertex) {
			for _, index := range b.r.batch.indices[:b.r.batch.indexCount] {
				frames[i] = append(frames[i], [2]float32{vertices[index].DstX, vertices[index].DstY})
			}
		}
		b.r.Draw(b.screen, 1)
	}
	if len(frames[0]) < 2*batchVertices || !b.r.stills.has(b.r.list.order[2].item) || !slices.Equal(frames[0], frames[1]) {
		t.Errorf("the first frame has %d corners, and the second %d, which should be the same and kept", len(frames[0]), len(frames[1]))
	}
}
