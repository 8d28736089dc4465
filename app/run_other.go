//go:build !js

package app

import (
	"os"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/tool/cli"
)

func run(setup func(*ecs.World)) {
	os.Exit(cli.Main(cli.Env{Setup: setup, Own: true}))
}
