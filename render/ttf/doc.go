// Package ttf draws a game's TrueType and OpenType files in Go, where the stock
// player has the browser draw them. It suits a renderer with no browser. A game
// with Go code of its own calls [Install] in its set-up:
//
//	"config": {"view": {"fonts": {"title": {"file": "art/title.ttf", "size": 24}}}}
//
// A font is drawn into a glyph atlas at the display's resolution, so its text
// is sharp and batched like any other. There is no kerning or shaping.
package ttf
