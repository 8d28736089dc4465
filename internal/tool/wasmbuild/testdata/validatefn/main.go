// Command validatefn registers a component with validator's rule validateFn, and checks two scenes.
package main

import (
	"context"
	"fmt"
	"testing/fstest"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

type number int

func (n number) IsEven() bool { return n%2 == 0 }

type Pairs struct {
	Socks number `json:"socks" validate:"gt=0,validateFn=IsEven"`
}

func main() {
	for _, socks := range []string{"2", "3"} {
		w := ecs.NewWorld(1)
		scenes.Register(w, Pairs{Socks: 2})
		report := scenes.Check(context.Background(), w, scenes.FromFS(fstest.MapFS{
			"game.json": {Data: []byte(`{"start": "a", "scenes": {"a": "a.json"}}`)},
			"a.json":    {Data: []byte(`{"entities": [{"components": {"Pairs": {"socks": ` + socks + `}}}]}`)},
		}), "")
		fmt.Println(socks, "socks:", len(report.Faults), "faults")
	}
}
