package view

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view/layout"
)

// menu is the controls' state, on the Messenger.
type menu struct {
	// focus has an entry for each overlay depth, so that a menu is as it was left when another closes over it.
	focus         []ecs.Entity
	hovered, held ecs.Entity

	// firstFocus got the focus in the tick firstFocusAt, and not from the player.
	firstFocus   ecs.Entity `since:"1"`
	firstFocusAt uint64     `since:"1"`
	// pressedAt is the tick in which a direction was last pressed, if that is still to repeat.
	pressedAt uint64 `since:"1"`
	drag      drag   `since:"1"`
	// editing has the TextField that is being edited, and unedited the text that it had.
	editing  ecs.Entity `since:"1"`
	unedited string     `since:"1"`
}

// menus runs controls and Layouts. Its exported methods are for the renderer and the host.
type menus struct {
	*View
	runtime *expr.Runtime

	buttons  *ecs.Component[Button]
	sliders  *ecs.Component[Slider]
	toggles  *ecs.Component[Toggle]
	fields   *ecs.Component[TextField]
	layouts  *ecs.Component[layout.Layout]
	panels   *ecs.Component[Panel]
	bars     *ecs.Component[Bar]
	shapes   *ecs.Component[Shape]
	sprites  *ecs.Component[Sprite]
	texts    *ecs.Component[Text]
	children *ecs.Component[ecs.Children]
	pressed  *ecs.SingleFire[ButtonPressed]
	// pressServed says that the last Button to be pressed has an onPress. Only the trace depends on it.
	pressServed bool

	onPointers *ecs.Component[OnPointer]
	pointees   *ecs.Query1[OnPointer]

	// controls matches all that the player may use, so Layouts too. found is its buffer.
	controls *ecs.Query
	found    []ecs.Entity
	// revealing lasts only from HandleInput to the end of the tick, so it is no state.
	revealing ecs.Entity
	reader    reader
}

// Menus is for Flint's own packages.
func (v *View) Menus(internal.Token) *menus { return v.menus } //nolint:revive // Only they are to name it.

func installMenus(v *View) {
	w := v.w
	control := Control{Width: 120, Height: 24, Scale: 1, Color: "#2b2f45", FocusColor: "#4c5ba8", AccentColor: "#6ec8ff"}
	scenes.Register(w, Button{Width: control.Width, Height: control.Height, Scale: 1, Color: control.Color, FocusColor: control.FocusColor},
		scenes.Doc("Fires single-fire components when pressed by pointer, keyboard or gamepad."))
	scenes.Register(w, Slider{Max: 1, Control: control}, scenes.Doc("Lets the player change a number, by dragging or with left and right."))
	scenes.Register(w, Toggle{Control: control}, scenes.Doc("Lets the player switch something on and off, as a checkbox does."))
	scenes.Register(w, TextField{MaxLength: defaultMaxLength, Control: control}, scenes.Doc("Lets the player type a line of text."))
	scenes.Register(w, Panel{}, scenes.Doc("Draws a colour or a nine-slice image behind a menu."))
	scenes.Register(w, layout.Layout{Direction: "column", Gap: 4},
		scenes.Doc("Places its enabled children in a row, a column or a grid, by their declared sizes, and scrolls if they do not fit."))
	scenes.AddCheck(w, checkControls)
	scenes.AddCheck(w, checkPanels)

	v.menus = &menus{
		View: v, runtime: expr.Of(w), buttons: ecs.Of[Button](w), sliders: ecs.Of[Slider](w), toggles: ecs.Of[Toggle](w),
		fields: ecs.Of[TextField](w), layouts: ecs.Of[layout.Layout](w), panels: ecs.Of[Panel](w), bars: ecs.Of[Bar](w),
		shapes: ecs.Of[Shape](w), sprites: ecs.Of[Sprite](w), texts: ecs.Of[Text](w), children: ecs.Of[ecs.Children](w),
		pressed: ecs.SingleFireOf[ButtonPressed](w), onPointers: ecs.Of[OnPointer](w), pointees: ecs.NewQuery1[OnPointer](w),
		controls: ecs.NewQuery(w, ecs.One[Button](), ecs.One[Slider](), ecs.One[Toggle](), ecs.One[TextField](), ecs.One[layout.Layout]()),
	}
}

// all lists what controls matches. The list is good until the next call.
func (m *menus) all() []ecs.Entity {
	m.found = m.controls.AppendEntities(m.found[:0])
	return m.found
}

func (m *menus) parentOf(e ecs.Entity) ecs.Entity {
	if parent := m.parents.Read(e); parent != nil {
		return parent.Entity
	}
	return ecs.Entity{}
}

func (m *menus) childrenOf(e ecs.Entity) ecs.Children {
	if children := m.children.Read(e); children != nil {
		return *children
	}
	return nil
}

func (m *menus) update() {
	state, depth := m.menu, m.w.Overlays()
	for len(state.focus) <= depth {
		state.focus = append(state.focus, ecs.Entity{})
	}
	focus := &state.focus[depth]
	if _, ok := m.Editing(internal.Token{}); !ok || m.in.PointerPressed() {
		state.editing, state.unedited = ecs.Entity{}, ""
	}
	if m.pressServed {
		m.pressed.Any() // Its onPress has served the press, so the trace is not to call it unread.
	}
	m.followPointer(focus)
	m.noteDirections()

	// A control that has only now got the focus is not pressed by a key that was meant for something else.
	switch refocused := m.keepFocus(focus); {
	case !state.editing.IsZero():
		m.editByActions(state.editing)
	case !refocused:
		m.followActions(focus)
	}
}

// press does what a click or the action confirm does.
func (m *menus) press(e ecs.Entity) {
	switch b := m.buttons.Read(e); {
	case b != nil:
		m.pressed.Fire(e, ButtonPressed{})
		m.pressServed = len(b.OnPress) > 0
		m.fire(e, b.Target, b.OnPress)
	case m.toggles.Read(e) != nil:
		m.flip(e)
	case m.fields.Read(e) != nil:
		m.beginEditing(e)
	}
}
