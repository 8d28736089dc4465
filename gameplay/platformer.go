package gameplay

import (
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Platformer lets the player run with the axis moveX, jump with the action
// jump, and drop through one-way solids with the action down.
type Platformer struct {
	Speed     float64     `json:"speed" validate:"gte=0" doc:"Of running, in pixels a second."`
	Gravity   float64     `json:"gravity" validate:"gte=0" doc:"Pixels a second, gained each second."`
	JumpSpeed float64     `json:"jumpSpeed" validate:"gte=0" doc:"Upward, at take-off. A jump rises about jumpSpeed² / (2 × gravity), and less if the action is let go early."`
	MaxFall   float64     `json:"maxFall" validate:"gte=0" doc:"The fastest fall."`
	Buffer    float64     `json:"buffer" validate:"gte=0" doc:"A jump pressed up to this many seconds before landing still counts."`
	Coyote    float64     `json:"coyote" validate:"gte=0" doc:"A jump pressed up to this many seconds after leaving a ledge still counts."`
	OnJump    ecs.Firings `json:"onJump,omitzero" doc:"Fired on it at take-off."`
	Grounded  bool        `json:"grounded" scene:"state" doc:"It stands on a solid."`

	bufferLeft float64 `save:"buffered"`
	coyoteLeft float64 `save:"sinceLedge"`
	jumping    bool    // it rises from its own jump, which letting go cuts short
}

func installPlatformer(w *ecs.World) {
	scenes.Register(w, Platformer{Speed: 110, Gravity: 900, JumpSpeed: 320, MaxFall: 420, Buffer: 0.1, Coyote: 0.1},
		scenes.Doc("The player runs it with the axis moveX, jumps with jump, and drops through one-way solids with down. It sets its Collider's walks and dropThrough."))
	spatial.DeclareController[Platformer](w, spatial.AxisX)
}

// launch keeps a jump, and letting go of one, from changing a rise that something else began.
func (p *Platformer) launch() { p.jumping, p.coyoteLeft = false, 0 }

// Platformers is the system that runs each [Platformer].
func Platformers(w *ecs.World) ecs.System {
	all, space := input.Of(w), collision.SpaceOf(w)
	players := ecs.NewQuery3[Platformer, spatial.Velocity, collision.Collider](w, ecs.Optional[collision.Collider]())
	return players.System("gameplay.Platformers", func(e ecs.Entity, p *Platformer, v *spatial.Velocity, collider *collision.Collider) {
		in := all.For(e)
		if collider != nil {
			collider.Walks, collider.DropThrough = true, in.Down("down")
		}
		if v.Y < 0 && !p.jumping || v.Y < -p.JumpSpeed {
			p.launch()
		}
		p.Grounded = v.Y >= 0 && space.Footing(e).Ground
		pressed := in.Pressed("jump")
		if pressed {
			p.bufferLeft = p.Buffer
		}
		if p.Grounded {
			p.coyoteLeft, p.jumping = p.Coyote, false
		}
		v.X = in.Axis("moveX") * p.Speed
		v.Y = min(v.Y+p.Gravity/ecs.TicksPerSecond, p.MaxFall)

		switch {
		case (pressed || p.bufferLeft > 0) && (p.Grounded || p.coyoteLeft > 0):
			v.Y, p.jumping, p.bufferLeft, p.coyoteLeft = -p.JumpSpeed, true, 0, 0
			fireAll(w, e, e, p.OnJump)
		case p.jumping && v.Y < 0 && !in.Down("jump"):
			v.Y, p.jumping = v.Y/2, false
		}
		if !pressed {
			countDown(&p.bufferLeft)
		}
		if !p.Grounded {
			countDown(&p.coyoteLeft)
		}
	})
}
