// Command echo is a player whose systems answer the page, and fail when asked to.
package main

import (
	"runtime"
	"runtime/metrics"
	"strconv"

	"github.com/flintecs/flint/app"
	"github.com/flintecs/flint/ecs"
)

func main() {
	app.Main(func(w *ecs.World) {
		w.AddSystems(ecs.HandleInput,
			ecs.RequestSystem(w, "Echo", "echo", func(m ecs.Message) {
				w.Post("echoed", m.Data)
				w.Board().SetText("heard", string(m.Data))
			}),
			ecs.RequestSystem(w, "Collect", "collect", func(ecs.Message) {
				pace := []metrics.Sample{{Name: "/gc/gogc:percent"}}
				metrics.Read(pace)
				w.Post("gogc", strconv.AppendUint(nil, pace[0].Value.Uint64(), 10))
				runtime.GC()
			}),
			ecs.RequestSystem(w, "Crash", "crash", func(ecs.Message) { panic("the <b>boiler</b> burst") }),
			ecs.RequestSystem(w, "Overflow", "overflow", func(ecs.Message) { println(descend(0)) }),
		)
	})
}

func descend(depth int) int {
	if depth < 0 {
		return 0
	}
	return descend(depth+1) + 1
}
