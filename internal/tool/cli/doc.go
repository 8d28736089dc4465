// Package cli is the flint command. The stock command and the native build of a
// Go game are both this package, with a different [Env].
//
// Each command has a file, and a line in [commands]. A command returns an error
// for a fault in the game (exit status 1) and [usagef] for wrong usage (2).
package cli
