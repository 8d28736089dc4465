// Package starter writes the games that 'flint new' begins with. The files are in
// game/. The Go starter adds package code, which is compiled and checked here and
// becomes its main package.
package starter
