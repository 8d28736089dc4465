package flint

import (
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/logic"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/saves"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

// registerComponents lets scenes name every stock type.
func registerComponents(w *ecs.World) {
	prefs.Install(w)
	scenes.Install(w)
	// Packages collision and scenes do not know each other.
	collision.Install(w)
	scenes.Register(w, collision.Collider{}, scenes.Doc("A shape, which triggers sense, bullets hit and, if it is solid, bodies are stopped by."))
	scenes.Register(w, collision.Trigger{}, scenes.Doc("Makes the entity's Collider a zone, which fires single-fire components on what overlaps it."))
	scenes.Register(w, collision.Body{Mass: 1}, scenes.Doc("Blocks, pushes and bounces off the other Bodies, by its Collider. It adds a Velocity if there is none."))
	view.Install(w)
	gameplay.Install(w)
	scenes.Steered[gameplay.TopDown](internal.Token{}, w)
	scenes.Steered[gameplay.Platformer](internal.Token{}, w)
	logic.Install(w)
	saves.Install(w)
}
