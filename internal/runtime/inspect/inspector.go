package inspect

import (
	"errors"
	"time"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/scenes"
)

const (
	// mostEvents bounds the log from which a new watch learns what it missed.
	mostEvents = 20_000
	// listed is the most entities or events in a view.
	listed = 100
	// timedTicks is about how many ticks a system's time is the mean of. A browser's clock is too coarse for one.
	timedTicks = 120
)

// Inspector looks into one game. While it is closed it keeps nothing, and does nothing.
type Inspector struct {
	game *flint.Game
	// session is nil while the inspector is closed.
	*session
}

type session struct {
	query    Query
	selected ecs.Entity
	history  history
	events   []flint.Event
	watch    *Watch
	systems  []System
	unhook   func()
	timed    int

	// loaded is set when a load has ended, and lost when someone else has restored the world.
	loaded, lost bool
	rewinding    bool
}

// New returns a closed inspector.
func New(game *flint.Game) *Inspector {
	in := &Inspector{game: game}
	game.Scenes.OnLoad(func(scenes.Outcome) {
		if in.live() {
			in.loaded = true
		}
	})
	game.World.OnRestore(func() {
		if in.live() {
			in.lost = true
		}
	})
	return in
}

func (in *Inspector) live() bool { return in.session != nil && !in.rewinding }

// Rewinding reports whether the ticks that are running have run before, so that nobody should hear of them again.
func (in *Inspector) Rewinding() bool { return in.session != nil && in.rewinding }

func (in *Inspector) open() {
	if in.session == nil {
		in.session = &session{lost: true, unhook: in.game.World.AroundTicks(in.beforeTick, in.afterTick)}
		in.measure(true)
	}
	in.catchUp()
}

// Close frees the history and stops all tracing. Any question opens the inspector again.
func (in *Inspector) Close() {
	if in.session != nil {
		in.unhook()
		in.session = nil
		in.measure(false)
	}
}

func (in *Inspector) measure(on bool) {
	in.game.SetTrace(on)
	in.game.World.TimeSystems(on)
}

// catchUp takes in what has happened to the world since the last tick.
func (in *Inspector) catchUp() {
	if in.lost || in.loaded && in.game.Scenes.Internals(internal.Token{}).Outdates(in.history.keyframes[0].scene) {
		in.history, in.events, in.watch = history{game: in.game}, nil, nil
		in.history.keep()
	} else if in.loaded {
		in.branch()
		in.history.keep()
	}
	if in.lost || in.loaded {
		in.timed = 0 // Another scene has other times.
	}
	in.lost, in.loaded = false, false
	for _, event := range in.game.TakeEvents() {
		if in.events = append(in.events, event); in.watch != nil {
			in.watch.Hear(event)
		}
	}
	in.events = in.events[max(0, len(in.events)-mostEvents):]
	if q := in.query; in.watch == nil && q.Entity != "" {
		in.watch = NewWatch(in.game.World, q.Trigger, q.Entity)
		for _, event := range in.events {
			in.watch.Hear(event)
		}
	}
}

// branch makes the present the newest tick.
func (in *Inspector) branch() {
	if now := in.game.World.Now(); now < in.history.newest() {
		in.history.cut(now)
		if in.events = in.past(); in.watch != nil {
			in.watch.cut(now)
		}
	}
}

// past is the events up to the present.
func (in *Inspector) past() []flint.Event {
	n := len(in.events)
	for n > 0 && in.events[n-1].Tick > in.game.World.Now() {
		n--
	}
	return in.events[:n]
}

func (in *Inspector) beforeTick() {
	if in.live() {
		in.catchUp()
		in.branch()
		in.history.beforeTick()
	}
}

