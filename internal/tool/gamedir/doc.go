// Package gamedir finds a game on disk and reads its files. Every command reads
// a game through [Game.Source], so a converter added there serves them all.
package gamedir
