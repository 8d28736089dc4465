package flint

import (
	"embed"
	"io/fs"

	"github.com/flintecs/flint/internal"
)

// Only the module's top folder can embed all of it. The linker drops these files
// from any program that does not ask for them. web/demo stays out, so that
// editing it rebuilds nothing, and so does cmd, which no game can import.
//
//go:embed LICENSE go.mod go.sum *.go web/*.go web/*.html web/flint.d.ts web/editor/index.html web/frame/frame.html web/dist
//go:embed app audio collision condition ecs flinttest gameplay input internal logic prefs render replay saves scenes spatial view wasm
var moduleSource embed.FS

// ModuleSource returns the source of this module. It is for the flint command,
// which builds players and starts Go games from it. Games have no need of it.
func ModuleSource(internal.Token) fs.FS { return moduleSource }
