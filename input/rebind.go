package input

import (
	"cmp"
	"fmt"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/bindings"
	"github.com/flintecs/flint/internal/data/keynames"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/scenes"
)

// Rebind is the event that waits for the next key or button, and binds it to an action. Bindings are the viewer's
// preference: the simulation learns only how the wait ended.
type Rebind struct {
	Action   string      `json:"action" validate:"required" doc:"The action's name."`
	Player   int         `json:"player,omitzero" validate:"gte=0,lte=4" doc:"Whose it is. The default is the receiver's Player, or else player 1."`
	Device   string      `json:"device,omitzero" validate:"omitempty,oneof=keyboard gamepad" doc:"Takes only a key, or only a gamepad's button. The default takes either."`
	Taken    string      `json:"taken" validate:"omitempty,oneof=swap refuse share" doc:"What to do with a key that another action has."`
	OnDone   ecs.Firings `json:"onDone,omitzero" doc:"Fired on the receiver once the key is bound."`
	OnCancel ecs.Firings `json:"onCancel,omitzero" doc:"Fired on it if the wait ends with nothing bound."`
	OnRefuse ecs.Firings `json:"onRefuse,omitzero" doc:"Fired in place of onCancel if the key was taken, and could not be had."`

	context condition.Context
}

// CancelRebind is the event that ends the wait of a [Rebind].
type CancelRebind struct{}

// ResetBindings is the event that brings back the keys and buttons of the config.
type ResetBindings struct {
	Player int    `json:"player,omitzero" validate:"gte=0,lte=4" doc:"Whose to reset. The default is the receiver's Player, or else every player."`
	Device string `json:"device,omitzero" validate:"omitempty,oneof=keyboard gamepad" doc:"Resets only this device."`
}

// rebinding is the Messenger's record of the Rebind that waits, if it has an Action.
type rebinding struct {
	Rebind
	receiver ecs.Entity
}

// The values of Sample.Rebound, which are part of recordings.
const (
	rebindDone = iota + 1
	rebindCancelled
	rebindRefused
)

func installRebind(w *ecs.World) {
	ecs.RegisterSingleFire(w, ecs.FireRules[Rebind]{Event: true, Prepare: func(r *Rebind, source, receiver ecs.Entity) {
		r.context = condition.Capture(w, source, receiver)
	}})
	ecs.RegisterSingleFire(w, ecs.FireRules[CancelRebind]{Event: true})
	ecs.RegisterSingleFire(w, ecs.FireRules[ResetBindings]{Event: true})
	scenes.RegisterSingleFire(w, Rebind{Taken: bindings.Swap}, scenes.Doc("Waits for the next key or button, and binds it to an action. Escape, Start, a click or a tap cancels it."))
	scenes.RegisterSingleFire(w, CancelRebind{}, scenes.Doc("Ends the wait of a Rebind."))
	scenes.RegisterSingleFire(w, ResetBindings{}, scenes.Doc("Brings back the keys and buttons of the config."))
	scenes.AddCheck(w, func(r *scenes.Review) {
		for at, rebind := range scenes.Each[Rebind](r) {
			// An action that an expression gives is checked when it is fired.
			if config := scenes.ConfigOf[Config](r); config != nil && rebind.Action != "" {
				config.checkAction("action", rebind.Action, at.Fault)
			}
		}
	})
}

// Rebinding reports whether a [Rebind] waits for a key. Meanwhile no press of a device acts in the game.
func (in *Input) Rebinding() bool { return in.wait.Action != "" }

// AnswerRebind gives the [Rebind] that waits a key or button, named as in the config, as if the player had pressed
// it. The next tick learns the outcome. It reports whether it took the press, and panics if there is no such control.
func (in *Input) AnswerRebind(control string) bool {
	buttons := keynames.Buttons()
	full := keynames.Resolve(control, buttons)
	if full == nil {
		panic(fmt.Sprintf("input.Input.AnswerRebind: unknown key or button %q%s", control, suggest.Hint(control, buttons)))
	}
	if !in.Awaits(internal.Token{}) {
		return false
	}
	switch control, wait := full[0], in.wait; {
	// A player who has only the other device must have a way out.
	case bindings.Cancels(control), wait.Device != "" && wait.Device != bindings.DeviceOf(control):
		in.next.Rebound = rebindCancelled
	case bindings.Fixed(control):
		return false
	default:
		in.next.Rebound = rebindRefused
		// The table has only the players that the game has asked about. The wait may be from a forged save.
		in.Player(max(1, min(wait.Player, MaxPlayers)))
		in.changeBindings(func(t *bindings.Table, changes *bindings.Changes) {
			if t.Bind(changes, wait.Player-1, wait.Action, control, wait.Taken) {
				in.next.Rebound = rebindDone
				in.viewer.layout.Remember(changes, control)
				in.viewer.onPad[wait.Player-1] = keynames.OnPad(control)
			}
		})
	}
	return true
}

