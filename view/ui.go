package view

import (
	"fmt"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/fieldpath"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Anchor puts an entity and its descendants on the screen. Their Transforms are
// measured from that point of the screen, and each lies with the same point of
// its own there. The entities under a scene's "ui" have topLeft unless they say otherwise.
type Anchor struct {
	To string `json:"to" validate:"oneof=topLeft top topRight left center right bottomLeft bottom bottomRight" doc:"A corner, the middle of an edge, or the middle of the screen."`
}

// Layout says how an entity's Transform is to be read.
type Layout struct {
	// OnScreen is set for the UI, which the camera does not move.
	OnScreen bool
	// Origin is the point of the screen that the Transform is measured from.
	Origin spatial.Vec
	// Pivot is the point of the entity that lies at its Transform, from 0, 0 at its top left to 1, 1.
	Pivot spatial.Vec
}

// Box returns the place of something of a size whose Transform is at a point.
func (l Layout) Box(at spatial.Vec, width, height float64) Rect {
	at = at.Add(l.Origin)
	return Rect{at.X - float64(l.Pivot.X*width), at.Y - float64(l.Pivot.Y*height), width, height}
}

// Layout returns how an entity is placed.
func (v *View) Layout(e ecs.Entity) Layout {
	onScreen := false
	for {
		if anchor := v.anchors.Get(e); anchor != nil {
			points := [...]string{"topLeft", "top", "topRight", "left", "center", "right", "bottomLeft", "bottom", "bottomRight"}
			i := max(0, slices.Index(points[:], anchor.To))
			x, y, middle := float64(i%3), float64(i/3), v.middle()
			return Layout{true, spatial.Vec{X: float64(x * middle.X), Y: float64(y * middle.Y)}, spatial.Vec{X: x, Y: y}.Scale(0.5)}
		}
		onScreen = onScreen || v.ui.Get(e) != nil
		parent := v.parents.Get(e)
		if parent == nil {
			break
		}
		e = parent.Entity
	}
	if onScreen {
		return Layout{OnScreen: true}
	}
	return Layout{Pivot: spatial.Vec{X: 0.5, Y: 0.5}}
}

// Bar shows a value as the filled part of a box.
type Bar struct {
	Show       Value   `json:"show" doc:"The value."`
	Max        float64 `json:"max" validate:"gt=0" doc:"The value at which it is full."`
	MaxFrom    Value   `json:"maxFrom" doc:"A value to use instead of max."`
	Width      float64 `json:"width" validate:"gt=0" doc:"In pixels."`
	Height     float64 `json:"height" validate:"gt=0" doc:"In pixels."`
	Vertical   bool    `json:"vertical" doc:"Fill from the bottom, and not from the left."`
	Color      Color   `json:"color" doc:"Of the filled part."`
	Background Color   `json:"background" doc:"Of the rest."`
	Layer      int     `json:"layer" validate:"gte=-32768,lte=32767" doc:"Higher layers are drawn over lower ones."`
	Hidden     bool    `json:"hidden" doc:"Not drawn."`
}

// Value names something to show. Give one of Field, Messenger, Board, Host and Binding.
type Value struct {
	Field     string `json:"field,omitzero" doc:"A component's field, as in Health.points or Vars.name. A list shows its length."`
	Entity    string `json:"entity,omitzero" doc:"The name of the entity that has the field. It may be frozen, or from another scene. The default is this entity or its nearest ancestor that has the component."`
	Messenger string `json:"messenger,omitzero" doc:"A field of a value on the Messenger, as in Mixer.volume."`
	Board     string `json:"board,omitzero" doc:"A name on the board, such as a counter's."`
	Host      string `json:"host,omitzero" doc:"A figure from the host, which the simulation never sees: tickMs or fps."`
	Decimals  int    `json:"decimals,omitzero" validate:"gte=0,lte=9" doc:"Digits after the point."`
	Missing   string `json:"missing,omitzero" doc:"The text to show while there is no such value. The default is 0."`

	Binding string `json:"binding,omitzero" since:"1" doc:"An action, whose present key or button a Text shows."`
	Player  int    `json:"player,omitzero" validate:"gte=0,lte=4" since:"1" doc:"Whose binding. The default is this entity's Player, or else player 1."`
	Device  string `json:"device,omitzero" validate:"omitempty,oneof=keyboard gamepad" since:"1" doc:"The binding's device. The default is the one that the player last used."`
	Prompt  string `json:"prompt,omitzero" since:"1" doc:"Shown in place of the binding while a Rebind waits. The default is Press a key, or Press a button. It may be a key of the string tables."`
}

// Check requires one source.
func (v *Value) Check(report func(field, problem string)) {
	sources := 0
	for _, source := range [...]string{v.Field, v.Messenger, v.Board, v.Host, v.Binding} {
		if source != "" {
			sources++
		}
	}
	if sources != 1 && *v != (Value{}) || v.Entity != "" && v.Field == "" {
		report("", `give one of "field" (with "entity" or without), "messenger", "board", "host" and "binding"`)
	} else if v.Binding == "" && (v.Player != 0 || v.Device != "" || v.Prompt != "") {
		report("", `"player", "device" and "prompt" go with "binding"`)
	}
}

// Check reports a bad colour, and a bar with nothing to show.
func (b *Bar) Check(report func(field, problem string)) {
	b.Color.check("color", report)
	b.Background.check("background", report)
	if b.Show == (Value{}) {
		report("show", "a bar needs a value to show")
	}
}

func checkValues(r *scenes.Review) {
	checkBindings(r)
	check := func(at scenes.Site, field string, value *Value) {
		key, path, kind := ".field", value.Field, ecs.KindLasting
		if value.Messenger != "" {
			key, path, kind = ".messenger", value.Messenger, ecs.KindShared
		}
		if path == "" {
			return
		}
		if _, err := fieldpath.Find(r.Types(), kind, path); err != nil {
			at.Fault(field+key, err.Error())
		}
	}
	eachShown(r, func(at scenes.Site, i int, value *Value) { check(at, fmt.Sprintf("show[%d]", i), value) })
	for at, bar := range scenes.Each[Bar](r) {
		check(at, "show", &bar.Show)
		check(at, "maxFrom", &bar.MaxFrom)
	}
}

// eachShown visits the values of every Text and control.
func eachShown(r *scenes.Review, visit func(at scenes.Site, i int, value *Value)) {
	each := func(at scenes.Site, show []Value) {
		for i := range show {
			visit(at, i, &show[i])
		}
	}
	for at, text := range scenes.Each[Text](r) {
		each(at, text.Show)
	}
	eachControl(r, func(at scenes.Site, c Control) { each(at, c.Show) })
}
