package view

import (
	"cmp"
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/codec"
)

// TextField lets the player type a line of text. Pressing it, as a [Button] is pressed, begins the editing.
type TextField struct {
	Value          condition.Expression `json:"value" names:"text" doc:"The target that it shows and changes: a text field, or a text among Vars."`
	MaxLength      int                  `json:"maxLength" validate:"gte=1,lte=1000" doc:"The most characters that it takes."`
	Placeholder    string               `json:"placeholder" doc:"Shown, faintly, while it is empty."`
	PlaceholderKey string               `json:"placeholderKey" scene:"key" doc:"A key of the game's string tables, whose string is shown in place of placeholder."`
	Letters        string               `json:"letters" doc:"What a gamepad's up and down go through. The default is A to Z, the digits and a space."`
	OnSubmit       ecs.Firings          `json:"onSubmit" doc:"Fired when Enter, or the action confirm, ends the editing."`
	Control
}

const (
	defaultMaxLength = 16
	defaultLetters   = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 "
	// textRequest is the host's request that carries a typed.
	textRequest = "flint.text"
)

// typed is the whole text of the field that is being edited. End is "submit", "cancel", "leave" or empty.
type typed struct {
	Text string `json:"text"`
	End  string `json:"end,omitzero"`
}

// Check requires a value.
func (f *TextField) Check(report func(field, problem string)) {
	f.checkWith(&f.Value, `"self.name", with a name among its Vars`, report)
}

// Editing returns the entity whose [TextField] is being edited.
func (v *View) Editing(internal.Token) (ecs.Entity, bool) {
	if e := v.menu.editing; !e.IsZero() && v.menus.fields.Read(e) != nil && v.w.Active(e) && v.menus.usable(e) {
		return e, true
	}
	return ecs.Entity{}, false
}

// Type replaces the text of the field that is being edited, in the next tick, as a keyboard does. It is input, and is
// recorded. The error is that of [ecs.World.Send].
func (v *View) Type(text string) error { return v.menus.Send(text, "") }

// Send is [View.Type] that may also end the editing.
func (m *menus) Send(text, end string) error {
	data, _ := json.Marshal(typed{text, end}) // Strings always encode.
	return m.w.Send(textRequest, data)
}

// Typing returns the system that gives a [TextField] what the host says was typed. It belongs just ahead of [Buttons].
func Typing(_ internal.Token, w *ecs.World) ecs.System {
	Install(w)
	m := Of(w).menus
	return ecs.RequestSystem(w, "view.Typing", textRequest, func(request ecs.Message) {
		var t typed
		if e, ok := m.Editing(internal.Token{}); !ok {
			m.drop(e, textRequest, "no TextField is being edited")
		} else if json.Unmarshal(request.Data, &t) != nil {
			m.drop(e, textRequest, `its data is not like {"text": "Ada"}`)
		} else if m.setText(e, t.Text); t.End != "" {
			m.endEditing(e, t.End)
		}
	})
}

// MaxLength returns the most characters that an entity's TextField takes.
func (m *menus) MaxLength(e ecs.Entity) int {
	return cmp.Or(m.fields.Read(e).MaxLength, defaultMaxLength)
}

// setText leaves out control characters, and all beyond the field's length.
func (m *menus) setText(e ecs.Entity, text string) {
	room := m.MaxLength(e)
	m.change(e, codec.Value{Kind: codec.TextKind, Text: strings.Map(func(char rune) rune {
		if room <= 0 || unicode.IsControl(char) {
			return -1
		}
		room--
		return char
	}, text)})
}

func (m *menus) beginEditing(e ecs.Entity) {
	now, _ := m.Value(e)
	m.menu.editing, m.menu.unedited = e, now.Text
}

func (m *menus) endEditing(e ecs.Entity, how string) {
	if f := m.fields.Get(e); how == "submit" {
		m.fire(e, f.Target, f.OnSubmit)
	} else if how == "cancel" {
		m.change(e, codec.Value{Kind: codec.TextKind, Text: m.menu.unedited})
	}
	m.menu.editing, m.menu.unedited = ecs.Entity{}, ""
}

// editByActions is the arcade's way to enter a name. Only a gamepad gets here, since typed keys are no actions.
func (m *menus) editByActions(e ecs.Entity) {
	now, _ := m.Value(e)
	last, size := utf8.DecodeLastRuneInString(now.Text)
	rest := now.Text[:len(now.Text)-size]
	switch {
	case m.in.Pressed("confirm"):
		m.endEditing(e, "submit")
	case m.in.Pressed("cancel"):
		m.endEditing(e, "cancel")
	case m.repeated("left"):
		m.setText(e, rest)
	case m.in.Pressed("right"):
		m.setText(e, now.Text+m.letterAfter(e, 0, 1))
	case m.repeated("up"):
		m.setText(e, rest+m.letterAfter(e, last, 1))
	case m.repeated("down"):
		m.setText(e, rest+m.letterAfter(e, last, -1))
	}
}

// letterAfter goes round a field's letters. One that is not among them lies between the last and the first.
func (m *menus) letterAfter(e ecs.Entity, letter rune, way int) string {
	letters, at := []rune(cmp.Or(m.fields.Read(e).Letters, defaultLetters)), min(0, -way)
	for i, char := range letters {
		if char == letter {
			at = i
		}
	}
	return string(letters[(at+way+len(letters))%len(letters)])
}
