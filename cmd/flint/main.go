// Command flint runs, checks, serves and builds Flint games. See docs/command.md.
package main

import (
	"os"

	"github.com/flintecs/flint/internal/tool/cli"
	"github.com/flintecs/flint/internal/tool/woff2"
)

// version is set by scripts/release.sh.
var version string

func main() {
	os.Exit(cli.Main(cli.Env{Version: version, Brotli: woff2.Unpack}))
}
