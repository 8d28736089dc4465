package render

import (
	"fmt"
	"image"
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/kage"
	"github.com/flintecs/flint/logic"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
	"github.com/hajimehoshi/ebiten/v2"
)

// program is a game's own shader. One that does not compile has no shader, and things are drawn without it.
type program struct {
	file   *kage.Shader
	shader *ebiten.Shader
	// uniforms holds slices, which each draw fills in.
	uniforms map[string]any
}

func onSprite(s *view.Shader) bool { return s.On != "world" && s.On != "screen" }

func shaderKey(stage uint64, s *view.Shader) uint64 {
	if s.On == "screen" {
		stage = stageMask
	}
	return stage | layerKey(math.MaxInt16) | shaderRank
}

// program returns nil for a shader that cannot be used, and reports why.
func (r *Renderer) program(path string) *program {
	p := r.programs[path]
	if p == nil {
		file, ok := scenes.Asset(r.w, path).(*kage.Shader)
		if !ok {
			r.reportOnce(path, func() error {
				return fmt.Errorf(`render: the shader %q is not loaded; name it in a Shader of the scene or of a prefab that the scene preloads`, path)
			})
			return nil
		}
		p = r.compile(path, file)
		r.programs[path] = p
	}
	if p.shader == nil {
		return nil
	}
	return p
}

func (r *Renderer) compile(path string, file *kage.Shader) *program {
	p := &program{file: file, uniforms: map[string]any{}}
	var err error
	if p.shader, err = ebiten.NewShader([]byte(file.Source)); err != nil {
		var faults scenes.Faults
		for _, problem := range file.Problems(err.Error()) {
			faults = append(faults, scenes.Fault{File: path, Line: problem.Line, Column: problem.Column, Message: problem.Message})
		}
		r.w.Report(faults)
	}
	for _, u := range file.Uniforms {
		switch u.Type {
		case "int":
			p.uniforms[u.Name] = make([]int32, 1)
		case "bool":
			p.uniforms[u.Name] = make([]bool, 1)
		case "float":
			p.uniforms[u.Name] = make([]float32, 1)
		default:
			p.uniforms[u.Name] = make([]float32, u.Type[len("vec")]-'0')
		}
	}
	return p
}

func (r *Renderer) releaseProgram(path string) {
	if p := r.programs[path]; p != nil && p.shader != nil {
		p.shader.Deallocate()
	}
	delete(r.programs, path)
}

// fillUniforms reads an entity's Vars. pixelSize is how many pixels of image 0 make one of the game's.
func (r *Renderer) fillUniforms(p *program, e ecs.Entity, pixelSize float64) {
	var vars logic.Vars
	if own := ecs.Of[logic.Vars](r.w).Read(e); own != nil {
		vars = *own
	}
	for _, u := range p.file.Uniforms {
		var v logic.Value
		if own := vars.Get(u.Var); own != nil {
			v = *own
		} else if u.Name == kage.Time {
			v.X = r.playTime()
		} else if u.Name == kage.PixelSize {
			v.X = pixelSize
		}
		switch to := p.uniforms[u.Name].(type) {
		case []int32:
			to[0] = int32(math.Round(v.X))
		case []bool:
			to[0] = v.X != 0
		case []float32:
			values := paint{r: float32(v.X), g: float32(v.Y)}
			if len(to) > 2 {
				values = paintOf(view.Color(v.Text).RGBA())
			}
			copy(to, []float32{values.r, values.g, values.b, values.a})
		}
	}
}

// playTime is the seconds for which the level has run, up to this frame.
func (r *Renderer) playTime() float64 {
	if r.w.Overlays() > 0 {
		return float64(r.clock) * ecs.TickSeconds
	}
	return max(0, float64(r.clock)-r.lag) * ecs.TickSeconds
}

// drawThrough draws the quad that add adds with a program, which is given source as its image 0.
func (r *Renderer) drawThrough(p *program, s *view.Shader, source *ebiten.Image, add func()) {
	b := r.batch
	b.setShader(p.shader)
	b.options.Uniforms, b.options.Images = p.uniforms, [4]*ebiten.Image{source}
	for i, path := range s.Images[:min(len(s.Images), 3)] {
		b.options.Images[i+1] = r.texture(path).image
	}
	add()
	b.setShader(nil)
	b.options.Uniforms, b.options.Images = nil, [4]*ebiten.Image{}
}

// shadeSprite draws the sprite that is placed through its entity's Shader, and is false if that cannot be used.
func (r *Renderer) shadeSprite(e ecs.Entity, s *view.Shader) bool {
	p, run := r.program(s.File), &r.sprites
	if p == nil {
		return false
	}
	r.fillUniforms(p, e, 1)
	frame := run.texture.image.RecyclableSubImage(image.Rect(int(run.from.left), int(run.from.top), int(run.from.right), int(run.from.bottom)))
	r.drawThrough(p, s, frame, func() { r.addPlaced(run.paint) })
	frame.Recycle()
	return true
}

// shadeTarget replaces all that has been drawn with what a Shader makes of it.
func (r *Renderer) shadeTarget(it *item, s *view.Shader) {
	if s.Off || onSprite(s) {
		return
	}
	p := r.program(s.File)
	if p == nil {
		return
	}
	r.fillUniforms(p, it.entity, r.screen.scale)
	r.batch.flush()
	drawn := r.passes.scratch.get(r.shown)
	lay(drawn, r.batch.target, ebiten.BlendCopy)
	r.batch.target.Fill(r.config.Background)
	r.drawThrough(p, s, drawn, func() { r.batch.upright(r.builtin().texture, r.clip, r.clip, white()) })
}
