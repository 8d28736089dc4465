// Package randomlogic makes seeded games that use every part of package logic at once, for tests of saves and replays.
package randomlogic

import (
	"fmt"
	"strings"
	"testing/fstest"

	"github.com/flintecs/flint/ecs"
)

type maker struct{ ecs.Rand }

func (m *maker) pick(choices ...string) string { return choices[m.Int(0, len(choices)-1)] }

func (m *maker) number() string {
	return m.pick("random(0.05, 0.6)", "abs(sin(self.n * 37)) / 2", "data.table[shuffled(1, 3, self.n)]", "0.3", "min(distance(self, e0) / 99, 0.4)")
}

func (m *maker) firing(depth int) string {
	kinds := []string{
		`"Set": {"self.n": "(self.n + randomInt(1, 5)) % 17", "total": "total + other.n"}`,
		`"Spawn": {"prefab": "mote", "components": {"Vars": {"n": "self.n + 1"}, "Shape": {"color": "red"}}}`,
		`"Heal": {"amount": "` + m.number() + `"}`,
		`"GoTo": {"state": "` + m.pick("idle", "roam", "hunt") + `"}`,
	}
	if depth == 0 {
		return m.pick(kinds...)
	}
	ease := m.pick("in", "out", "inOut") + m.pick("Quad", "Cubic", "Quart", "Quint", "Sine", "Expo", "Circ", "Back", "Elastic", "Bounce")
	switch m.Int(0, 3) {
	case 0:
		return fmt.Sprintf(`"Tween": {"by": {%q: "random(-40, 40)"}, "to": {"self.Shape.color": %q}, "seconds": %q, "ease": %q, "yoyo": "self.n > 8", "onEnd": {%s}}`,
			m.pick("self.Transform.x", "self.Transform.rotation", "e1.Transform.y", "total", "self.spot.x"), m.pick("red", "#1234"), m.number(), ease, m.firing(depth-1))
	case 1:
		return fmt.Sprintf(`"Sequence": {"steps": [{"fire": {%s}, "wait": %q}, {"if": "self.n %% 2", "until": "random(0, 1) < 0.2"}, {"fire": {%s}}]}`,
			m.firing(depth-1), m.number(), m.firing(depth-1))
	case 2:
		return fmt.Sprintf(`"Choose": {"among": [{"weight": "self.n", "fire": {%s}}, {"fire": {%s}}]}`, m.firing(depth-1), m.firing(depth-1))
	}
	return fmt.Sprintf(`"Relay": {"to": "e%d", "fire": {%s}}`, m.Int(0, 2), m.firing(depth-1))
}

// Game returns the files of a game. It has two remembered scenes and an overlay, and goes between them by itself.
func Game(seed uint64) fstest.MapFS {
	m := &maker{ecs.NewRand(seed)}
	files := fstest.MapFS{
		"table.json": {Data: []byte(`[0.1, 0.25, 0.45]`)},
		"game.json": {Data: []byte(`{"start": "a", "scenes": {"a": "a.json", "b": "b.json", "menu": "menu.json"}, "data": {"table": "table.json"},
			"config": {"counters": {"total": {"persistent": true}}}, "prefabs": {
			"pip": {"components": {"Transform": {"x": "self.index * 3"}, "Text": {}, "Bind": {"self.Text.text": "{parent.n} {total}"}}},
			"mote": {"components": {"Vars": {"n": 0}, "Shape": {"radius": "1 + self.n"}, "Lifetime": {"seconds": 0.2},
				"Timer": {"seconds": 0.1, "fire": {"Relay": {"to": "e0", "fire": {"Sequence": {"steps": [{"wait": 0.3}, {"set": {"total": "total + self.n"}}]}}}}}}}}}`)},
		"menu.json": {Data: []byte(`{"entities": [{"components": {"Timer": {"seconds": 0.1, "fire": {"CloseOverlay": {}, "Set": {"total": "total / 2"}}}}}]}`)},
	}
	for _, scene := range [][2]string{{"a", "b"}, {"b", "a"}} {
		entities := []string{`{"components": {"Timer": [{"seconds": 2.1, "repeat": true, "fire": {"LoadScene": {"scene": "` + scene[1] + `"}}},
			{"seconds": 1.3, "repeat": true, "fire": {"OpenOverlay": {"scene": "menu"}}}]}}`}
		for i := range 6 {
			entities = append(entities, fmt.Sprintf(`{"name": "e%d", "components": {"Transform": {"x": "random(-50, 50)", "y": %d},
				"Vars": {"n": %d, "spot": [0, 0]}, "Health": {}, "Shape": {}, "Collider": {"shape": "box", "width": 9, "height": 9, "solid": %t},
				"Repeat": {"prefab": "pip", "count": "self.n %% 3"},
				"Timer": [{"seconds": %q, "repeat": true, "fire": {%s}}, {"seconds": 0.4, "repeat": true, "fire": {%s}}],
				"States": {"start": "idle", "states": {
					"idle": {"components": {"Shape": null, "Bind": {"self.spot.y": "lerp(self.spot.y, total, 0.1)"}}, "go": [{"to": "roam", "after": %q}]},
					"roam": {"components": {"Patrol": {"points": [["random(9, 20)", 9]]}}, "onExit": {%s}, "go": [{"to": "hunt", "if": "self.n > 9"}]},
					"hunt": {"components": {"Chaser": {"target": "e0"}, "Health": {"max": "self.n"}}, "go": [{"to": "idle", "after": 0.3}]}}}}}`,
				i, 20*i, m.Int(0, 16), i%3 == 1, m.number(), m.firing(3), m.firing(2), m.number(), m.firing(1)))
		}
		files[scene[0]+".json"] = &fstest.MapFile{Data: []byte(`{"remember": true, "entities": [` + strings.Join(entities, ",") + `]}`)}
	}
	return files
}
