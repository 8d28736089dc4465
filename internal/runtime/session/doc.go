// Package session is the part of the player that needs no browser: when to tick,
// and the table of calls that a page can make. Package wasm connects it to the
// frame, to the devices and to the screen.
package session
