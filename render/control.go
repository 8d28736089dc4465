package render

import (
	"cmp"
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/view"
)

// face is a Button, Slider, Toggle or TextField that is being drawn.
type face struct {
	view.Control
	// area is its box, and well the part of that for its value. unit is the size of one of its pixels on the target.
	area, well          box
	unit                float64
	ink, accent, hollow paint
}

func (r *Renderer) drawControl(it *item) {
	l := &r.list
	c, _ := l.menus.Control(it.entity)
	place := r.place(it)
	own := place.layout.Box(place.at.Position(), c.Width, c.Height)
	f := face{
		Control: c, area: place.box(own), unit: place.scale,
		ink: paintOf(c.TextColor.RGBA()), accent: paintOf(cmp.Or(c.AccentColor, "#6ec8ff").RGBA()), hollow: paint{a: 0.45},
	}
	if c.Hidden {
		return
	}
	f.well = place.box(l.menus.Well(c, own))
	state := r.view.ButtonState(it.entity)
	if state == view.ButtonDisabled {
		f.ink, f.accent = f.ink.faded(0.4), f.accent.faded(0.4)
	}
	r.drawGround(&f, state)

	value, _ := l.menus.Value(it.entity)
	label := box{f.area.left + place.scale*6, f.area.top, f.well.left - place.scale*3, f.area.bottom}
	switch slider, field := l.sliders.Read(it.entity), l.fields.Read(it.entity); {
	case slider != nil:
		r.drawSlider(&f, (value.X-slider.Min)/cmp.Or(slider.Max-slider.Min, 1))
	case field != nil:
		editing, _ := r.view.Editing(internal.Token{})
		placeholder := field.Placeholder
		if field.PlaceholderKey != "" {
			placeholder = r.translate(field.PlaceholderKey)
		}
		r.drawField(&f, value.Text, placeholder, editing == it.entity)
	case l.toggles.Read(it.entity) != nil:
		label.right = r.drawSwitch(&f, value.X != 0) - place.scale*3
	default:
		r.drawLabel(&f, it.entity, f.area, 0.5, c.Width)
		return
	}
	if c.Label != "" || c.Key != "" {
		r.drawLabel(&f, it.entity, label, 0, (label.right-label.left)/f.unit)
	}
}

func (r *Renderer) drawGround(f *face, state view.ButtonState) {
	focused := state == view.ButtonFocused || state == view.ButtonHeld
	ground, image := paintOf(cmp.Or(f.Color, "#2b2f45").RGBA()), f.Image
	if focused {
		ground, image = paintOf(cmp.Or(f.FocusColor, "#4c5ba8").RGBA()), cmp.Or(f.FocusImage, f.Image)
	}
	if image != "" {
		ground = white()
	}
	switch state {
	case view.ButtonDisabled:
		ground = ground.faded(0.6)
	case view.ButtonHeld:
		ground = ground.times(paint{0.75, 0.75, 0.75, 1})
	case view.ButtonIdle, view.ButtonFocused:
	}
	if image == "" {
		r.fill(f.area, ground)
	} else {
		r.drawNineSlice(image, f.Border, f.area, f.unit, ground)
	}
	// The focus has an outline as well as a colour, for those who cannot tell the colours apart.
	if focused && f.FocusImage == "" {
		r.outline(f.area, f.unit, f.ink)
	}
}

// drawLabel draws a control's label halfway down an area, wrapped at a limit in the control's own pixels.
func (r *Renderer) drawLabel(f *face, owner ecs.Entity, area box, align, limit float64) {
	r.word(owner, f.Key, f.Label, f.Show)
	_, height := r.layOutText(f.Font, f.Scale, f.unit, limit)
	area.top = (area.top + area.bottom - height*f.unit) / 2
	r.drawLines(area, f.unit, align, pen{paint: f.ink})
}

// band returns a box of some height halfway down the control, from one edge to another.
func (f *face) band(left, right, height float64) box {
	middle, half := (f.area.top+f.area.bottom)/2, min(height*f.unit, f.area.bottom-f.area.top)/2
	return box{left, middle - half, right, middle + half}
}

func (r *Renderer) drawSlider(f *face, share float64) {
	at := f.well.left + (f.well.right-f.well.left)*max(0, min(1, share))
	r.fill(f.band(at, f.well.right, 4), f.hollow)
	r.fill(f.band(f.well.left, at, 4), f.accent)
	r.fill(f.band(at-2*f.unit, at+2*f.unit, f.Height/2), f.ink)
}

// drawSwitch returns its left edge.
func (r *Renderer) drawSwitch(f *face, on bool) float64 {
	height := math.Floor(f.Height / 2)
	size, inset := height*f.unit, 2*f.unit
	track := f.band(f.well.right-2*size, f.well.right, height)
	if f.Label == "" && f.Key == "" {
		middle := (f.area.left + f.area.right) / 2
		track.left, track.right = middle-size, middle+size
	}
	ground, knob, ink := f.hollow, track.left, f.ink.faded(0.6)
	if on {
		ground, knob, ink = f.accent, track.right-size, f.ink
	}
	r.fill(track, ground)
	r.fill(box{knob + inset, track.top + inset, knob + size - inset, track.bottom - inset}, ink)
	return track.left
}

func (r *Renderer) drawField(f *face, text, placeholder string, editing bool) {
	const blinkTicks = 30
	well := f.band(f.well.left-3*f.unit, f.well.right+3*f.unit, f.Height-6)
	r.fill(well, f.hollow)
	ink := f.ink
	if text == "" && !editing {
		text, ink = placeholder, ink.faded(0.45)
	}
	r.textLayout.text = append(r.textLayout.text[:0], text...)
	width, height := r.layOutText(f.Font, f.Scale, f.unit, 0)
	line := f.band(f.well.left, f.well.left+width*f.unit, height)
	if over := line.right - f.well.right; over > 0 {
		outer, ok := r.narrow(well)
		if !ok {
			return
		}
		defer r.widen(outer)
		if editing {
			line.left, line.right = line.left-over, f.well.right
		}
	}
	r.drawLines(line, f.unit, 0, pen{paint: ink})
	if editing && r.w.Now()/blinkTicks%2 == 0 {
		r.fill(box{line.right + f.unit, line.top, line.right + 2*f.unit, line.bottom}, f.accent)
	}
}
