package collision

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Body makes an entity with a Velocity and a Collider block and push the others that have one. Nothing rotates.
type Body struct {
	// Mass is 0 in the zero Body. A scene's default is 1.
	Mass    float64     `json:"mass" validate:"gte=0" doc:"With 0 it is never moved by another Body."`
	Bounce  float64     `json:"bounce" validate:"gte=0,lte=1" doc:"The share of its speed that it keeps when it bounces off a solid or a Body. Of two, the greater counts."`
	Drag    float64     `json:"drag" validate:"gte=0" doc:"Pixels a second that it loses each second, down to rest. It does not slow a fall under its own gravity."`
	Gravity spatial.Vec `json:"gravity" doc:"Pixels a second, gained each second."`

	// CollidesWith is all layers if nil, and none if empty.
	CollidesWith []string `json:"collidesWith,omitzero" doc:"The layers of the Bodies that it meets. Both must agree. Left out, it meets all."`

	OnHit   ecs.Firings `json:"onHit,omitzero" doc:"Fired on the solid or Body that it comes to touch, once for each contact. Its event has normal, speed and, for a tile, cell."`
	OnCrush ecs.Firings `json:"onCrush,omitzero" doc:"Fired on it, once, when solids leave it no room."`
	Monitor bool        `json:"monitor,omitzero" doc:"Go can read its hits from the Space, although it has no onHit."`

	Crushed bool `json:"crushed,omitzero" scene:"state" doc:"Solids leave it no room."`

	// jammed is set if its impacts in the last tick would not end. It then does not bounce for a tick.
	jammed bool
}

func (b *Body) listens() bool { return b.Monitor || len(b.OnHit) > 0 }
