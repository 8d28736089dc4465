package render

import (
	"testing"

	"github.com/flintecs/flint/internal/testkit/allocs"
	"github.com/flintecs/flint/internal/testkit/onescene"
)

func TestARearrangedMenuIsNotInterpolated(t *testing.T) {
	const pip = `"components": {"Shape": {"width": 10, "height": 10}}`
	b := start(t, map[string]string{"main": `{"entities": [], "ui": [{"name": "row", "components": {"Layout": {"direction": "row"}},
		"children": [{"name": "a", ` + pip + `}, {` + pip + `}]}]}`})
	b.wantLefts(t, 0, 0, 14)
	b.Run(2)
	b.World.SetEnabled(b.World.Find("row/a"), false)
	b.Run(1)
	b.wantLefts(t, 0.5, 0)
}

func TestDrawingAMenuAllocatesNothing(t *testing.T) {
	b := start(t, onescene.Main(`{"components": {"Transform": {"x": 200, "y": 100}, "Layout": {"maxHeight": 90}, "Panel": {"image": "sheet.png"},
		"Vars": {"n": 0.5, "name": "A name that is too long for its field"}}, "children": [
		{"components": {"Text": {"text": "Title"}}}, {"components": {"Slider": {"label": "N", "value": "parent.n"}}},
		{"components": {"TextField": {"value": "parent.name"}}}, {"components": {"Toggle": {"value": "parent.n"}}}]}`))
	frame := func() {
		b.World.Tick()
		b.r.AfterTick()
		b.draw(0.5)
	}
	for range 3 {
		frame()
	}
	if places := allocs.During(frame); len(places) > 0 {
		t.Error(places)
	}
}
