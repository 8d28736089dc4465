package inspect

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/logic"
)

// mostLines bounds a story, whose oldest lines go first.
const mostLines = 200

// weight says how well a line explains a visit. The verdict is the heaviest.
type weight int

const (
	absent weight = iota
	apart
	aside // what others did, and leaving
	inside
	fired
	thwarted
)

// line is something that held, or happened on each tick, from one tick to another.
type line struct {
	from, to uint64
	text     string
	weight   weight
	// visit marks the start of an overlap.
	visit bool
	// gap is the least distance of two that were apart, and gapTick when that was.
	gap     float64
	gapTick uint64
}

func (l line) describe(now uint64) string {
	when := "tick " + count(l.from)
	if to := min(l.to, now); to > l.from {
		when = "ticks " + count(l.from) + " to " + count(to)
	}
	if l.weight == apart && l.gapTick <= now {
		return when + ": no overlap: at the nearest, on tick " + count(l.gapTick) + ", " + distance(l.gap) + l.text
	}
	if l.weight == apart {
		return when + ": no overlap" + l.text
	}
	return when + ": " + l.text
}

func count(n uint64) string { return strconv.FormatUint(n, 10) }

func distance(gap float64) string {
	if gap < 1e-6 {
		return "their edges touch, which does not count"
	}
	text := strconv.FormatFloat(gap, 'g', 4, 64)
	if gap >= 1000 {
		text = strconv.FormatFloat(gap, 'f', 0, 64)
	}
	return "they are " + text + " px apart"
}

// Watch follows one entity, and one trigger unless that has no name. It knows them by name, or by handle
// as in "#12.1", so that it finds a named one again after a scene swap.
type Watch struct {
	world           *ecs.World
	trigger, entity subject
	lines           []line

	// due is the last tick on which the entity could have set off the trigger's "self".
	due uint64
	// lastFired has the last tick on which the trigger fired each component, and merges the last merge by another.
	lastFired map[firing]uint64
	merges    map[firing]flint.Event
}

type firing struct{ component, receiver string }

type subject struct {
	name   string
	entity ecs.Entity
	seen   bool
}

func (p *subject) find(w *ecs.World) bool {
	if !w.Alive(p.entity) || label(w, p.entity) != p.name {
		p.entity = find(w, p.name)
	}
	p.seen = p.seen || !p.entity.IsZero()
	return !p.entity.IsZero()
}

// NewWatch begins a watch. Give it every event with [Watch.Hear], and call [Watch.Look] after each tick.
func NewWatch(w *ecs.World, trigger, entity string) *Watch {
	return &Watch{
		world: w, trigger: subject{name: trigger}, entity: subject{name: entity},
		lastFired: map[firing]uint64{}, merges: map[firing]flint.Event{},
	}
}

// Hear adds an event to the story, if it concerns the two.
func (w *Watch) Hear(e flint.Event) {
	trigger, what := w.trigger.name, firing{e.Component, e.Entity}
	if e.Entity != w.entity.name && e.Entity != trigger {
		return
	}
	tell := func(e flint.Event, weight weight) {
		w.add(line{from: e.Tick, to: e.Tick, text: e.What(), weight: weight, visit: e.Type == ecs.NoteEnter || e.Type == ecs.NoteMasked})
	}
	between := e.Trigger == trigger && e.Entity == w.entity.name
	mine := e.Source == trigger && (e.Entity != trigger || e.Tick <= w.due+1)
	last, known := w.lastFired[what]
	switch {
	case trigger == "":
		if e.Entity != "" {
			tell(e, aside)
		}
	case between && e.Type == ecs.NoteEnter:
		w.due = e.Tick
		tell(e, inside)
	case between && e.Type == ecs.NoteMasked:
		tell(e, thwarted)
	case between:
		tell(e, aside)
	case e.Type == ecs.NoteState || e.Type == ecs.NoteWait:
		if e.Component != "Trigger" { // Look tells of that
			tell(e, aside)
		}
	case mine && e.Type == ecs.NoteFire:
		w.lastFired[what] = e.Tick
		tell(e, fired)
		if merge, ok := w.merges[what]; ok && merge.Tick == e.Tick {
			tell(merge, aside)
		}
	case mine:
		w.lastFired[what] = e.Tick
		tell(e, thwarted)
	case e.Type == ecs.NoteMerge:
		w.merges[what] = e
	case e.Type == ecs.NoteFire && known && last == e.Tick:
		tell(e, aside) // the firing that the trigger's was merged into
	case e.Type == ecs.NoteDrop && e.Source == "" && known && last == e.Tick:
		tell(e, thwarted) // a system refused it
	case e.Type == ecs.NoteDestroy:
		tell(e, absent)
	}
}

// Look adds to the story how the two stand now.
func (w *Watch) Look() {
	if w.trigger.name == "" {
		w.entity.find(w.world)
		return
	}
	l := w.currentStatus()
	l.from, l.to, l.gapTick = w.world.Now(), w.world.Now(), w.world.Now()
	w.add(l)
}

