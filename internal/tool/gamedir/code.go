package gamedir

import "go/build"

// HasCode reports whether the game has a Go main package of its own, beside its game.json.
func (g Game) HasCode() bool {
	// A syntax error further down a file is for the compiler to report.
	pkg, _ := build.ImportDir(g.Dir, 0)
	return pkg.IsCommand()
}
