package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
	"github.com/hajimehoshi/ebiten/v2"
	"pgregory.net/rapid"
)

// bench draws as far as the vertices. The tests in the browser look at pixels.
type bench struct {
	*onescene.Running
	r        *Renderer
	screen   *ebiten.Image
	vertices []ebiten.Vertex
	batches  int
}

func start(t *testing.T, scenes map[string]string) *bench {
	t.Helper()
	art := map[string][]byte{"sheet.png": testart.PNG("RRGGBBYY", "RRGGBBYY"), "other.png": testart.PNG("RRG", "RRG")}
	g := onescene.Game{Scenes: scenes, Art: art}.Start(t)
	b := &bench{Running: g, r: New(g.World), screen: ebiten.NewImage(640, 360)}
	g.AfterTick = b.r.AfterTick
	b.r.batch.submit = b.keep
	return b
}

// keep notes a batch, with a fourth vertex for each sprite that is one triangle.
func (b *bench) keep(vertices []ebiten.Vertex) {
	b.batches++
	for len(vertices) > 0 {
		n := 4
		if vertices[1].Custom0 != 0 {
			n = 3
		}
		b.vertices = append(append(b.vertices, vertices[:3]...), vertices[n-1])
		vertices = vertices[n:]
	}
}

// draw returns the vertices of a frame, less those of the background.
func (b *bench) draw(alpha float64) []ebiten.Vertex {
	b.vertices, b.batches = b.vertices[:0], 0
	b.r.Draw(b.screen, alpha)
	return b.vertices[4:]
}

func (b *bench) lefts(alpha float64) (lefts []float32) {
	for q := range slices.Chunk(b.draw(alpha), 4) {
		lefts = append(lefts, q[0].DstX)
	}
	return lefts
}

func (b *bench) wantLefts(t *testing.T, alpha float64, want ...float32) {
	t.Helper()
	if got := b.lefts(alpha); !slices.Equal(got, want) {
		t.Errorf("tick %d at %v: quads start at %v, want %v", b.World.Now(), alpha, got, want)
	}
}

const sprite = `"Sprite": {"image": "sheet.png", "frameWidth": 2}`

func TestMotionIsInterpolatedButNotATransition(t *testing.T) {
	b := start(t, onescene.Main(`{"name": "it", "components": {"Transform": {"x": 101, "y": 9}, "Velocity": {"x": 600}, `+sprite+`},
		"children": [{"components": {"Transform": {"x": 20}, "Shape": {"width": 2, "height": 2}}}]}`))
	b.wantLefts(t, 0, 100, 120)
	b.Run(2)
	b.wantLefts(t, 0, 110, 130)
	b.wantLefts(t, 0.5, 115, 135)
	b.wantLefts(t, 1, 120, 140)
	ecs.SingleFireOf[spatial.Transition](b.World).Fire(b.World.Find("it"), spatial.TransitionTo(spatial.Vec{X: 201, Y: 9}))
	b.Run(1)
	b.wantLefts(t, 0.5, 200, 220)
	b.Run(1)
	b.wantLefts(t, 0.5, 205, 225)
}

func TestWhatTheCameraFollowsStandsStill(t *testing.T) {
	b := start(t, onescene.Main(`{"components": {"Transform": {}, "Velocity": {"x": 77}, "Camera": {}, `+sprite+`}}`))
	for range 60 {
		b.Run(1)
		b.wantLefts(t, 0.3, 319)
	}
}

func TestOrderMatchesAPlainSort(t *testing.T) {
	b := start(t, map[string]string{"main": `{"entities": [], "preload": ["sheet.png"]}`})
	w, made := b.World, 0
	sprites, transforms := ecs.Of[view.Sprite](w), ecs.Of[spatial.Transform](w)
	rapid.Check(t, func(rt *rapid.T) {
		var all []ecs.Entity
		defer func() {
			for _, e := range all {
				w.Destroy(e)
			}
		}()
		for made = 0; made < 30; made++ {
			e, err := w.Create(spatial.Transform{X: float64(made + 1), Y: 9}, view.Sprite{Image: "sheet.png", FrameWidth: 2})
			if err != nil {
				rt.Fatal(err)
			}
			all = append(all, e)
			i := rapid.IntRange(0, len(all)-1).Draw(rt, "entity")
			switch e = all[i]; rapid.IntRange(0, 4).Draw(rt, "change") {
			case 0:
				sprites.Get(e).Layer = rapid.SampledFrom([]int{-300, -1, 0, 1, 300}).Draw(rt, "layer")
			case 1, 2:
				sprites.Get(e).YSort, sprites.Get(e).SortOffset = true, float64(rapid.IntRange(-24, 4).Draw(rt, "offset"))/2
			case 3:
				ecs.Of[spatial.Velocity](w).Add(e, spatial.Velocity{})
			case 4:
				w.Destroy(e)
				all = slices.Delete(all, i, i+1)
			}
			y := func(e ecs.Entity) float64 {
				if s := sprites.Get(e); s.YSort {
					return s.SortOffset
				}
				return math.Inf(-1)
			}
			var want []float32
			for _, e := range slices.SortedStableFunc(slices.Values(all), func(a, b ecs.Entity) int {
				return cmp.Or(sprites.Get(a).Layer-sprites.Get(b).Layer, cmp.Compare(y(a), y(b)))
			}) {
				want = append(want, float32(transforms.Get(e).X-1))
			}
			if got := b.lefts(1); !slices.Equal(got, want) {
				rt.Fatalf("drawn as %v, want %v", got, want)
			}
		}
	})
}

