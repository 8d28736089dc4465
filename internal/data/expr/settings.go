package expr

import (
	"maps"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/suggest"
)

const settingsWord = "settings"

// AddSettings lets expressions read and write each field of a Messenger value as settings.field.
func (r *Runtime) AddSettings(t *ecs.Type) {
	shape, _ := codec.ShapeOf(t.GoType()) // It is plain data.
	c := &Component{Name: settingsWord, Type: t, Shape: shape}
	for _, name := range fieldNames(shape) {
		f := newField(c)
		f.extend(name, nil)
		f.finish()
		r.settings[name] = f
	}
	r.messenger = r.World.Messenger()
}

// isSetting leaves settings.Button.label, and the bare word, to an entity of that name.
func isSetting(n *node, steps []*node) bool {
	return n.name == settingsWord && len(steps) > 0 && steps[0].op == opMember && codec.IsVarName(steps[0].name)
}

// setting binds settings.name as a field of the Messenger.
func (b binder) setting(n, step *node) *node {
	if step.field = b.settings[step.name]; step.field == nil {
		fail(step.nameAt, "unknown setting "+suggest.Quote(step.name)+suggest.Hint(step.name, slices.Sorted(maps.Keys(b.settings))))
	}
	step.op, step.a = opField, &node{value: Entity(b.messenger), start: n.start, end: n.end}
	return step
}
