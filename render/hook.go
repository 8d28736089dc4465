package render

import (
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
	"github.com/hajimehoshi/ebiten/v2"
)

const hooksName = "render.Hooks"

// Hook is Go code that draws with Ebitengine.
type Hook struct {
	// Layer is where it draws: over all else in that layer, and under any overlay.
	Layer int
	// OnScreen puts it among the UI's layers, and not the world's.
	OnScreen bool
	// Draw runs in every frame. It must not change the world, or runs would differ with the frame rate.
	Draw func(*Frame)
}

// Frame is what a Hook draws with. It is valid during the call.
type Frame struct {
	// Target has the display's resolution, which need not be the logical screen's.
	Target *ebiten.Image
	// GeoM maps the world, or for an OnScreen hook the logical screen, to Target.
	GeoM ebiten.GeoM
	// Alpha is as for [Renderer.Draw].
	Alpha float64

	r *Renderer
}

// Image returns a loaded image by its path from the game's folder. Do not keep it: a scene swap may release it.
func (f *Frame) Image(path string) *ebiten.Image { return f.r.texture(path).image }

// Transform returns where an entity is in this frame. One that has something to draw is between two ticks.
func (f *Frame) Transform(e ecs.Entity) spatial.Transform {
	if at := f.r.list.transforms.Read(e); at != nil {
		return f.r.motion.place(e, at, f.r.lag)
	}
	return spatial.Transform{}
}

type hooks struct{ list []Hook }

// AddHook has a hook drawn by the world's renderer. Call it in the game's set-up; a headless run never calls the hook.
func AddHook(w *ecs.World, hook Hook) {
	if hook.Draw == nil {
		panic("render.AddHook: Hook.Draw is nil; give it the function that draws")
	}
	h := hooksOf(w)
	h.list = append(h.list, hook)
}

func hooksOf(w *ecs.World) *hooks {
	if !slices.ContainsFunc(w.Systems(), func(s ecs.SystemInfo) bool { return s.Name == hooksName }) {
		w.AddSystems(ecs.Basic, ecs.PassiveSystem(hooksName, &hooks{}))
	}
	return ecs.Passive[*hooks](w)
}

func (r *Renderer) runHook(hook *Hook) {
	r.batch.flush()
	to := r.world
	if hook.OnScreen {
		to = r.screen
	}
	f := &r.frame
	f.Target, f.Alpha = r.batch.target, 1-r.lag
	f.GeoM.Reset()
	f.GeoM.Scale(to.scale, to.scale)
	f.GeoM.Translate(to.x, to.y)
	hook.Draw(f)
}
