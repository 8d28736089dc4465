package main

import (
	"syscall/js"

	"github.com/flintecs/flint/bench/harness"
)

func phaserSide() (harness.Side, error) {
	side, err := harness.Await(js.Global().Call("phaserTweens", usual, tweenSeconds, ticksPerRound))
	if err != nil {
		return harness.Side{}, err
	}
	return harness.ScriptSide("phaser", side), nil
}
