package view

import (
	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
)

// Toggle is a switch, or checkbox. It is pressed as a [Button] is.
type Toggle struct {
	Value condition.Expression `json:"value" names:"switch" doc:"The target that it shows and changes: a boolean, or a number that becomes 0 or 1."`
	Control
}

// Check requires a value.
func (t *Toggle) Check(report func(field, problem string)) {
	t.checkWith(&t.Value, `a counter or "self.on"`, report)
}

func (m *menus) flip(e ecs.Entity) {
	value, _ := m.Value(e)
	if value.X == 0 {
		value.X = 1
	} else {
		value.X = 0
	}
	m.change(e, value)
}
