package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/keynames"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// press is one --press: an action that is held.
type press struct {
	flag, action string
	player       int
	span
	// known is set once a scene has had the action in one of those ticks.
	known bool
}

// parsePress reads [PLAYER/]ACTION:FROM[-TO].
func parsePress(flag string) (press, error) {
	colon := strings.LastIndex(flag, ":")
	p := press{flag: flag, player: 1, action: flag[:max(colon, 0)]}
	prefix, action, slash := strings.Cut(p.action, "/")
	if player, err := strconv.Atoi(prefix); slash && err == nil {
		if p.action, p.player = action, player; player < 1 || player > input.MaxPlayers {
			return p, usagef("--press %s: players are counted from 1 to %d", flag, input.MaxPlayers)
		}
	}
	err := p.parse("--press "+flag, p.action != "", "ACTION:TICK or ACTION:FROM-TO, as in right:1-60")
	return p, err
}

// span is the ticks from and to, and those between.
type span struct{ from, to int }

func (s span) holds(tick int) bool { return s.from <= tick && tick <= s.to }

// parse reads the FROM[-TO] that a flag ends with. It gives the form if that or the rest is wrong.
func (s *span) parse(flag string, restIsRight bool, form string) error {
	first, last, isRange := strings.Cut(flag[strings.LastIndex(flag, ":")+1:], "-")
	if !isRange {
		last = first
	}
	var badFrom, badTo error
	s.from, badFrom = strconv.Atoi(first)
	s.to, badTo = strconv.Atoi(last)
	switch {
	case !restIsRight || badFrom != nil || badTo != nil:
		return usagef("%s: write %s", flag, form)
	case s.from < 1:
		return usagef("%s: ticks are counted from 1", flag)
	case s.to < s.from:
		return usagef("%s: it ends before it begins", flag)
	}
	return nil
}

// click is one --click: the left button, held at a place on the logical screen.
type click struct {
	span
	at spatial.Vec
}

// parseClick reads X,Y:FROM[-TO].
func parseClick(flag string) (c click, err error) {
	place, _, _ := strings.Cut(flag, ":")
	x, y, _ := strings.Cut(place, ",")
	var badX, badY error
	c.at.X, badX = strconv.ParseFloat(strings.TrimSpace(x), 64)
	c.at.Y, badY = strconv.ParseFloat(strings.TrimSpace(y), 64)
	err = c.parse("--click "+flag, badX == nil && badY == nil && c.at.Length() <= spatial.MaxMagnitude, "X,Y:TICK or X,Y:FROM-TO, as in 320,180:5")
	return c, err
}

// presser plays the --press and --click flags of a run.
type presser struct {
	presses []press
	clicks  []click
	view    *view.View
	// overControl says that the present click began on a control, and so holds no action.
	overControl bool
	input       *input.Input
	// tick counts the run's ticks, since loading a save sets the world's clock back.
	tick int
}

func newPresser(presses, clicks []string) (*presser, error) {
	p := &presser{}
	for _, flag := range clicks {
		parsed, err := parseClick(flag)
		if err != nil {
			return nil, err
		}
		p.clicks = append(p.clicks, parsed)
	}
	for _, flag := range presses {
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
	if p.input, p.view = input.Of(w), view.Of(w); len(p.presses)+len(p.clicks) > 0 {
		w.InsertBefore("input.Sampling", ecs.System{Name: "cli.Presses", Update: p.update})
	}
}

func (p *presser) update() {
	p.tick++
	var parts [input.MaxPlayers]input.PlayerSample
	for i := range p.presses {
		if one := &p.presses[i]; one.holds(p.tick) {
			bit := slices.IndexFunc(p.input.Actions(), func(a input.NamedAction) bool { return a.Name == one.action })
			if bit >= 0 {
				parts[one.player-1].Down |= 1 << bit
				one.known = true
				p.input.Player(one.player).Join()
			}
		}
	}
	p.point(&parts)
	sample := p.input.Next()
	for i, part := range parts {
		sample.SetPlayer(i+1, part)
	}
	p.input.Set(sample)
}

// point works the pointer. Clicks in ticks that follow each other are one drag.
func (p *presser) point(parts *[input.MaxPlayers]input.PlayerSample) {
	i := slices.IndexFunc(p.clicks, func(c click) bool { return c.holds(p.tick) })
	if i < 0 {
		p.input.ReleasePointer()
		return
	}
	at := p.clicks[i].at
	if !p.input.Next().PointerDown {
		p.input.PressPointer(at.X, at.Y)
		_, p.overControl = p.view.ButtonAt(at)
	}
	p.input.Point(at.X, at.Y)
	for player, actions := range p.input.Bindings(internal.Token{}).Controls {
		for bit, controls := range actions {
			if !p.overControl && slices.Contains(controls, "MouseLeft") {
				parts[player].Down |= 1 << bit
			}
		}
	}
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
		case slices.Contains(keynames.Buttons(), one.action):
			return usagef("--press %s: that is a key or a button; give the action that it is bound to, or use --click", one.flag)
		default:
			return usagef("--press %s: unknown action %q%s", one.flag, one.action, suggest.Hint(one.action, names))
		}
	}
	return nil
}
