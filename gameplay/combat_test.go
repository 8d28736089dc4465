package gameplay_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/spatial"
)

func (g *game) points(names ...string) (points []float64) {
	for _, name := range names {
		points = append(points, get[gameplay.Health](g, name).Points)
	}
	return points
}

func TestDamageIsSummedAndAGracePeriodFollows(t *testing.T) {
	g := play(t, `{"name": "hero", "components": {"Health": {"points": 10, "max": 10, "grace": 0.5}}}`)
	g.fire("hero", gameplay.Damage{Amount: 1})
	for range 31 {
		g.fire("hero", gameplay.Damage{Amount: 2})
		g.step(1)
	}
	equal(t, g.points("hero"), []float64{5})
	equal(t, len(g.ticks(ecs.NoteDrop, "Damage")), 29)
	g.fire("hero", gameplay.Heal{Amount: 50})
	g.step(1)
	equal(t, g.points("hero"), []float64{10})
}

func TestWhatADeathFiresOutlivesIt(t *testing.T) {
	g := play(t, `{"name": "chest", "components": {"Transform": {"x": 7, "y": 9}, "Health": {"points": 1, "onDeath": {
		"Spawn": [{"prefab": "moth"}, {"prefab": "moth", "offset": [1, 0]}], "ChangeCounter": {"counter": "keys"}, "Heal": {}}}}}`)
	g.fire("chest", gameplay.Damage{Amount: 1})
	g.step(3)
	equal(t, g.ticks(ecs.NoteDestroy, "chest"), []int{1})
	equal(t, g.ticks(ecs.NoteDrop, "Heal"), []int{1})
	equal(t, g.instances("moth"), []spatial.Transform{{X: 7, Y: 9, Rotation: 45}, {X: 8, Y: 9, Rotation: 45}})
	equal(t, gameplay.CountersOf(g.World).Get("keys"), 1)
}

func TestLifetimesAndTimersCountWholeTicks(t *testing.T) {
	g := play(t, `{"name": "a", "components": {"Lifetime": {"seconds": 0.1}}}, {"name": "b", "components": {"Lifetime": {"seconds": 2}}},
		{"name": "dead", "components": {"Health": {"points": 0}}}, {"name": "hero", "prefab": "target"},
		{"components": {"Timer": {"seconds": 0.5, "repeat": true, "target": "hero", "fire": {"Damage": {}}}}},
		{"components": {"Timer": {"seconds": 0.25, "target": "hero", "fire": {"Heal": {}}}}}`)
	g.step(121)
	equal(t, g.ticks(ecs.NoteDestroy, ""), []int{1, 6, 120})
	equal(t, g.ticks(ecs.NoteFire, "Damage"), []int{31, 61, 91, 121})
	equal(t, g.ticks(ecs.NoteFire, "Heal"), []int{16})
}

const threeTargets = `{"name": "c", "prefab": "target", "components": {"Transform": {"x": 90}}},
	{"name": "a", "prefab": "target", "components": {"Transform": {"x": 30}, "Collider": {"layer": "friend"}}},
	{"name": "b", "prefab": "target", "components": {"Transform": {"x": 60}, "Collider": {"layer": "foe"}}},`

func TestBullets(t *testing.T) {
	for name, c := range map[string]struct {
		bullet, more string
		want         []float64
		lives        bool
	}{
		"the nearest":       {want: []float64{8, 10, 10}},
		"pierce":            {bullet: `"pierce": 1`, want: []float64{8, 8, 10}},
		"each only once":    {bullet: `"pierce": 5`, want: []float64{8, 8, 8}, lives: true},
		"a mask":            {bullet: `"mask": ["foe"]`, want: []float64{10, 8, 10}},
		"never the shooter": {bullet: `"shooter": "a"`, want: []float64{10, 8, 10}},
		"a solid ends it":   {bullet: `"pierce": 5`, more: `{"prefab": "wall", "components": {"Transform": {"x": 45}}}`, want: []float64{8, 10, 10}},
		"not triggers or bullets": {want: []float64{8, 10, 10}, more: `{"prefab": "shot", "components": {"Transform": {"x": 10}}},
			{"prefab": "thing", "components": {"Transform": {"x": 18}, "Trigger": {}}}`},
	} {
		for _, speed := range []int{60, 60_000} {
			for _, collider := range []string{`{}`, `null`} {
				t.Run(fmt.Sprint(name, speed, collider), func(t *testing.T) {
					g := play(t, fmt.Sprintf(`%s {"name": "shot", "prefab": "shot", "components":
						{"Transform": {}, "Collider": %s, "Velocity": {"x": %d}, "Bullet": {%s}}}, %s`, threeTargets, collider, speed, c.bullet, c.more))
					g.step(120)
					equal(t, g.points("a", "b", "c"), c.want)
					equal(t, g.World.Alive(g.find("shot")), c.lives)
				})
			}
		}
	}
}

