package view

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/flintecs/flint/ecs"
)

// Text draws text, on the screen or in the world. In a Go literal, a Reveal that is left out is 1.
type Text struct {
	Text   string  `json:"text" doc:"The text. Each {} stands for the next value of show."`
	Show   []Value `json:"show" validate:"dive" doc:"The values to put in. Those beyond the last {} of text are added at the end."`
	Font   string  `json:"font" doc:"One of the config's view.fonts."`
	Scale  float64 `json:"scale" validate:"gt=0,lte=64" doc:"Its size, as a factor. In Go, 0 means 1."`
	Color  Color   `json:"color" doc:"The default is white."`
	Shadow Color   `json:"shadow" doc:"The colour of a drop shadow, if it is to have one."`
	Width  float64 `json:"width" validate:"gte=0" doc:"The width at which lines wrap."`
	Align  string  `json:"align" validate:"omitempty,oneof=left center right" doc:"How lines are set against each other. The default follows the anchor."`
	Layer  int     `json:"layer" validate:"gte=-32768,lte=32767" doc:"Higher layers are drawn over lower ones."`
	Hidden bool    `json:"hidden" doc:"Not drawn."`

	Height float64 `json:"height,omitzero" since:"1" validate:"gte=0" doc:"The room that a Layout gives it. The default is that of its lines, unwrapped."`

	Key          string  `json:"key,omitzero" scene:"key" since:"1" doc:"A key of the game's string tables, whose string is shown in place of text."`
	Outline      Color   `json:"outline,omitzero" since:"1" doc:"The colour of an outline, if it is to have one."`
	OutlineWidth float64 `json:"outlineWidth,omitzero" since:"1" validate:"gte=0,lte=16" doc:"In pixels, before scale. The default is 1."`
	Reveal       float64 `json:"reveal" since:"1" validate:"gte=0,lte=1" doc:"The share of its characters that is shown, from 0 to 1. Tween it to type the text out."`
	complete     bool    `since:"1"`
}

// Complete returns t with 1 for a Reveal that a Go literal left out. The
// world does this to each new Text, once, so that a later 0 means 0.
func (t Text) Complete() Text {
	if !t.complete {
		t.complete, t.Reveal = true, cmp.Or(t.Reveal, 1)
	}
	return t
}

func completeTexts(texts *ecs.Query1[Text]) {
	for c := range texts.Chunks() {
		for i := range c.A {
			if !c.A[i].complete {
				c.A[i] = c.A[i].Complete()
			}
		}
	}
}

// Check reports a bad colour, and a {} that has no value.
func (t *Text) Check(report func(field, problem string)) {
	t.Color.check("color", report)
	t.Shadow.check("shadow", report)
	t.Outline.check("outline", report)
	if gaps := strings.Count(t.Text, "{}"); t.Key == "" && len(t.Show) > 0 && gaps > len(t.Show) {
		report("text", fmt.Sprintf("it has %d {} for the %d values of show", gaps, len(t.Show)))
	}
}
