package view

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/scenes"
)

// Fullscreen is the single-fire component that has the game fill the display, or stop doing so. A browser allows the
// first only just after a click, a tap or a key. The simulation never learns the outcome.
type Fullscreen struct {
	Mode string `json:"mode" validate:"omitempty,oneof=on off toggle" doc:"Enter full screen, leave it, or switch."`
}

func installSettings(w *ecs.World) {
	prefs.Install(w)
	token := internal.Token{}
	mixer := prefs.Share(token, w, Mixer{Volume: 1, Music: 1, Effects: 1})
	fit := func(level float64) float64 { return max(0, min(1, level)) }
	prefs.Setting(token, w, "volume", &mixer.Volume, fit)
	prefs.Setting(token, w, "music", &mixer.Music, fit)
	prefs.Setting(token, w, "effects", &mixer.Effects, fit)
	prefs.Setting(token, w, "muted", &mixer.Muted, nil)

	ecs.RegisterSingleFire(w, ecs.FireRules[Fullscreen]{Event: true})
	scenes.RegisterSingleFire(w, Fullscreen{Mode: "toggle"},
		scenes.Doc("Enters or leaves full screen. Fire it from a button or a key. With no page, and in a replay, it does nothing."))
}