func TestAFrameAllocatesNothingAndChangesNothing(t *testing.T) {
	scene := map[string]string{"main": `{"entities": [
		{"name": "hero", "components": {"Transform": {"rotation": 5}, "Velocity": {"x": 60, "y": 60}, "Camera": {}, "Emitter": {"rate": 600, "color": "Red"},
			"Sprite": {"image": "sheet.png", "ySort": true, "tint": "Orange"}, "Text": {"show": [{"field": "Transform.x"}], "color": "Pink"}}},
		{"components": {"Transform": {"y": 70}, "Shape": {"points": [[0, 0], [9, 0], [4, 2], [0, 9]], "ySort": true}}},
		{"components": {"Tilemap": {"orientation": "hexagonal", "ySort": true, "rows": ["##", "##"], "legend": {"#": {"color": "Red"}}}}},
		{"components": {"Shape": {"radius": 90}, "Backdrop": {"image": "sheet.png", "repeatX": true}}},
		{"components": {"Tilemap": {"tileWidth": 2, "tileHeight": 2, "rows": ["##"], "legend": {"#": {"tile": 1}},
			"tilesets": [{"image": "sheet.png", "tiles": [{"id": 0, "animation": [{"id": 0, "seconds": 0.02}, {"id": 1, "seconds": 0.02}]}]}]}}}
	], "ui": [
		{"components": {"Text": {"text": "é {} {} {}", "width": 30, "shadow": "#000",
			"show": [{"entity": "hero", "field": "Transform.y"}, {"messenger": "Mixer.muted"}, {"host": "fps", "decimals": 1}]}}},
		{"components": {"Anchor": {"to": "center"}, "Button": {"label": "Go"}, "Bar": {"show": {"board": "coins"}}, ` + sprite + `}}]}`}
	b, headless := start(t, scene), start(t, scene)
	headless.AfterTick = nil
	frame := func() {
		b.World.Tick()
		b.r.AfterTick()
		b.draw(0.5)
	}
	b.vertices = make([]ebiten.Vertex, 0, 1<<14)
	for range 60 {
		frame()
	}
	if n := testing.AllocsPerRun(29, frame); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
	if headless.Run(90); headless.World.Hash() != b.World.Hash() {
		t.Error("drawing changed the world")
	}
}

func TestOnlyVisibleTilesAreVisited(t *testing.T) {
	quads := func(columns, rows int, camera string) int {
		data := view.EncodeTiles(slices.Repeat([]view.Tile{1}, columns*rows))
		b := start(t, onescene.Main(fmt.Sprintf(`{"components": {"Transform": {%s}, "Camera": {"zoom": 10}}}, {"components": {"Tilemap":
			{"tileWidth": 2, "tileHeight": 2, "tilesets": [{"image": "sheet.png"}], "columns": %d, "data": %q}}}`, camera, columns, data)))
		// Every cell that the loop visits becomes a quad: there is no second test for being on screen.
		return len(b.draw(1)) / 4
	}
	small, large, away := quads(32, 18, `"x": 32, "y": 18`), quads(1000, 1000, `"x": 900, "y": 700`), quads(32, 18, `"x": -500`)
	if small != 32*18 || large != small || away != 0 {
		t.Errorf("%d quads for a screenful, %d for a million tiles, %d for none in sight", small, large, away)
	}
}

func TestSpritesOfOneSheetShareBatches(t *testing.T) {
	b := start(t, onescene.Main(strings.Repeat(`{"components": {"Transform": {"x": 9, "y": 9}, `+sprite+`}},
		{"components": {"Transform": {"x": 9, "y": 9, "rotation": 9}, `+sprite+`}}, {"components": {"Transform": {"x": -9}, `+sprite+`}},`, 800)))
	if quads := len(b.draw(1)) / 4; quads != 1600 || b.batches != 3 {
		t.Errorf("%d quads in %d batches", quads, b.batches)
	}
}

