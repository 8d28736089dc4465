//go:build !js

package examples_test

import (
	"math"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/flinttest"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

const minute = 60 * ecs.TicksPerSecond

// player plays a game by its controls alone.
type player struct {
	*flinttest.Game
	t *testing.T
}

// begin presses the first button of the title.
func begin(t *testing.T, game string, options flinttest.Options) player {
	p := player{flinttest.Load(t, game, options), t}
	p.choose()
	return p
}

// choose moves a menu's focus, and presses the button there.
func (p player) choose(moves ...string) {
	for _, action := range append(moves, "confirm") {
		p.Step(3)
		p.Tap(action)
	}
	p.Step(6)
}

func (p player) has(name string) bool         { return p.World.Alive(p.World.Find(name)) }
func (p player) count(counter string) float64 { return gameplay.CountersOf(p.World).Get(counter) }
func (p player) place(name string) spatial.Vec {
	return flinttest.Get[spatial.Transform](p.Game, name).Position()
}
func (p player) text(name string) *view.Text { return flinttest.Get[view.Text](p.Game, name) }

// on lists the places of the colliders on a layer.
func (p player) on(layer string) (places []spatial.Vec) {
	ecs.NewQuery2[collision.Collider, spatial.Transform](p.World).Each(func(_ ecs.Entity, c *collision.Collider, at *spatial.Transform) {
		if c.Layer == layer {
			places = append(places, at.Position())
		}
	})
	return places
}

// playToThe calls steer before each tick, until the game gives its verdict.
func (p player) playToThe(verdict string, steer func()) {
	p.t.Helper()
	p.StepUntil(15*minute, "the game ends", func() bool {
		if p.has("verdict") {
			return true
		}
		steer()
		return false
	})
	if text := p.text("verdict"); text.Text+text.Key != verdict {
		p.t.Fatalf("the game ends with %q, want %q", text.Text+text.Key, verdict)
	}
}

func TestBreakoutIsClearedByPointer(t *testing.T) {
	p := begin(t, "breakout", flinttest.Options{})
	p.playToThe("All clear!", func() {
		if !p.has("ball") {
			return
		}
		// The paddle wavers, so that the ball does not repeat its path.
		p.Input.Point(p.place("ball").X+20*math.Sin(float64(p.World.Now())/97), 200)
		if p.World.Now()%30 == 0 {
			p.Tap("serve")
		}
	})
	if got := p.count("score"); got != 680 {
		t.Errorf("the score is %v, want ten for each of 68 bricks", got)
	}
}

func TestBreakoutIsLostInACornerByKeys(t *testing.T) {
	p := begin(t, "breakout", flinttest.Options{})
	p.Press("left")
	p.Step(60)
	p.ExpectAt("paddle", 40, 252, 0)
	p.playToThe("Game over", func() {
		if p.World.Now()%30 == 0 {
			p.Tap("serve")
		}
	})
	p.choose()
	if p.Scenes.Scene() != "court" || p.count("lives") != 5 {
		t.Errorf("the new game is in %s, with %v balls", p.Scenes.Scene(), p.count("lives"))
	}
}

func TestFlappyGetsHomeAndKeepsItsBest(t *testing.T) {
	options := flinttest.Options{Preferences: prefs.Memory{}}
	p := begin(t, "flappy", options)
	p.Tap("flap")
	p.playToThe("Home at last!", func() {
		if !p.has("bird") {
			return
		}
		bird, next := p.place("bird"), spatial.Vec{X: 1000, Y: 90}
		for _, gap := range p.on("gap") {
			if gap.X > bird.X && gap.X < next.X {
				next = gap
			}
		}
		if bird.Y > next.Y+10 && flinttest.Get[spatial.Velocity](p.Game, "bird").Y > -100 {
			p.Tap("flap")
		}
	})

	p = begin(t, "flappy", options)
	p.Tap("flap")
	p.playToThe("Ouch!", func() {})
	if score, best := p.count("score"), p.count("best"); score != 0 || best != 40 {
		t.Errorf("a second visit has the score %v and the best %v, want 0 and 40", score, best)
	}
}

func TestPongIsWonByWhoeverPlays(t *testing.T) {
	for _, match := range []struct {
		number          int
		paddle, verdict string
	}{{1, "left", "Left wins"}, {2, "right", "Right wins"}} {
		p := begin(t, "pong", flinttest.Options{})
		in := p.Input.Player(match.number)
		in.Join()
		p.playToThe(match.verdict, func() {
			// It hits with the paddle's edge, for a steep return.
			in.SetAxis("moveY", max(-1, min(1, (p.place("ball").Y+15-p.place(match.paddle).Y)/5)))
		})
	}
}

func TestTheHordeOverrunsAHeroWhoStandsStill(t *testing.T) {
	p := begin(t, "horde", flinttest.Options{})
	p.playToThe("Overrun", func() {
		if p.has("choices") {
			p.choose()
		}
	})
}

func TestTwoHeroesOutlastTheHorde(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes minutes with the race detector, and runs with the browser tests")
	}
	p := begin(t, "horde", flinttest.Options{})
	p.Input.Player(2).Join()
	p.Step(3)
	walls, most, broken := len(p.on("wall")), 0, false
	p.playToThe("The sun is up", func() {
		if p.has("choices") {
			p.choose()
		}
		if p.World.Now()%6 != 0 {
			return
		}
		foes := p.on("foe")
		most, broken = max(most, len(foes)), broken || len(p.on("wall")) < walls
		for i, hero := range []string{"one", "two"} {
			if p.has(hero) {
				way := flee(p.place(hero), foes)
				p.Input.Player(i+1).SetAxis("moveX", way.X)
				p.Input.Player(i+1).SetAxis("moveY", way.Y)
			}
		}
	})
	if most < 2000 || !broken {
		t.Errorf("the horde reached %d, want thousands; a wall was broken: %v", most, broken)
	}
}

