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
	for at, text := range scenes.Each[Text](r) {
		for i := range text.Show {
			if action := text.Show[i].Binding; action != "" && !config.HasAction(action) {
				at.Fault(fmt.Sprintf("show[%d].binding", i), "unknown action "+suggest.Quote(action)+suggest.Hint(action, config.Names(internal.Token{}, false)))
			}
		}
	}
	for at, bar := range scenes.Each[Bar](r) {
		if bar.Show.Binding != "" || bar.MaxFrom.Binding != "" {
			at.Fault("", "a binding is no number; show it in a Text")
		}
	}
}
