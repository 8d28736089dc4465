package view

import (
	"github.com/flintecs/flint/internal/asset/kage"
	"github.com/flintecs/flint/scenes"
)

// Shader draws the entity's Sprite, the world or the whole screen through a Kage shader. Each
// uniform is read from the entity's Vars, by its name with a lower-case first letter.
type Shader struct {
	File   string   `json:"file" ref:"Kage shader" validate:"required" doc:"A Kage file. Its uniforms are the entity's Vars: Amount is amount."`
	On     string   `json:"on" validate:"omitempty,oneof=sprite world screen" doc:"What it is given as image 0: the entity's Sprite, its scene's world without the UI, or all of the screen."`
	Images []string `json:"images,omitzero" ref:"image" validate:"max=3,dive,required" doc:"Its images 1 to 3, such as noise or a palette."`
	Off    bool     `json:"off" doc:"Draw without it."`
}

func decodeShader(path string, data []byte) (any, error) {
	shader, problems := kage.Parse(data)
	var faults scenes.Faults
	for _, p := range problems {
		faults = append(faults, scenes.Fault{File: path, Line: p.Line, Column: p.Column, Message: p.Message})
	}
	if faults != nil {
		return nil, faults
	}
	return shader, nil
}
