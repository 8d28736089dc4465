package logic

import (
	"hash/crc32"
	"slices"
	"strconv"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/scenes"
)

// Sequence is the event that runs steps on its receiver, one after another, and ends with it.
type Sequence struct {
	Steps []Step `json:"steps" validate:"min=1,dive" doc:"They run at once, until one waits."`
	Loop  bool   `json:"loop,omitzero" doc:"Starts again after the last step. A lap takes at least a tick."`

	context condition.Context
}

// Step does what it has, in the order of its fields.
type Step struct {
	If    *condition.Condition `json:"if,omitzero" doc:"Unless this holds, the step is skipped."`
	Set   Assignments          `json:"set,omitzero" doc:"Written at once, as by a Set."`
	Fire  ecs.Firings          `json:"fire,omitzero" doc:"Fired on the receiver."`
	Wait  float64              `json:"wait,omitzero" late:"WaitFor" validate:"gte=0" doc:"Seconds to wait."`
	Until *condition.Condition `json:"until,omitzero" doc:"It then waits until this holds, which is first tested a tick later."`

	// WaitFor takes the place of Wait, and is evaluated when the step is reached.
	WaitFor *condition.Expression `json:"-" scene:"hidden"`
}

// Sequencing is on an entity while it runs a [Sequence].
type Sequencing struct {
	Runs []SequenceRun `json:"runs" scene:"state"`
}

// SequenceRun is a Sequence under way.
type SequenceRun struct {
	// Step is the one that waits, from 0, and Left the seconds that are left of its wait.
	Step int     `json:"step"`
	Left float64 `json:"left"`

	sequence Sequence
	// key tells it from other sequences of the same self.
	key uint32
	// reached is the tick in which it began to wait for time or for its condition, and lap that in which the lap began.
	reached, lap uint64
	waits        waitKind
	// late is the seconds by which the last wait overran, which the next makes up for.
	late float64
}

type waitKind uint8

const (
	forNothing waitKind = iota
	forTime
	forCondition
)

// timeEpsilon absorbs rounding, so that one second is exactly 60 ticks.
const timeEpsilon = 1e-6

func installSequence(w *ecs.World) {
	ecs.RegisterSingleFire(w, ecs.FireRules[Sequence]{Event: true, Prepare: func(s *Sequence, source, receiver ecs.Entity) {
		s.context = condition.Capture(w, source, receiver)
	}})
	scenes.RegisterSingleFire(w, Sequence{}, scenes.Doc("Runs steps on the receiver, one after another, with waits. It ends with the receiver."))
}

type sequencer struct {
	*expr.Runtime
	running *ecs.Component[Sequencing]
}

// SequenceStarts is the system that serves [Sequence].
func SequenceStarts(_ internal.Token, w *ecs.World) ecs.System {
	s := sequencer{expr.Of(w), ecs.Of[Sequencing](w)}
	return serve(w, "logic.SequenceStarts", func(e ecs.Entity, fired *Sequence) {
		run, running := SequenceRun{sequence: *fired, lap: w.Now()}, s.running.Get(e)
		if running != nil {
			run.key = s.keyOf(fired)
			if slices.ContainsFunc(running.Runs, func(other SequenceRun) bool {
				return other.key == run.key && other.sequence.context.Self == fired.context.Self
			}) {
				drop(w, e, "Sequence", "the entity is running this very one")
				return
			}
		}
		switch {
		case !s.advance(e, &run):
		case !canRun(w, e):
			drop(w, e, "Sequence", "the entity is dead, so the steps after the first wait are lost; Relay it to one that lives")
		case running != nil:
			running.Runs = append(running.Runs, run)
		default:
			run.key = s.keyOf(fired)
			s.running.Add(e, Sequencing{[]SequenceRun{run}})
		}
	})
}

func (s sequencer) keyOf(fired *Sequence) uint32 {
	return crc32.ChecksumIEEE(scenes.Encode(s.World, fired))
}

