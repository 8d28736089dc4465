// Package ttf lets a game's fonts be TrueType and OpenType files. The stock
// player leaves it out to stay small; a game with Go code of its own calls
// [Install] in its set-up:
//
//	"config": {"view": {"fonts": {"title": {"file": "art/title.ttf", "size": 24}}}}
//
// A font is drawn into a glyph atlas at the display's resolution, so its text
// is sharp and batched like any other. There is no kerning or shaping.
package ttf