// Awaits is for Flint's own packages. It reports whether the next press is for a [Rebind]. In a replay it is not.
func (in *Input) Awaits(internal.Token) bool {
	return in.Rebinding() && in.next.Rebound == 0 && !in.viewer.prefs.Suspended(internal.Token{})
}

// Rebinds returns the system that serves [Rebind], [CancelRebind] and [ResetBindings]. It belongs in HandleInput.
func Rebinds(_ internal.Token, w *ecs.World) ecs.System {
	Install(w)
	r := rebinds{Of(w), ecs.SingleFireOf[Rebind](w), ecs.SingleFireOf[CancelRebind](w), ecs.SingleFireOf[ResetBindings](w)}
	busy := func() bool { return r.Rebinding() || r.starts.Any() || r.cancels.Any() || r.resets.Any() }
	return ecs.System{Name: "input.Rebinds", When: busy, Update: r.update}
}

type rebinds struct {
	*Input
	starts  *ecs.SingleFire[Rebind]
	cancels *ecs.SingleFire[CancelRebind]
	resets  *ecs.SingleFire[ResetBindings]
}

func (r rebinds) update() {
	if r.Rebinding() {
		r.settle()
	}
	for e := range r.cancels.All() {
		if r.Rebinding() {
			r.end(r.wait.OnCancel)
		} else {
			r.drop(e, "CancelRebind", "no Rebind is waiting")
		}
	}
	for e, reset := range r.resets.All() {
		number := cmp.Or(reset.Player, r.For(e).number)
		r.changeBindings(func(t *bindings.Table, changes *bindings.Changes) { changes.Reset(t, number, reset.Device) })
	}
	for e, rebind := range r.starts.All() {
		r.start(e, *rebind)
	}
}

func (r rebinds) settle() {
	switch wait, outcome := r.wait, r.state.now.Rebound; {
	case outcome == rebindDone:
		r.end(wait.OnDone)
	case outcome == rebindRefused && len(wait.OnRefuse) > 0:
		r.end(wait.OnRefuse)
	case outcome == rebindRefused:
		r.drop(wait.receiver, "Rebind", "the key is taken, and could not be had")
		r.end(wait.OnCancel)
	case outcome != 0:
		r.end(wait.OnCancel)
	case !wait.receiver.IsZero() && !r.w.Active(wait.receiver):
		// With its menu gone, nothing would tell the player why the next key does not act.
		r.drop(wait.receiver, "Rebind", "its receiver is gone, disabled or under an overlay")
		r.end(wait.OnCancel)
	}
}

func (r rebinds) start(e ecs.Entity, rebind Rebind) {
	rebind.Player = cmp.Or(rebind.Player, r.For(e).driven())
	t := r.current()
	switch {
	case t.bit(rebind.Action) == 0:
		r.drop(e, "Rebind", "unknown action "+suggest.Quote(rebind.Action)+suggest.Hint(rebind.Action, t.config.actionNames()))
	case rebind.Player < 1 || rebind.Player > cmp.Or(len(t.config.Players), MaxPlayers):
		r.drop(e, "Rebind", fmt.Sprintf("config.input.players has no player %d", rebind.Player))
	default:
		if r.Rebinding() {
			r.end(r.wait.OnCancel)
		}
		*r.wait = rebinding{rebind, e}
	}
}

func (r rebinds) end(firings ecs.Firings) {
	wait := *r.wait
	*r.wait = rebinding{}
	condition.Fire(r.w, wait.context, wait.receiver, wait.receiver, firings)
}

func (r rebinds) drop(e ecs.Entity, component, reason string) {
	r.w.Trace(ecs.Note{Kind: ecs.NoteDrop, Entity: e, Component: component, Reason: reason})
}