func (w *Watch) currentStatus() line {
	t, e := &w.trigger, &w.entity
	if haveTrigger, haveEntity := t.find(w.world), e.find(w.world); !haveTrigger {
		return line{text: "there is no " + t.name}
	} else if !haveEntity {
		return line{text: "there is no " + e.name}
	}
	space, trigger := collision.SpaceOf(w.world), ecs.Of[collision.Trigger](w.world).Read(t.entity)
	gap, overlap := space.Gap(t.entity, e.entity)
	inIt := e.name + " is inside " + t.name
	switch space.Explain(t.entity, e.entity) {
	case collision.NotATrigger:
		if trigger == nil {
			return line{text: t.name + " has no Trigger"}
		}
		return line{text: w.whyInactive(t)}
	case collision.NotACollider:
		return line{text: w.whyInactive(e)}
	case collision.MaskedOut:
		reason := space.ExplainMask(t.entity, e.entity)
		if overlap {
			return line{weight: thwarted, text: flint.Event{Type: ecs.NoteMasked, Trigger: t.name, Entity: e.name, Reason: reason}.What()}
		}
		return line{weight: apart, gap: gap, text: "; and " + e.name + " would be masked out: " + reason}
	case collision.Spent:
		if overlap {
			return line{weight: thwarted, text: inIt + ", a once trigger that has had its entrant"}
		}
		return line{weight: apart, gap: gap, text: "; and " + t.name + " is a once trigger that has had its entrant"}
	case collision.ConditionUnmet:
		w.due = w.world.Now()
		why := condition.Explain(w.world, trigger.If, condition.Context{Self: t.entity, Other: e.entity})
		return line{weight: inside, text: inIt + `, whose "if" does not hold: ` + why}
	case collision.Withheld:
		return line{weight: inside, text: inIt + ", where it arrived"}
	case collision.Overlapping:
		if !overlap {
			return line{weight: aside, text: e.name + " ends the tick outside " + t.name}
		}
		return line{weight: inside, text: inIt}
	case collision.NoOverlap:
	}
	return line{weight: apart, gap: gap}
}

func (w *Watch) whyInactive(p *subject) string {
	switch {
	case !w.world.Enabled(p.entity):
		return p.name + " is disabled"
	case w.world.Frozen(p.entity):
		return p.name + " is frozen under an overlay"
	}
	return p.name + " has no usable Collider"
}

// add makes one line of what goes on from tick to tick.
func (w *Watch) add(next line) {
	for i := len(w.lines) - 1; i >= 0; i-- {
		if l := &w.lines[i]; l.to+1 >= next.from && l.text == next.text && l.weight == next.weight {
			if l.to = next.to; next.gap < l.gap {
				l.gap, l.gapTick = next.gap, next.gapTick
			}
			return
		}
	}
	if w.lines = append(w.lines, next); len(w.lines) > mostLines {
		w.lines = slices.Delete(w.lines, 0, 1)
	}
}

// cut forgets what happened after a tick.
func (w *Watch) cut(tick uint64) {
	// A nearest approach that never happened leaves the one before it unknown.
	w.lines = slices.DeleteFunc(w.lines, func(l line) bool { return l.from > tick || l.weight == apart && l.gapTick > tick })
	for i := range w.lines {
		w.lines[i].to = min(w.lines[i].to, tick)
	}
	w.due = min(w.due, tick)
	clear(w.lastFired)
	clear(w.merges)
}

// Report is what a watch has found, in words.
type Report struct {
	// Verdict is the line that best explains the last overlap or, if there was none, the nearest miss.
	Verdict string   `json:"verdict"`
	Story   []string `json:"story"`
}

// Report tells the story up to the world's present tick.
func (w *Watch) Report() (report Report) {
	now := w.world.Now()
	var best line
	for _, l := range w.lines {
		if l.from > now {
			break
		}
		report.Story = append(report.Story, l.describe(now))
		if l.visit || l.weight > best.weight || l.weight == best.weight && l.gap <= best.gap {
			best, report.Verdict = l, l.describe(now)
		}
	}
	for _, p := range []subject{w.trigger, w.entity} {
		for _, why := range logic.Why(internal.Token{}, w.world, p.entity) {
			if why = "now, of " + p.name + ": " + why; w.trigger.name != "" && !slices.Contains(report.Story, why) {
				report.Story = append(report.Story, why)
			}
		}
	}
	if w.trigger.name == "" {
		report.Verdict = cmp.Or(strings.Join(logic.Why(internal.Token{}, w.world, w.entity.entity), "; "), w.entity.name+" is in no state, and runs no Sequence")
	}
	return report
}

// Unknown returns an error if a name has never been any entity's.
func (w *Watch) Unknown() (err error) {
	for _, p := range []subject{w.trigger, w.entity} {
		if !p.seen && p.name != "" {
			var names []string
			for _, e := range everyone(w.world) {
				names = append(names, label(w.world, e))
			}
			err = errors.Join(err, errors.New("no entity of this run is called "+suggest.Quote(p.name)+suggest.Hint(p.name, names)))
		}
	}
	return err
}

// Heading says what the story is of.
func (w *Watch) Heading() string {
	if w.trigger.name == "" {
		return "what happened to " + w.entity.name
	}
	return "between the two"
}
