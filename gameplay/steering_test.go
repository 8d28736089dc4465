package gameplay_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

const ground = `{"prefab": "wall", "components": {"Transform": {"y": 8}, "Collider": {"width": 2000}}}`

func TestAThrowAddsToTheSteeringAndDiesAway(t *testing.T) {
	for controller, own := range map[string]float64{
		`"TopDown": {}`: 0, `"Platformer": {"gravity": 0}`: 0, `"Chaser": {}`: 0, `"MoveForward": {"speed": 60}`: 60,
	} {
		for _, c := range []struct {
			firings []any
			want    float64
		}{
			{[]any{gameplay.SetVelocity{X: new(300.0)}}, 40},
			{[]any{gameplay.Impulse{X: 100}, gameplay.Impulse{X: 200}}, 40},
			{[]any{gameplay.SetVelocity{X: new(300.0)}, gameplay.Impulse{X: -150}}, 20},
		} {
			g := play(t, `{"name": "hero", "components": {"Transform": {}, `+controller+`}}`)
			for _, firing := range c.firings {
				g.fire("hero", firing)
			}
			g.step(16)
			near(t, g.at("hero").X, c.want+own*16/60, 1e-9)
			g.step(44)
			near(t, g.at("hero").X, c.want+own, 1e-9)
		}
	}
}

func TestSetVelocityReplacesAThrow(t *testing.T) {
	g := play(t, `{"name": "hero", "components": {"Transform": {}, "TopDown": {}, "Weapon": {"prefab": "shot"}}}`)
	g.fire("hero", gameplay.Impulse{X: -600, Y: 60})
	g.step(1)
	g.fire("hero", gameplay.SetVelocity{X: new(0.0)})
	g.step(40)
	near(t, g.at("hero").X, -10, 1e-9)
	equal(t, g.at("hero").Y > 7, true)
	equal(t, get[gameplay.Weapon](g, "hero").Heading, spatial.Vec{X: 1})
}

func TestALaunchIsNeitherCutShortNorReplacedByAJump(t *testing.T) {
	for name, before := range map[string]func(*game){
		"a jump is let go": func(g *game) { g.Press("jump"); g.step(5) },
		"from the ground":  func(*game) {},
	} {
		for _, speed := range []float64{-200, -440} {
			g := play(t, ground+`, {"name": "hero", "prefab": "thing", "components": {"Transform": {}, "Platformer": {}}}`)
			g.step(3)
			before(g)
			g.fire("hero", gameplay.SetVelocity{Y: &speed})
			g.step(1)
			g.Release("jump")
			g.step(1)
			g.Press("jump")
			g.step(1)
			if got := get[spatial.Velocity](g, "hero").Y; got != speed+30 {
				t.Errorf("%s: launched at %v, it rises at %v two ticks later", name, speed, got)
			}
		}
	}
}

func TestWhatRepeatsKeepsItsRate(t *testing.T) {
	for _, seconds := range []float64{0, 0.01, 0.02, 0.04, 0.125, 0.3} {
		g := play(t, fmt.Sprintf(`
			{"components": {"Timer": {"seconds": %v, "repeat": true, "fire": {"ChangeCounter": {"counter": "ticks"}}}}},
			{"components": {"Transform": {}, "Weapon": {"prefab": "moth", "action": "", "cooldown": %[1]v, "onShoot": {"ChangeCounter": {"counter": "shots"}}}}}`, seconds))
		g.step(1201)
		for _, counter := range []string{"ticks", "shots"} {
			near(t, gameplay.CountersOf(g.World).Get(counter), min(20/seconds, 1200), 1)
		}
	}
}

func TestAPatrolKeepsItsPeriod(t *testing.T) {
	for _, pause := range []float64{0, 0.004, 0.11} {
		g := play(t, fmt.Sprintf(`{"name": "lift", "components": {"Transform": {}, "Patrol": {"points": [[10, 0]], "speed": 47, "pause": %v}}}`, pause))
		g.step(int(math.Round((50*2*(10.0/47+pause) + 5.0/47) * ecs.TicksPerSecond)))
		near(t, g.at("lift").X, 5, 0.5)
	}
}

func TestAShotStartsBeforeWhatItWouldHit(t *testing.T) {
	gun := `{"components": {"Transform": {}, "Weapon": {"prefab": "shot", "action": "", "aim": "rotation", "muzzle": 20, "cooldown": 9}}},
		{"name": "far", "prefab": "target", "components": {"Transform": {"x": 60}}}`
	for more, want := range map[string]float64{
		`, {"prefab": "wall", "components": {"Transform": {"x": 8}}}`:   10,
		`, {"prefab": "target", "components": {"Transform": {"x": 8}}}`: 10,
		`, {"prefab": "wall", "components": {"Transform": {"x": 1}}}`:   8, // The gun is set in the wall.
	} {
		g := play(t, gun+more)
		g.step(30)
		equal(t, get[gameplay.Health](g, "far").Points, want)
	}
}

