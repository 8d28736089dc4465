package scenes_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/flintecs/flint/scenes"
)

// crowd is a scene of prefab instances, each with a Transform of its own.
func crowd(n int) []byte {
	list := make([]string, n)
	for i := range list {
		list[i] = fmt.Sprintf(`{"prefab":"crate","components":{"Transform":{"x":%d,"y":%d.5}}}`, i%1000*16, i/1000*16)
	}
	return []byte(entities(list...))
}

// BenchmarkLoad compares a whole swap, from fetched bytes to entities and with the unloading of as many, to
// encoding/json's decoding of the same bytes into any.
func BenchmarkLoad(b *testing.B) {
	for _, n := range []int{1_000, 10_000, 100_000} {
		data := crowd(n)
		b.Run(fmt.Sprintf("entities=%d/flint", n), func(b *testing.B) {
			g := play(b, files{
				"prefabs":   `"crate": {"components": {"Transform": {}, "Velocity": {"x": 1}, "Health": {"points": 3}, "Shape": {"kind": "box", "width": 8}}}`,
				"main.json": string(data),
			})
			b.ReportAllocs()
			for b.Loop() {
				if err := g.load(scenes.Request{Scene: "main", Data: data}); err != nil || g.Len() != n {
					b.Fatalf("%d entities, and the error %v", g.Len(), err)
				}
			}
		})
		b.Run(fmt.Sprintf("entities=%d/json", n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				var decoded any
				if err := json.Unmarshal(data, &decoded); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkSwap goes back and forth between two small scenes by LoadScene, with a persistent hero.
func BenchmarkSwap(b *testing.B) {
	g := play(b, twoRooms())
	b.ReportAllocs()
	for b.Loop() {
		g.fire("hero", scenes.LoadScene{Scene: "hall", At: "mat"})
		g.fire("hero", scenes.LoadScene{Scene: "main"})
	}
	equal(b, "errors", len(g.errors), 0)
}
