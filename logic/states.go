package logic

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// States is a state machine. Each state writes components over the entity's, and takes them back as it is left.
type States struct {
	Start   string           `json:"start" validate:"required" doc:"The first state."`
	States  map[string]State `json:"states" validate:"dive" doc:"The states, by name."`
	Current string           `json:"current" scene:"state" doc:"The state that it is in."`
	Seconds float64          `json:"seconds" scene:"state" doc:"How long it has been in that."`

	// entered is the tick of the last change, and ticks counts those that it has run since.
	entered uint64
	ticks   int
	// after has the seconds of each of the state's transitions, as they were evaluated on entry.
	after []float64
	undo  undo
	// patrols has, by state, the Patrol that it added as that last was.
	patrols map[string]gameplay.Patrol
}

// State is one state of a machine.
type State struct {
	Components scenes.Patch `json:"components,omitzero" doc:"Written over the entity's on entry, as over a prefab's. null suspends one."`
	OnEnter    ecs.Firings  `json:"onEnter,omitzero" doc:"Fired on the entity as it enters."`
	OnExit     ecs.Firings  `json:"onExit,omitzero" doc:"Fired on it as it leaves."`
	Go         []Transition `json:"go,omitzero" validate:"dive" doc:"The ways out. The first that holds is taken, at most one a tick."`
}

// Transition is a way out of a state. With both a condition and a time, it needs both.
type Transition struct {
	To    string               `json:"to" validate:"required" doc:"The next state."`
	If    *condition.Condition `json:"if,omitzero" doc:"Taken once this holds."`
	After float64              `json:"after,omitzero" late:"AfterFor" validate:"gte=0" doc:"Taken after this many seconds in the state."`

	// AfterFor takes the place of After, and is evaluated as the state is entered.
	AfterFor *condition.Expression `json:"-" scene:"hidden"`
}

// GoTo is the event that changes its receiver's state.
type GoTo struct {
	State string `json:"state" validate:"required" doc:"The state. The one that it is in is left and entered again."`
}

// Check refuses a name that is no state's.
func (s *States) Check(report func(field, problem string)) {
	names := slices.Sorted(maps.Keys(s.States))
	check := func(field, name string) {
		if _, known := s.States[name]; !known && name != "" {
			report(field, "unknown state "+suggest.Quote(name)+suggest.Hint(name, names))
		}
	}
	check("start", s.Start)
	for _, name := range names {
		for i, way := range s.States[name].Go {
			check(fmt.Sprintf("states[%s].go[%d].to", name, i), way.To)
		}
		if patch := s.States[name].Components; expr.Mentions(&patch, "States") {
			report(fmt.Sprintf("states[%s].components.States", name), "a state cannot change its own machine; give a child another")
		}
	}
}

func installStates(w *ecs.World) {
	ecs.RegisterSingleFire(w, ecs.FireRules[GoTo]{Event: true})
	scenes.Register(w, States{}, scenes.Doc("A state machine, whose states write components over the entity's."))
	scenes.RegisterSingleFire(w, GoTo{}, scenes.Doc("Changes the receiver's state. Each counts."))
}

type machines struct {
	*expr.Runtime
	states   *ecs.Component[States]
	all      *inOrder
	steering *spatial.Steering
}

func newMachines(w *ecs.World) *machines {
	return &machines{expr.Of(w), ecs.Of[States](w), newInOrder[States](w), spatial.SteeringOf(w)}
}

// GoTos is the system that serves [GoTo].
func GoTos(_ internal.Token, w *ecs.World) ecs.System {
	m := newMachines(w)
	return serve(w, "logic.GoTos", func(e ecs.Entity, to *GoTo) {
		s := m.states.Get(e)
		if s == nil {
			drop(w, e, "GoTo", "the entity is dead, or has no States")
		} else if _, known := s.States[to.State]; !known {
			drop(w, e, "GoTo", "unknown state "+suggest.Quote(to.State)+suggest.Hint(to.State, slices.Collect(maps.Keys(s.States))))
		} else {
			m.change(e, to.State, "by a GoTo")
		}
	})
}

