// Package web holds the static half of a game's site: the <flint-game> element,
// the frame that runs the player, and the default page. docs/embedding.md
// describes the element.
package web

import (
	"embed"
	"io/fs"

	"github.com/flintecs/flint/internal"
)

//go:embed flint.js flint-inspector.js flint.d.ts frame.html index.html frame
var files embed.FS

// Files returns the files that 'flint build' makes a site from.
func Files(internal.Token) fs.FS { return files }
