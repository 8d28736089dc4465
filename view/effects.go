package view

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

// Blend is how something is mixed with what lies beneath it: "normal" or "", "add", "multiply",
// "screen", or "erase", which cuts a hole in what was drawn before it in its own layer.
type Blend string

// Opacity fades all that is drawn of an entity and of its descendants.
type Opacity struct {
	Value float64 `json:"value" validate:"gte=0,lte=1" doc:"From 0, invisible, to 1. It multiplies any other opacity."`
}

func registerEffects(w *ecs.World) {
	scenes.RegisterAsset(w, "Kage shader", decodeShader)
	scenes.Register(w, Opacity{Value: 1}, scenes.Doc("Fades all that is drawn of the entity and of its descendants."))
	scenes.Register(w, Ambient{Color: "#282838", Layer: 1000}, scenes.Doc("Darkens the world, but for where a Light falls."))
	scenes.Register(w, Light{Radius: 96, Intensity: 1, Softness: 0.75, Spread: 360}, scenes.Doc("Lifts the darkness of an Ambient round the entity."))
	scenes.Register(w, Shader{On: "sprite"}, scenes.Doc("Draws the entity's Sprite, the world or the screen through a Kage shader."))
}
