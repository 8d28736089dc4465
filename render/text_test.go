package render

import (
	"image"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/fonts/typeset"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/view"
)

func TestATextFromGoIsRevealed(t *testing.T) {
	b := start(t, onescene.Main(`{"name": "it", "components": {"Transform": {"x": 99, "y": 99}}}`))
	ecs.Of[view.Text](b.World).Add(b.World.Find("it"), view.Text{Text: "abcd"})
	before := len(b.lefts(1))
	b.Run(1)
	after := len(b.lefts(1))
	onescene.Get[view.Text](b.Running, "it").Reveal = 0
	if b.Run(1); before != 4 || after != 4 || len(b.lefts(1)) != 0 {
		t.Errorf("drew %d letters, %d after a tick, and %d with none revealed", before, after, len(b.lefts(1)))
	}
}

type counted struct{ held *int }

func (c counted) release() { *c.held-- }

func TestACacheKeepsOnlyWhatIsInUse(t *testing.T) {
	var cache frameCache[int, counted]
	held := 0
	for frame := range 1000 {
		held++
		cache.add(frame, counted{&held}, 100<<10, uint64(frame))
		cache.entries[0].use(uint64(frame))
	}
	if held != len(cache.entries) || held > 40 {
		t.Errorf("%d values are held, in %d entries", held, len(cache.entries))
	}
}

// typesetter counts what the browser would be asked. Every text is one run.
type typesetter struct {
	layouts, stamps int
	lastSize        float64
}

func (s *typesetter) LayOut(r *typeset.Request) (*typeset.Layout, error) {
	s.layouts++
	run := typeset.Run{Text: r.Text, Count: 1, Width: 10, Right: 10, Top: -8}
	return &typeset.Layout{Count: 1, Lines: []typeset.Line{{Width: 10, Runs: []typeset.Run{run}}}}, nil
}

func (s *typesetter) Paint(stamp *typeset.Stamp) (*image.RGBA, error) {
	s.stamps, s.lastSize = s.stamps+1, stamp.Style.Size
	return image.NewRGBA(image.Rect(0, 0, stamp.Width, stamp.Height)), nil
}

func TestTheBrowserIsAskedOnlyForWhatIsNew(t *testing.T) {
	b := start(t, onescene.Main(`{"name": "it", "components": {"Transform": {"x": 99, "y": 99}, "Text": {"text": "Öl"}}}`))
	asked, text := &typesetter{}, onescene.Get[view.Text](b.Running, "it")
	b.r.shaper.browser = asked
	want := func(when string, want typesetter, width int) {
		t.Helper()
		b.draw(1)
		b.draw(1)
		if got, _ := b.r.Layout(960, 540); *asked != want || got != width {
			t.Errorf("%s: asked for %+v, with a screen %d wide", when, *asked, got)
		}
	}
	want("in Latin-1", typesetter{}, 640)
	text.Text = "日"
	want("in Japanese", typesetter{1, 1, 10}, 1280)
	text.Color = "red"
	want("in another colour", typesetter{1, 1, 10}, 1280)
	for i := range 61 {
		text.Scale = 1 + float64(i)/60
		b.draw(1)
	}
	want("after growing for a second", typesetter{1, 2 + stepsPerOctave, 20}, 1280)
}
