package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/data/suggest"
)

// press is one --press: an action that is held in the ticks from and to, and those between.
type press struct {
	flag, action string
	player       int
	from, to     int
	// known is set once a scene has had the action in one of those ticks.
	known bool
}

// parsePress reads [PLAYER/]ACTION:FROM[-TO].
func parsePress(flag string) (press, error) {
	colon := strings.LastIndex(flag, ":")
	p := press{flag: flag, player: 1, action: flag[:max(colon, 0)]}
	first, last, isRange := strings.Cut(flag[colon+1:], "-")
	if !isRange {
		last = first
	}
	var badFrom, badTo error
	p.from, badFrom = strconv.Atoi(first)
	p.to, badTo = strconv.Atoi(last)
	prefix, action, slash := strings.Cut(p.action, "/")
	if player, err := strconv.Atoi(prefix); slash && err == nil {
		if p.action, p.player = action, player; player < 1 || player > input.MaxPlayers {
			return p, usagef("--press %s: players are counted from 1 to %d", flag, input.MaxPlayers)
		}
	}
	switch {
	case p.action == "" || badFrom != nil || badTo != nil:
		return p, usagef("--press %s: write ACTION:TICK or ACTION:FROM-TO, as in right:1-60", flag)
	case p.from < 1:
		return p, usagef("--press %s: ticks are counted from 1", flag)
	case p.to < p.from:
		return p, usagef("--press %s: it ends before it begins", flag)
	}
	return p, nil
}

// presser plays the --press flags of a run.
type presser struct {
	presses []press
	input   *input.Input
	// tick counts the run's ticks, since loading a save sets the world's clock back.
	tick int
}

func newPresser(flags []string) (*presser, error) {
	p := &presser{}
	for _, flag := range flags {
		parsed, err := parsePress(flag)
		if err != nil {
			return nil, err
		}
		p.presses = append(p.presses, parsed)
	}
	return p, nil
}

// attach presses from a system, since a scene that names its own actions comes in after a tick has begun.
func (p *presser) attach(w *ecs.World) {
	if p.input = input.Of(w); len(p.presses) > 0 {
		w.InsertBefore("input.Sampling", ecs.System{Name: "cli.Presses", Update: p.update})
	}
}

func (p *presser) update() {
	p.tick++
	var parts [input.MaxPlayers]input.PlayerSample
	for i := range p.presses {
		if one := &p.presses[i]; one.from <= p.tick && p.tick <= one.to {
			bit := slices.IndexFunc(p.input.Actions(), func(a input.NamedAction) bool { return a.Name == one.action })
			if bit >= 0 {
				parts[one.player-1].Down |= 1 << bit
				one.known = true
				p.input.Player(one.player).Join()
			}
		}
	}
	sample := p.input.Next()
	for i, part := range parts {
		sample.SetPlayer(i+1, part)
	}
	p.input.Set(sample)
}

// unknown names the first press whose action the game did not have. Only the end of a run can tell, as any scene
// may add one.
func (p *presser) unknown() error {
	var names []string
	for _, action := range p.input.Actions() {
		names = append(names, action.Name)
	}
	for _, one := range p.presses {
		switch {
		case one.known || one.from > p.tick:
		case slices.Contains(names, one.action):
			return usagef("--press %s: the scene that names the action %q came in after those ticks", one.flag, one.action)
		default:
			return usagef("--press %s: unknown action %q%s", one.flag, one.action, suggest.Hint(one.action, names))
		}
	}
	return nil
}
