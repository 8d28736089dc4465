package lint

import (
	"cmp"
	"maps"
	"slices"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/saves"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

// names are those that a game's files declare or change.
type names struct {
	entities, counters, slots map[string]bool
	// hasGo is set if Go code may add more. Then only a name that is close to a known one gets a warning.
	hasGo bool
}

// checkNames finds the names in "show" and "if" that can never have a value.
func checkNames(reviews []*scenes.Review, hasGo bool) {
	n := names{map[string]bool{}, map[string]bool{}, map[string]bool{}, hasGo}
	for _, r := range reviews {
		n.collect(r)
	}
	board := maps.Clone(n.counters)
	board["journal"] = true
	n.checkStrings(reviews, board)
	variables, _ := n.variables(reviews)
	declared := slices.Sorted(maps.Keys(variables))
	for _, r := range reviews {
		// A Repeat or Go may add any, so only a near miss counts.
		r.EachWord(internal.Token{}, "variable", func(name string, warn func(string)) {
			if variables[name] || name == "index" {
				return
			}
			if near, isClose := suggest.Nearest(name, declared); isClose {
				warn("no entity has " + suggest.Quote(name) + " among its Vars; did you mean " + suggest.Quote(near) + "?")
			}
		})
		for at, c := range scenes.Each[condition.Condition](r) {
			n.check(at, "counter", c.Counter, n.counters, "nothing declares or changes the counter ", n.hasGo)
			n.check(at, "saved", c.Saved, n.slots, "no SaveGame fills the slot ", true) // the page may
		}
		for at, value := range scenes.Each[view.Value](r) {
			n.check(at, "entity", value.Entity, n.entities, "no scene has an entity called ", n.hasGo)
			n.check(at, "board", value.Board, board, "nothing declares or changes the counter ", n.hasGo)
			n.check(at, "host", value.Host, map[string]bool{"fps": true, "tickMs": true}, "the host has only fps and tickMs, and no ", false)
		}
	}
}

func (n names) collect(r *scenes.Review) {
	for at := range r.Entities() {
		n.entities[at.Name()] = true
	}
	for name := range *scenes.ConfigOf[gameplay.CounterConfig](r) {
		n.counters[name] = true
	}
	for _, change := range scenes.Each[gameplay.ChangeCounter](r) {
		n.counters[change.Counter] = true
	}
	for _, save := range scenes.Each[saves.SaveGame](r) {
		n.slots[cmp.Or(save.Slot, saves.DefaultSlot)] = true
	}
	delete(n.entities, "")
}

func (n names) check(at scenes.Site, field, name string, known map[string]bool, problem string, onlyIfClose bool) {
	if name == "" || known[name] {
		return
	}
	list := slices.Sorted(maps.Keys(known))
	if _, isClose := suggest.Nearest(name, list); isClose || !onlyIfClose {
		at.Warn(field, problem+suggest.Quote(name)+suggest.Hint(name, list))
	}
}

// hasGo reports whether w has systems beyond the stock ones.
func hasGo(w *ecs.World) bool {
	stock := flint.NewWorld(0, nil)
	defer stock.Close()
	return len(w.Systems()) > len(stock.Systems())
}
