package expr_test

import (
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/logic"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// Any text is refused at a place within it, or else can be evaluated, explained and written to.
func FuzzExpression(f *testing.F) {
	for _, source := range []string{
		"1 + 2 * -x ? 'a' : 'b'", "self.Timer[n].seconds", "a {self.Transform.x} {{", "len(self.Patrol.points) % 0", "self.p.x", "event.data[0].x",
		"self.Animator.clips[self.t].fps", "entity(self.t).Vars.p", "shuffled(1e9, 2e9, -0)", "randomInt(-1e300, 1e300)", "nearest('', -1).x", "pointer.y",
		"exists(data.a[self.t])", "sin(1e308) < cos(self.n)", "self.Patrol.points[0]", "counter(self.t)", "self.Sprite.image", "(((", "\xff'", "1.2.3e+", "self.Timer.fire",
	} {
		f.Add(source, false)
		f.Add(source, true)
	}
	f.Fuzz(func(t *testing.T, source string, template bool) {
		w := flint.NewWorld(1, nil)
		defer w.Close()
		r := expr.Of(w)
		if _, err := r.Compile(source, template); err != nil && (err.Offset < 0 || err.Offset > len(source) || err.Message == "") {
			t.Fatalf("%+v", err)
		}
		self, _ := w.Create(spatial.Transform{}, gameplay.Timer{}, gameplay.Patrol{Points: make([]spatial.Vec, 1)}, view.Sprite{},
			view.Animator{Clips: map[string]view.Clip{"a": {}}}, logic.Vars{}.With("n", 0).With("t", "a").With("p", spatial.Vec{}))
		c := &expr.Context{Self: self, Other: self, Event: expr.Event{Data: `[[1, 2]]`}}
		r.Eval(&codec.Expr{Source: source}, c, codec.AnyKind, template)
		r.Explain(&codec.Expr{Source: source}, c)
		r.Assign(logic.Assign(source, "self.n + 1", source, 2, "self.t", source), c, template, false)
		w.Hash()
	})
}
