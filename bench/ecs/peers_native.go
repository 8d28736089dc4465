//go:build !js

package main

import "github.com/flintecs/flint/bench/harness"

// scriptPeers is empty, since JavaScript runs only beside the wasm.
func scriptPeers(*workload) []harness.Side { return nil }