// Sequences is the system that lets each [Sequence] go on.
func Sequences(_ internal.Token, w *ecs.World) ecs.System {
	s, all, holders := sequencer{expr.Of(w), ecs.Of[Sequencing](w)}, newInOrder[Sequencing](w), everyHolder[Sequencing](w)
	return ecs.System{Name: "logic.Sequences", When: holders.Any, Update: func() {
		if w.Now()%(expr.KeepTicks/2) == 0 {
			s.keep(holders)
		}
		for _, e := range all.list() {
			running := s.running.Get(e)
			kept := 0
			for i := range running.Runs {
				if s.advance(e, &running.Runs[i]) {
					running.Runs[kept] = running.Runs[i]
					kept++
				}
			}
			if running.Runs = running.Runs[:kept]; kept == 0 {
				s.running.Remove(e)
			}
		}
	}}
}

func everyHolder[T any](w *ecs.World) *ecs.Query1[T] {
	return ecs.NewQuery1[T](w, ecs.IncludeFrozen(), ecs.IncludeDisabled())
}

func (s sequencer) keep(holders *ecs.Query1[Sequencing]) {
	for _, running := range holders.All() {
		for i := range running.Runs {
			s.Keep(&running.Runs[i].sequence.context)
		}
	}
}

// advance runs steps until one waits, and is false when the sequence has ended.
func (s sequencer) advance(e ecs.Entity, run *SequenceRun) bool {
	now, steps, c := s.World.Now(), run.sequence.Steps, &run.sequence.context
	for ; ; run.Step++ {
		if run.Step < 0 || run.Step >= len(steps) {
			if run.Step = 0; !run.sequence.Loop || len(steps) == 0 {
				return false
			} else if run.lap == now {
				run.lap, run.late = now+1, 0
				return true
			}
			run.lap = now
		}
		step := &steps[run.Step]
		if run.waits == forNothing && !s.begin(e, run, step) {
			continue
		}
		if run.waits == forTime && run.reached != now {
			run.Left -= ecs.TickSeconds
		}
		if run.waits == forTime && run.Left >= timeEpsilon {
			return true
		} else if run.waits == forTime {
			run.Left, run.late = 0, min(max(-run.Left, 0), ecs.TickSeconds)
		}
		if step.Until != nil && run.waits != forCondition {
			run.waits, run.reached, run.late = forCondition, now, 0
			s.traceWait(e, run, step)
		}
		if run.waits == forCondition && (run.reached == now || !condition.HoldsIn(s.World, step.Until, *c)) {
			return true
		}
		run.waits = forNothing
	}
}

// begin does what a step does before it waits, and is false if the step is skipped.
func (s sequencer) begin(e ecs.Entity, run *SequenceRun, step *Step) bool {
	w, c := s.World, &run.sequence.context
	if !condition.HoldsIn(w, step.If, *c) {
		if w.Tracing() {
			drop(w, e, "Sequence", "only step "+strconv.Itoa(run.Step)+" is skipped, as "+condition.Explain(w, step.If, *c))
		}
		return false
	}
	if !s.Assign(step.Set, c, false, false) {
		s.Drop(e, "Set")
	}
	fireAll(s.Runtime, c, e, step.Fire)
	seconds := step.Wait
	if step.WaitFor != nil {
		seconds = secondsOf(s.Runtime, step.WaitFor, c)
	}
	if seconds > 0 {
		run.waits, run.reached, run.Left = forTime, w.Now(), seconds-run.late
		s.traceWait(e, run, step)
	}
	return true
}

// secondsOf evaluates a time. One that is not there, or is negative, is 0.
func secondsOf(r *expr.Runtime, x *condition.Expression, c *expr.Context) float64 {
	if v, ok := r.Eval(x, c, Number, false); ok {
		return max(v.X, 0)
	}
	return 0
}

func (s sequencer) traceWait(e ecs.Entity, run *SequenceRun, step *Step) {
	if w := s.World; w.Tracing() {
		w.Trace(ecs.Note{Kind: ecs.NoteWait, Entity: e, Component: "Sequence", Reason: run.describe(w, step)})
	}
}

func (run *SequenceRun) describe(w *ecs.World, step *Step) string {
	at := "at step " + strconv.Itoa(run.Step)
	if run.waits == forCondition {
		return at + " for its until; now " + condition.Explain(w, step.Until, run.sequence.context)
	}
	return at + " for " + strconv.FormatFloat(run.Left, 'g', 3, 64) + " s"
}
