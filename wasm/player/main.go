//go:build js

// Command player is the stock player, which runs any game that has no Go code.
package main

import "github.com/flintecs/flint/wasm"

func main() { wasm.Run(nil) }
