package main

import (
	"encoding/json"
	"syscall/js"

	"github.com/flintecs/flint/bench/harness"
)

func phaserRoutes(f *field) (routes []contender, err error) {
	encoded, err := json.Marshal(f)
	if err != nil {
		return nil, err
	}
	for _, route := range []string{"each body asks", "each trigger asks"} {
		side, err := harness.Await(js.Global().Call("phaserSide", string(encoded), route, ticksPerRound))
		if err != nil {
			return nil, err
		}
		routes = append(routes, contender{harness.ScriptSide("phaser: "+route, side), func() int { return side.Call("pairs").Int() }})
	}
	return routes, nil
}

func phaserHordes(a *arena) (routes []hordeRoute, err error) {
	encoded, err := json.Marshal(map[string]any{"Arena": a, "Rules": rules})
	if err != nil {
		return nil, err
	}
	for _, route := range []string{"circles", "boxes"} {
		side, err := harness.Await(js.Global().Call("phaserHorde", string(encoded), route, ticksPerRound))
		if err != nil {
			return nil, err
		}
		routes = append(routes, hordeRoute{harness.ScriptSide("phaser: "+route, side), func() (s sighting) {
			if err := json.Unmarshal([]byte(side.Call("look").String()), &s); err != nil {
				panic(err)
			}
			return s
		}})
	}
	return routes, nil
}
