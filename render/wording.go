package render

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/locale"
	"github.com/flintecs/flint/view"
)

// word makes the text to lay out: a key's string or else a plain text, with its values filled in.
func (r *Renderer) word(owner ecs.Entity, key, plain string, show []view.Value) {
	text := r.textLayout.text[:0]
	if key == "" {
		for i := range show {
			var before string
			before, plain, _ = strings.Cut(plain, "{}")
			text = r.values.appendText(append(text, before...), owner, &show[i])
		}
		r.textLayout.text = append(text, plain...)
		return
	}
	for scanner := (locale.Scanner{Rest: r.translate(key)}); scanner.Rest != ""; {
		before, p, found := scanner.Next()
		switch text = append(text, before...); {
		case !found:
		case p.Index < 0:
			text = r.values.appendNamed(text, owner, p.Name)
		case p.Index < len(show):
			text = r.values.appendText(text, owner, &show[p.Index])
		default:
			text = append(text, '?')
		}
	}
	r.textLayout.text = text
}

// translate gives the key itself if no table has it, as may happen to one that was made while the game ran.
func (r *Renderer) translate(key string) string {
	text, ok := r.list.menus.Translate(key)
	if !ok {
		r.reportOnce("key "+key, func() error { return fmt.Errorf("render: no string table has the key %q", key) })
		return key
	}
	return text
}

// appendNamed adds one of the Vars of an entity or of its ancestors, a value of the board, or a field by its path.
func (v *values) appendNamed(text []byte, owner ecs.Entity, name string) []byte {
	value := v.variables[name]
	if value == nil {
		value = &view.Value{}
		value.Entity, value.Field = locale.Source(name)
		v.variables[name] = value
	}
	reading := v.read(owner, value)
	if !reading.Found {
		reading = v.read(owner, &view.Value{Board: name})
	}
	if text = appendReading(text, reading, &view.Value{Decimals: 2}); reading.Found && !reading.IsText {
		text = bytes.TrimSuffix(bytes.TrimRight(text, "0"), []byte("."))
	}
	return text
}
