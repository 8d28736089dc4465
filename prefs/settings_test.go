package prefs_test

import (
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/view"
)

func firing(fire string) onescene.Game {
	return onescene.Game{Scenes: onescene.Main(`{"name": "settings", "components": {"Transform": {"x": 0.5}, "Text": {},
		"Bind": {"self.Text.text": "{settings.language} {settings.muted} {settings.volume * 100}"},
		"Timer": {"seconds": 0, "fire": {` + fire + `}}}}`)}
}

func TestSettingsAreReadAndWritten(t *testing.T) {
	v := start(t, firing(`"Set": {"settings.volume": "settings.Transform.x", "settings.muted": "!settings.muted", "settings.language": "pt-BR"},
		"Tween": {"to": {"settings.music": 0.25}, "by": {"settings.effects": -0.25}, "seconds": 0.1}, "Fullscreen": {}`))
	v.Run(20)
	equal(t, "the mixer", *v.mixer, view.Mixer{Volume: 0.5, Music: 0.25, Effects: 0.75, Muted: true})
	equal(t, "the language", ecs.Shared[prefs.Locale](v.World).Language, "pt-BR")
	equal(t, "the text", onescene.Get[view.Text](v.Running, "settings").Text, "pt-BR true 50")
}

func TestSettingsAreChecked(t *testing.T) {
	firing(`"Set": {"settings.volum": 1}`).Refused(t, "main.json:3:", `unknown setting "volum"`, `did you mean "volume"`)
	firing(`"Set": {"settings.volume": "'loud'"}`).Refused(t, "expected a number")
	firing(`"Fullscreen": {"mode": "of"}`).Refused(t, "Fullscreen.mode", `did you mean "off"`)

	v := start(t, firing(`"Set": {"settings.volume": "settings.volume + 0.1"}`))
	v.Run(5)
	v.expectReport(t, "settings.volume cannot be 1.1")
	equal(t, "the volume", v.mixer.Volume, 1)
}