func TestTextShowsValues(t *testing.T) {
	b := start(t, map[string]string{
		"main": `{"entities": [{"name": "hero", "components": {"Transform": {"x": 12.26}, "OnAction": {"action": "jump"}}},
			{"components": {"Lifetime": {"seconds": 0.01}, "Button": {}}}], "preload": ["sheet.png"]}`,
		"pause": `{"entities": [], "ui": [{"components": {"Velocity": {"x": -0.2}}, "children": [{"components": {"Text": {"text": "{}|{}|{}|{}|{}|{}|{}|", "show": [
			{"entity": "hero", "field": "transform.X", "decimals": 1}, {"entity": "hero", "field": "OnAction.action"}, {"field": "Velocity.x"},
			{"messenger": "Mixer.muted"}, {"board": "news"}, {"host": "tickMs", "decimals": 2}, {"entity": "nobody", "field": "Transform.x", "missing": "-"},
			{"board": "coins"}]}}}]}]}`,
	})
	ecs.SingleFireOf[scenes.OpenOverlay](b.World).Fire(b.World.Messenger(), scenes.OpenOverlay{Scene: "pause"})
	b.Run(2)
	b.World.Board().SetText("news", "a\nb")
	b.r.SetValue("tickMs", 0.5)
	want := func(text string) {
		t.Helper()
		if b.draw(1); string(b.r.textLayout.text) != text {
			t.Errorf("got %q, want %q", b.r.textLayout.text, text)
		}
	}
	want("12.3|jump|0|off|a\nb|0.50|-|0")
	b.World.Destroy(b.World.Find("hero"))
	if _, err := b.World.Create(ecs.Name("nobody"), spatial.Transform{X: 4}); err != nil {
		t.Fatal(err)
	}
	b.World.Board().SetNumber("coins", 3)
	want("0|0|0|off|a\nb|0.50|4|3")
}

func TestParticlesLiveAndDie(t *testing.T) {
	b := start(t, onescene.Main(`{"name": "it", "components": {"Transform": {"x": 101, "y": 50}}}`))
	burst := view.Burst{Count: 2, Particles: view.Particles{Seconds: 0.5, Speed: 60, Size: 2}}
	ecs.SingleFireOf[view.Burst](b.World).Fire(b.World.Find("it"), burst)
	b.Run(11)
	b.wantLefts(t, 1, 110, 110)
	b.World.Freeze(nil)
	b.Run(60)
	b.wantLefts(t, 0, 110, 110)
	b.World.Thaw()
	b.Run(21)
	b.wantLefts(t, 1)

	// What the level throws out as an overlay opens waits under it.
	ecs.SingleFireOf[view.Burst](b.World).Fire(b.World.Find("it"), burst)
	b.World.Freeze(nil)
	b.Run(60)
	b.World.Thaw()
	b.Run(10)
	b.wantLefts(t, 1, 110, 110)

	ecs.Of[view.Emitter](b.World).Add(b.World.Find("it"), view.Emitter{Rate: 20, Particles: burst.Particles})
	if b.Run(120); len(b.lefts(1)) != 10 {
		t.Errorf("20 a second for half a second makes %d", len(b.lefts(1)))
	}
}

func TestBatchesUpdatedRebuildsAPolygon(t *testing.T) {
	b := start(t, onescene.Main(`{"name": "it", "components": {"Shape": {"points": [[0, 0], [9, 0], [9, 9], [5, 2], [0, 9]]}}}`))
	area := func() (sum float32) {
		for q := range slices.Chunk(b.draw(1), 4) {
			sum += float32(math.Abs(float64((q[1].DstX-q[0].DstX)*(q[2].DstY-q[0].DstY)-(q[1].DstY-q[0].DstY)*(q[2].DstX-q[0].DstX)))) / 2
		}
		return sum
	}
	before := area()
	onescene.Get[view.Shape](b.Running, "it").Points[3][1] = 9
	ecs.SingleFireOf[view.BatchesUpdated](b.World).Fire(b.World.Find("it"), view.BatchesUpdated{})
	if b.Run(1); before != 49.5 || area() != 81 {
		t.Errorf("the area was %v and is %v", before, area())
	}
}

func TestWhatGoCodeGetsWrongIsSurvived(t *testing.T) {
	b := start(t, onescene.Main(`{"name": "it", "components": {"Transform": {"x": 9, "y": 9}, `+sprite+`}}`))
	s := onescene.Get[view.Sprite](b.Running, "it")
	s.Frame = 4
	b.wantLefts(t, 1)
	s.Image = "typo.png"
	b.wantLefts(t, 1, 1)
	onescene.Get[spatial.Transform](b.Running, "it").X = math.NaN()
	b.wantLefts(t, 1)
	if len(b.Reports) != 1 || !strings.Contains(b.Reports[0].Error(), `"typo.png" is not loaded`) {
		t.Errorf("reports: %v", b.Reports)
	}
	b.Reports = nil
}

func TestASwapReleasesTextures(t *testing.T) {
	b := start(t, map[string]string{"main": `{"entities": [{"components": {` + sprite + `}}]}`, "bare": `{"entities": []}`})
	for _, scene := range []string{"main", "bare", "main"} {
		b.Scenes.Load(scenes.Request{Scene: scene})
		b.Run(1)
		if quads, loaded := len(b.lefts(1)), b.r.textures["sheet.png"].image != nil; loaded != (scene == "main") || loaded != (quads == 1) {
			t.Errorf("in %s: %d quads, loaded %v", scene, quads, loaded)
		}
	}
}
