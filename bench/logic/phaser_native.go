//go:build !js

package main

import (
	"errors"

	"github.com/flintecs/flint/bench/harness"
)

func phaserSide() (harness.Side, error) {
	return harness.Side{}, errors.New("only a browser runs Phaser")
}