// flee heads away from the foes that are near, and back to the middle of the field.
func flee(from spatial.Vec, foes []spatial.Vec) spatial.Vec {
	way := spatial.Vec{X: 480, Y: 336}.Sub(from).Scale(0.002)
	for _, foe := range foes {
		if away := from.Sub(foe); away.Length() < 50 {
			way = way.Add(away.Scale(20 / (1 + away.Length()*away.Length())))
		}
	}
	return way.Scale(1 / max(way.Length(), 0.3))
}

// walk goes from cell to cell of the level, and swings the sword on the way.
func (p player) walk(cells ...float64) {
	p.t.Helper()
	level := p.Scenes.Scene()
	for ; len(cells) > 0; cells = cells[2:] {
		goal := spatial.Vec{X: 16*cells[0] + 8, Y: 16*cells[1] + 8}
		p.StepUntil(minute/4, "the hero arrives", func() bool {
			if p.Scenes.Scene() != level || p.World.Overlays() > 0 {
				return true
			}
			way := goal.Sub(p.place("Hero"))
			p.Input.SetAxis("moveX", max(-1, min(1, way.X/2)))
			p.Input.SetAxis("moveY", max(-1, min(1, way.Y/2)))
			if p.World.Now()%4 == 0 {
				p.Tap("fire")
			}
			return way.Length() < 1
		})
	}
	p.Input.SetAxis("moveX", 0)
	p.Input.SetAxis("moveY", 0)
	p.Step(3)
}

func (p player) expect(what string, got, want any) {
	p.t.Helper()
	if got != want {
		p.t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func TestTheBellIsBroughtBack(t *testing.T) {
	p := begin(t, "quest", flinttest.Options{})
	p.walk(4, 3)
	p.choose("down")
	p.expect("the elder's answer to why", p.text("speech").Key, "story")
	p.choose()
	p.choose()
	p.expect("swords", p.count("sword"), 1.0)

	p.walk(3, 3, 3, 1, 5, 1, 7, 5, 4, 8, 4, 10, 4, 6, 10, 5, 10, 3)
	p.expect("coins from three pots", p.count("coins"), 5.0)
	p.choose()
	p.choose()
	p.expect("torches", p.count("torch"), 1.0)
	p.expect("coins after the shop", p.count("coins"), 0.0)

	p.walk(10, 6, 7, 8, 8, 6, 21, 5)
	p.expect("the level", p.Scenes.Scene(), "Fort")
	p.walk(3, 6, 3, 9, 9, 9)
	p.ExpectGone("Gate")
	p.walk(9, 7, 13, 5, 21, 5)
	p.expect("the level", p.Scenes.Scene(), "Cave")
	p.walk(2, 5, 2, 3, 9, 3, 10, 2, 14, 2, 14, 8, 18, 8, 18, 3)
	p.playToThe("won", func() {})

	p.choose() // to the title
	p.choose() // Continue
	p.expect("the level of the save", p.Scenes.Scene(), "Village")
	p.expect("torches in the save", p.count("torch"), 1.0)
}
