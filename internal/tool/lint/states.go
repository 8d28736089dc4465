package lint

import (
	"maps"
	"slices"

	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/logic"
	"github.com/flintecs/flint/scenes"
)

// checkStates finds the states that nothing leads to, and the GoTos that lead to none. A GoTo's receiver is known only
// while the game runs, so it counts for every machine.
func checkStates(reviews []*scenes.Review, hasGo bool) {
	asked, known := map[string]bool{}, map[string]bool{}
	for _, r := range reviews {
		for _, to := range scenes.Each[logic.GoTo](r) {
			asked[to.State] = true
		}
		for _, machine := range scenes.Each[logic.States](r) {
			for name := range machine.States {
				known[name] = true
			}
		}
	}
	for _, r := range reviews {
		for at, to := range scenes.Each[logic.GoTo](r) {
			names{}.check(at, "state", to.State, known, "no States has the state ", hasGo)
		}
		for at, machine := range scenes.Each[logic.States](r) {
			reached := reachable(machine, append(slices.Collect(maps.Keys(asked)), machine.Start))
			for name := range machine.States {
				if !reached[name] && !hasGo {
					at.Warn("states["+name+"]", "nothing leads to the state "+suggest.Quote(name))
				}
			}
		}
	}
}

func reachable(machine *logic.States, queue []string) map[string]bool {
	reached := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if name := queue[0]; !reached[name] {
			reached[name] = true
			for _, way := range machine.States[name].Go {
				queue = append(queue, way.To)
			}
		}
	}
	return reached
}