func TestAWeaponCoolsDownAndSparesItsOwner(t *testing.T) {
	g := play(t, `{"name": "hero", "prefab": "target", "components": {"Transform": {}, "TopDown": {"speed": 60}, "Weapon": {"prefab": "shot", "cooldown": 0.5}},
			"children": [{"name": "shield", "prefab": "target", "components": {"Transform": {"y": -6}}}]},
		{"name": "rat", "prefab": "target", "components": {"Transform": {"y": -50}}}`)
	g.Tap("up")
	g.step(5)
	g.Press("fire")
	g.step(80)
	equal(t, g.ticks(ecs.NoteSpawn, "shot"), []int{6, 36, 66})
	equal(t, g.points("hero", "hero/shield", "rat"), []float64{10, 10, 4})
	refuses(t, `{"components": {"Weapon": {"prefab": "shot", "action": "zap"}}}`, "Weapon.action", "zap")
}

func TestATurretShootsOnlyALivingTargetInRange(t *testing.T) {
	g := play(t, `{"components": {"Transform": {}, "Weapon": {"prefab": "shot", "action": "", "target": "rat", "range": 60, "cooldown": 0.25}}},
		{"name": "rat", "prefab": "target", "components": {"Transform": {"x": -89.5}, "Velocity": {"x": 60}, "Health": {"points": 4}}}`)
	g.step(200)
	equal(t, g.ticks(ecs.NoteSpawn, "shot"), []int{30, 45})
}

func TestASpawnerRestsWhileItsWaveLives(t *testing.T) {
	g := play(t, `{"name": "nest", "components": {"Transform": {"x": 30}, "Spawner":
		{"prefab": "moth", "minInterval": 2, "maxInterval": 2, "minCount": 2, "maxCount": 2, "maxWaves": 2, "onCleared": {"Destroy": {}}}}}`)
	g.step(90)
	nest := get[gameplay.Spawner](g, "nest")
	equal(t, []int{nest.Spawned, nest.Alive}, []int{2, 0})
	g.step(119)
	equal(t, []int{nest.Spawned, nest.Alive}, []int{4, 2})
	equal(t, g.instances("moth")[0], spatial.Transform{X: 30, Rotation: 45})
	g.step(500)
	equal(t, g.ticks(ecs.NoteSpawn, "moth"), []int{30, 30, 209, 209})
	equal(t, g.ticks(ecs.NoteDestroy, "nest"), []int{270})
}

func TestASpawnersDrawsCoverTheirBounds(t *testing.T) {
	sizes, earliest, latest := map[int]bool{}, 1000, 0
	for seed := range uint64(40) {
		g := playSeed(t, seed, `{"components": {"Spawner": {"prefab": "thing", "minInterval": 1, "maxInterval": 3, "minCount": 1, "maxCount": 3}}}`)
		g.step(50)
		ticks := g.ticks(ecs.NoteSpawn, "thing")
		sizes[len(ticks)], earliest, latest = true, min(earliest, ticks[0]), max(latest, ticks[0])
	}
	equal(t, sizes, map[int]bool{1: true, 2: true, 3: true})
	equal(t, earliest >= 15 && earliest < 20 && latest > 40 && latest <= 45, true)
}

func TestImpossibleSpawnersGetAClearError(t *testing.T) {
	refuses(t, `{"components": {"Spawner": {"prefab": "moth", "minInterval": 61, "minCount": 2}}}`,
		"Spawner.minInterval: minInterval (61) exceeds maxInterval (60)", "Spawner.minCount: minCount (2) exceeds maxCount (1)")
	refuses(t, `{"components": {"Spawner": {"prefab": "moth", "maxCount": 2000000}}}`, "Spawner.maxCount", "1,000,000")

	const greedy = `"components": {"Spawner": {"prefab": "moth", "minInterval": 0, "maxInterval": 0, "minCount": 999999, "maxCount": 999999}}`
	g := play(t, `{"name": "nest", `+greedy+`}, {"name": "twin", `+greedy+`}`)
	g.step(5)
	equal(t, len(g.Events()), 1)
	message := g.Events()[0].Message
	equal(t, strings.Contains(message, `"nest"`) && strings.Contains(message, "1,000,000") && g.World.Len() == 2, true)
}
