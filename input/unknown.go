package input

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/scenes"
)

// mostUnknown bounds the reports of a game that makes up names as it runs.
const mostUnknown = 64

// unknownName is an action or an axis that was asked for, and that no scene so far has had.
type unknownName struct {
	name string
	axis bool
}

// unknownNames reports each unknown name once. A system runs in every scene, and may ask for an action that only
// a later one has, so the first such name has the other scenes' configs read. None of this reaches the simulation.
type unknownNames struct {
	// lock is for jobs, which may read the input at once.
	lock sync.Mutex
	// seen holds the names so far, of which the first judged are dealt with.
	seen   []unknownName
	judged int

	reading <-chan []any
	configs []any
	read    bool

	playerReported bool
}

func (u *unknownNames) note(s *service, name unknownName) {
	u.lock.Lock()
	defer u.lock.Unlock()
	// The empty name is how a component says that it has no action.
	if name.name == "" || len(u.seen) == mostUnknown || slices.Contains(u.seen, name) {
		return
	}
	u.seen = append(u.seen, name)
	if u.reading == nil && !u.read {
		if director := scenes.DirectorOf(s.w); director != nil {
			u.reading = director.Internals(internal.Token{}).Configs(reflect.TypeFor[Config]())
		} else {
			u.configs, u.read = []any{}, true
		}
	}
	u.poll(s)
}

// poll judges the waiting names, if the configs have arrived.
func (u *unknownNames) poll(s *service) {
	if u.judged == len(u.seen) {
		return
	}
	select {
	case u.configs = <-u.reading:
		u.read = true
	default:
	}
	for ; u.read && u.judged < len(u.seen); u.judged++ {
		// A scene that could not be read may have any name.
		if u.configs != nil {
			u.judge(s, u.seen[u.judged])
		}
	}
}

func (u *unknownNames) judge(s *service, asked unknownName) {
	kind, section, known := "action", "actions", s.state.actions
	if asked.axis {
		kind, section, known = "axis", "axes", s.state.axes
	}
	known = union(known, s.current().config.Names(internal.Token{}, asked.axis))
	for _, config := range u.configs {
		known = union(known, config.(*Config).Names(internal.Token{}, asked.axis))
	}
	if !slices.Contains(known, asked.name) {
		s.w.Report(fmt.Errorf("input: no scene's config.input.%s has the %s %s%s", section, kind, suggest.Quote(asked.name), suggest.Hint(asked.name, known)))
	}
}

func (u *unknownNames) badPlayer(w *ecs.World, e ecs.Entity, number int) {
	u.lock.Lock()
	defer u.lock.Unlock()
	if !u.playerReported {
		u.playerReported = true
		w.Report(fmt.Errorf("input: the Player of %s is ignored: its number is %d, and players are counted from 1 to %d", w.Describe(e), number, MaxPlayers))
	}
}