func (in *Inspector) afterTick() {
	if !in.live() {
		return
	}
	if !in.lost {
		in.history.afterTick()
	}
	if in.catchUp(); in.watch != nil {
		in.watch.Look()
	}
	in.timed = min(in.timed+1, timedTicks)
	for i, system := range in.readSystems() {
		mean := &in.systems[i].Micros
		*mean += (float64(system.Time)/float64(time.Microsecond) - *mean) / float64(in.timed)
	}
}

func (in *Inspector) readSystems() ecs.Order {
	order := in.game.World.Systems()
	if len(order) != len(in.systems) {
		in.systems, in.timed = make([]System, len(order)), min(in.timed, 1)
	}
	for i, system := range order {
		in.systems[i].Group, in.systems[i].Name = system.Group.String(), system.Name
	}
	return order
}

// Seek puts the game at a tick of the last ten seconds. Later ticks stay within reach until the game runs on or is edited.
func (in *Inspector) Seek(tick uint64) error {
	in.open()
	if oldest, newest := in.history.oldest(), in.history.newest(); tick < oldest || tick > newest {
		return errors.New("tick " + count(tick) + " is out of reach: the inspector has ticks " + count(oldest) + " to " + count(newest))
	}
	in.rewinding = true
	err := in.history.seek(tick)
	in.game.TakeEvents() // They are in the log already.
	in.rewinding = false
	return err
}

// Query is what the panel wants to see.
type Query struct {
	// Tab is "entities", "systems" or "events", for that list.
	Tab string
	// Filter is words, each part of a name or a prefab, or a whole handle or component's name.
	Filter string
	// Selected is an entity's handle.
	Selected string
	// Trigger and Entity are the pair to watch. With no Trigger, the entity's own logic is watched.
	Trigger, Entity string
	// Outlines turns [Inspector.Draw] on.
	Outlines bool
}

// View answers a [Query].
type View struct {
	Reach
	Tab      string   `json:"tab"`
	Paused   bool     `json:"paused"`
	Matches  int      `json:"matches"`
	Entities []Row    `json:"entities"`
	Selected *Detail  `json:"selected"`
	Systems  []System `json:"systems"`
	Events   []string `json:"events"`
	Report
}

// Reach is the present tick, and the ticks that [Inspector.Seek] can go to.
type Reach struct {
	Tick   uint64 `json:"tick"`
	Oldest uint64 `json:"oldest"`
	Newest uint64 `json:"newest"`
}

// Reach says how far the game can be rewound.
func (in *Inspector) Reach() Reach {
	in.open()
	return Reach{in.game.World.Now(), in.history.oldest(), in.history.newest()}
}

// System is one system, with its mean time a tick.
type System struct {
	Group  string  `json:"group"`
	Name   string  `json:"name"`
	Micros float64 `json:"micros"`
}

// View answers a query. It leaves Paused to the host.
func (in *Inspector) View(q Query) View {
	in.open()
	w := in.game.World
	newPair := q.Trigger != in.query.Trigger || q.Entity != in.query.Entity
	if in.query = q; newPair {
		in.watch = nil
		in.catchUp()
	}
	in.selected = find(w, q.Selected)
	v := View{Reach: in.Reach(), Tab: q.Tab}
	if in.watch != nil {
		v.Report = in.watch.reportNow(v.Tick == v.Newest)
	}
	switch q.Tab {
	case "entities":
		v.Entities, v.Matches = list(w, q.Filter)
		v.Selected = describe(w, in.selected)
	case "systems":
		in.readSystems()
		v.Systems = in.systems
	case "events":
		past := in.past()
		for _, event := range past[max(0, len(past)-listed):] {
			v.Events = append(v.Events, event.String())
		}
	}
	return v
}

// reportNow also tells of a pair that was just chosen or edited. In the past, it does so without changing the story.
func (w *Watch) reportNow(newest bool) Report {
	if newest {
		w.Look()
		return w.Report()
	}
	past := NewWatch(w.world, w.trigger.name, w.entity.name)
	past.lines = append(past.lines, w.lines...)
	past.cut(w.world.Now())
	past.Look()
	return past.Report()
}
