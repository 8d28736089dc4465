// Command flint runs, checks, serves and builds Flint games. See docs/command.md.
package main

import (
	"os"

	"github.com/flintecs/flint/internal/tool/cli"
)

// version is set by scripts/release.sh.
var version string

func main() {
	os.Exit(cli.Main(cli.Env{Version: version}))
}
