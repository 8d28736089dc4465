// Package web holds the static half of a game's site. docs/embedding.md describes the element.
//
//	element/    <flint-game>, which runs in the host's page
//	frame/      the page inside it, which downloads and runs the player
//	inspector/  the inspector's panel
//	editor/     the page of 'flint edit'
//	worker/     the service worker of 'flint build --offline'
//	dist/       the bundles of those five, written by 'go generate ./web'
//	demo/       the demo game and its page
//
// 'npm pack' in this folder makes the element's package. The bundles are committed, so that neither the flint command
// nor a Go game needs a bundler.
package web

import (
	"embed"
	"io/fs"

	"github.com/flintecs/flint/internal"
)

//go:generate go run ../internal/tool/genweb

//go:embed dist flint.d.ts editor/index.html frame/frame.html index.html
var files embed.FS

// Files returns the files that 'flint build' makes a site from.
func Files(internal.Token) fs.FS { return files }