// Machines is the system that takes the transitions of each [States].
func Machines(_ internal.Token, w *ecs.World) ecs.System {
	m := newMachines(w)
	return ecs.System{Name: "logic.Machines", When: m.all.query.Any, Update: func() {
		m.start()
		for _, e := range m.all.list() {
			if s := m.states.Get(e); s != nil && s.entered != w.Now() {
				m.run(e, s)
			}
		}
	}}
}

func (m *machines) start() {
	for _, e := range m.all.list() {
		if s := m.states.Get(e); s != nil && s.Current == "" && s.Start != "" {
			m.change(e, s.Start, "as it starts")
		}
	}
}

func (m *machines) run(e ecs.Entity, s *States) {
	w, c := m.World, expr.Context{Self: e}
	s.ticks++
	s.Seconds = float64(s.ticks) / ecs.TicksPerSecond
	for i, way := range s.States[s.Current].Go {
		if i < len(s.after) && s.Seconds < s.after[i]-timeEpsilon || !condition.HoldsIn(w, way.If, c) {
			continue
		}
		reason := "as its time is up"
		if way.If != nil && w.Tracing() {
			reason = "as " + condition.Explain(w, way.If, c)
		}
		m.change(e, way.To, reason)
		return
	}
}

// change leaves the present state, if there is one, and enters another. Components come and go, so the entity moves.
func (m *machines) change(e ecs.Entity, to, reason string) {
	w, s, c := m.World, m.states.Get(e), &expr.Context{Self: e, Other: e}
	from, next, steered := s.Current, s.States[to], m.steeredAxes(e)
	if from != "" {
		fireAll(m.Runtime, c, e, s.States[from].OnExit)
		m.leave(e)
		if w.Tracing() {
			reason = "from " + from + ", " + reason
		}
	}
	w.Trace(ecs.Note{Kind: ecs.NoteState, Entity: e, Component: to, Reason: reason})
	s = m.states.Get(e)
	s.Current, s.Seconds, s.ticks, s.entered, s.after = to, 0, 0, w.Now(), s.after[:0]
	for _, way := range next.Go {
		if way.AfterFor != nil {
			way.After = secondsOf(m.Runtime, way.AfterFor, c)
		}
		s.after = append(s.after, way.After)
	}
	given := m.enter(e, &next.Components)
	if v := ecs.Of[spatial.Velocity](w).Get(e); v != nil && !given {
		*v = spatial.Velocity((steered &^ m.steeredAxes(e)).Pick(spatial.Vec{}, spatial.Vec(*v)))
	}
	fireAll(m.Runtime, c, e, next.OnEnter)
}

// steeredAxes are those of e's Velocity that a controller or its own Bind sets.
func (m *machines) steeredAxes(e ecs.Entity) spatial.Axes {
	axes := m.steering.Axes(e)
	if bind := ecs.Of[Bind](m.World).Get(e); bind != nil {
		for _, a := range bind.To {
			axes |= map[string]spatial.Axes{"self.Velocity.x": spatial.AxisX, "self.Velocity.y": spatial.AxisY}[a.Target.Source]
		}
	}
	return axes
}

// Why says what an entity's logic waits for: why its state takes none of its ways out, and where each of its
// sequences stands. It changes nothing.
func Why(_ internal.Token, w *ecs.World, e ecs.Entity) (lines []string) {
	if w.Alive(e) && !w.Active(e) {
		lines = append(lines, "it is disabled, or frozen under an overlay, so nothing of it runs")
	}
	if s := ecs.Of[States](w).Get(e); s != nil && s.Current != "" {
		lines = append(lines, "it is in the state "+s.Current)
		for i, way := range s.States[s.Current].Go {
			if i < len(s.after) && s.Seconds < s.after[i]-timeEpsilon {
				lines = append(lines, "it may go to "+way.To+" in "+strconv.FormatFloat(s.after[i]-s.Seconds, 'g', 3, 64)+" s")
			} else if way.If != nil {
				lines = append(lines, "to go to "+way.To+": "+condition.Explain(w, way.If, condition.Context{Self: e}))
			}
		}
	}
	if running := ecs.Of[Sequencing](w).Get(e); running != nil {
		for _, run := range running.Runs {
			if run.waits != forNothing && run.Step >= 0 && run.Step < len(run.sequence.Steps) {
				lines = append(lines, "a Sequence waits "+run.describe(w, &run.sequence.Steps[run.Step]))
			}
		}
	}
	return lines
}
