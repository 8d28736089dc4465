package app

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/wasm"
)

func run(setup func(*ecs.World)) { wasm.Run(setup) }
