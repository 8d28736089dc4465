package collision

import (
	"slices"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
)

// Trigger makes an entity's Collider a zone, which fires single-fire components on what overlaps it.
type Trigger struct {
	OnEnter ecs.Firings `json:"onEnter,omitzero" doc:"Fired on the other entity on the first tick of an overlap."`
	OnStay  ecs.Firings `json:"onStay,omitzero" doc:"Fired on the other entity on each later tick."`
	OnExit  ecs.Firings `json:"onExit,omitzero" doc:"Fired on the other entity when the overlap ends, unless a scene swap ends it."`
	Self    ecs.Firings `json:"self,omitzero" doc:"Fired on the trigger itself, along with onEnter."`

	// Mask senses nothing if it is empty but not nil.
	Mask []string `json:"mask,omitzero" doc:"The layers that it senses. Left out, it senses all but triggers, solids and bullets."`

	If   *condition.Condition `json:"if,omitzero" scene:"other" doc:"Until this holds, an entrant waits: nothing but else is fired, and once is not used up."`
	Else ecs.Firings          `json:"else,omitzero" doc:"Fired on an entity that enters while the condition does not hold."`

	Once  bool `json:"once,omitzero" doc:"It senses its first entrant and nobody after."`
	Spent bool `json:"spent,omitzero" scene:"state" doc:"A once trigger has had its entrant."`

	// zone is set by InZone.
	zone uint32 `since:"1"`
}

// Check refuses firings that could never happen.
func (t *Trigger) Check(report func(field, problem string)) {
	if len(t.Else) > 0 && t.If == nil {
		report("else", `"else" needs an "if" beside it`)
	}
}

func (t *Trigger) senses(p *proxy) bool {
	if t.Mask == nil {
		return p.ordinary()
	}
	return slices.Contains(t.Mask, p.collider.Layer)
}

func (t *Trigger) spent() bool { return t.Once && t.Spent }