func TestAHeroFacesAWallThatHeTouches(t *testing.T) {
	for _, controller := range []string{"TopDown", "Platformer"} {
		g := play(t, ground+`, {"prefab": "wall", "components": {"Transform": {"x": -8}}},
			{"name": "hero", "prefab": "thing", "components": {"Transform": {}, "AnimateByVelocity": {}, "Weapon": {"prefab": "shot"}, "`+controller+`": {}}}`)
		g.World.Set(g.find("hero"), view.Sprite{})
		g.Press("left")
		g.step(5)
		equal(t, get[gameplay.Weapon](g, "hero").Heading, spatial.Vec{X: -1})
		equal(t, get[view.Sprite](g, "hero").FlipX, true)
	}
}

func TestIdleDoesNotPlayInTheAir(t *testing.T) {
	for _, roof := range []string{"", `, {"prefab": "wall", "components": {"Transform": {"y": -30}}}`} {
		g := play(t, ground+roof+`, {"name": "hero", "prefab": "thing", "components": {"Transform": {}, "Platformer": {"jumpSpeed": 300},
			"Animator": {"clips": {"idle": {"frames": [0]}, "jump": {"frames": [1]}}}, "AnimateByVelocity": {"idle": "idle", "jump": "jump"}}}`)
		g.Press("jump")
		for range 60 {
			g.step(1)
			if clip := get[view.Animator](g, "hero").Play; clip == "idle" && g.at("hero").Y < -1e-6 {
				t.Fatalf("%s plays at %v", clip, g.at("hero"))
			}
		}
		equal(t, get[view.Animator](g, "hero").Play, "idle")
	}
}

func room(rows []string) string {
	return `{"components": {"Transform": {}, "Tilemap": {"legend": {"#": {"solid": true, "color": "#fff"}}, "rows": ["` + strings.Join(rows, `", "`) + `"]}}}`
}

func TestAChaserWalksStraightOverOpenGround(t *testing.T) {
	// The second pair is beyond the map's edge.
	for _, from := range []spatial.Vec{{X: 40, Y: 50}, {X: 700, Y: -400}} {
		g := play(t, fmt.Sprintf(`{"prefab": "wall", "components": {"Transform": {}}}, {"prefab": "wall", "components": {"Transform": {"x": 640, "y": 640}}},
			{"name": "hero", "components": {"Transform": {"x": %v, "y": %v}}},
			{"name": "imp", "components": {"Transform": {"x": %v, "y": %v}, "Chaser": {"target": "hero", "speed": 60}}}`, from.X+400, from.Y+300, from.X, from.Y))
		g.step(300)
		near(t, g.at("imp").Sub(from.Add(spatial.Vec{X: 240, Y: 180})).Length(), 0, 1e-6)
	}
}

func TestChasersGetThroughAnyMazeWithoutDawdling(t *testing.T) {
	const size = 24
	for seed := range uint64(30) {
		random, rows := rand.New(rand.NewPCG(seed, 1)), make([]string, size)
		for y := range rows {
			for range size {
				rows[y] += string(".#"[min(random.IntN(100)/(90-int(seed)), 1)])
			}
		}
		// Every cell that can be reached gets its distance, and a chaser.
		steps, queue, chasers := map[[2]int]int{{-1, 5}: 0}, [][2]int{{-1, 5}}, ""
		for i := 0; i < len(queue); i++ {
			at := queue[i]
			for _, to := range [][2]int{{at[0] + 1, at[1]}, {at[0] - 1, at[1]}, {at[0], at[1] + 1}, {at[0], at[1] - 1}} {
				if _, seen := steps[to]; !seen && min(to[0], to[1]) >= 0 && max(to[0], to[1]) < size && rows[to[1]][to[0]] == '.' {
					steps[to], queue = steps[at]+1, append(queue, to)
					chasers += fmt.Sprintf(`, {"name": "c%d", "prefab": "thing", "components": {"Transform": {"x": %d, "y": %d},
						"Collider": {"width": 12, "height": 12}, "Chaser": {"target": "hero", "speed": 120}}}`, len(queue)-1, to[0]*16+6+random.IntN(5), to[1]*16+6+random.IntN(5))
				}
			}
		}
		g := play(t, room(rows)+`, {"name": "hero", "components": {"Transform": {"x": -8, "y": 88}}}`+chasers)
		for i := 1; i < len(queue); i++ {
			// A cell takes 8 ticks.
			g.step(steps[queue[i]]*10 + 8 - int(g.World.Now()))
			if at := g.at(fmt.Sprint("c", i)); at.Sub(g.at("hero")).Length() > 1e-6 {
				t.Fatalf("seed %d: the chaser from %v is at %v after %d ticks", seed, queue[i], at, g.World.Now())
			}
		}
	}
}
