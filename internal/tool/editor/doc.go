// Package editor is the server's half of 'flint edit'. The editor itself is web/editor, which keeps unsaved work in the
// page. This package lists, reads and writes the game's JSON for it, and checks the game with that work laid over it.
package editor
