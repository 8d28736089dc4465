package view

import (
	"fmt"

	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/scenes"
)

// checkBindings refuses to show the key of an unknown action, or as a Bar.
func checkBindings(r *scenes.Review) {
	config := scenes.ConfigOf[input.Config](r)
	eachShown(r, func(at scenes.Site, i int, value *Value) {
		if action := value.Binding; action != "" && !config.HasAction(action) {
			at.Fault(fmt.Sprintf("show[%d].binding", i), "unknown action "+suggest.Quote(action)+suggest.Hint(action, config.Names(internal.Token{}, false)))
		}
	})
	for at, bar := range scenes.Each[Bar](r) {
		if bar.Show.Binding != "" || bar.MaxFrom.Binding != "" {
			at.Fault("", "a binding is no number; show it in a Text")
		}
	}
}
