package view

import "github.com/flintecs/flint/ecs"

// Config is the "view" section of a game's or a scene's config.
type Config struct {
	Width      int             `json:"width" validate:"gte=1,lte=4096" doc:"The logical screen's width. The picture is scaled to fit any window."`
	Height     int             `json:"height" validate:"gte=1,lte=4096" doc:"The logical screen's height."`
	Background Color           `json:"background" doc:"The colour behind everything."`
	Smooth     bool            `json:"smooth" doc:"Blend pixels when scaling, for art that is not pixel art."`
	Colliders  string          `json:"colliders" validate:"oneof=auto always never" doc:"When to draw colliders. auto draws them in a scene that has no art."`
	Fonts      map[string]Font `json:"fonts" validate:"dive" doc:"The game's own fonts, by name. One named default replaces the built-in font."`
}

// Config returns the current scene's settings. Do not change them: the pointer
// stays the same until a scene is swapped in or a snapshot restored.
func (v *View) Config() *Config {
	if v.config == nil {
		v.config = new(ecs.Config[Config](v.w))
	}
	return v.config
}

// ScreenSize returns the size of the logical screen. It comes from the config
// and never from a window, so that the simulation is the same everywhere.
func ScreenSize(w *ecs.World) (width, height int) {
	config := Of(w).current
	return config.Width, config.Height
}

// Check reports a bad colour.
func (c *Config) Check(report func(field, problem string)) { c.Background.check("background", report) }
