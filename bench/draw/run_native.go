//go:build !js

package main

import (
	"errors"

	"github.com/flintecs/flint/bench/harness"
)

func run(*harness.Bench) error { return errors.New("the draw suite runs only in a browser") }
