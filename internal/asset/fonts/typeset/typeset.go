// Package typeset has the browser shape, break and draw text. web/frame/typesetter.js is the other side.
package typeset

import "image"

// Typesetter is the browser. Its answers differ between machines, so only drawing may use them.
type Typesetter interface {
	LayOut(*Request) (*Layout, error)
	// Paint returns a picture with premultiplied alpha.
	Paint(*Stamp) (*image.RGBA, error)
}

// Style is one of the browser's fonts.
type Style struct {
	// Family is a CSS font-family.
	Family string `json:"family"`
	// Language decides the forms of Han characters, and some line breaks.
	Language string  `json:"language"`
	Size     float64 `json:"size"`
}

// Request is a text to lay out.
type Request struct {
	Text  string `json:"text"`
	Style Style  `json:"style"`
	// Limit is the width at which lines wrap, or 0.
	Limit float64 `json:"limit"`
	// Advances has the characters that an atlas will draw, and Kerning the pairs of them. Gap is the atlas's.
	Advances map[string]float64 `json:"advances"`
	Kerning  map[string]float64 `json:"kerning"`
	Gap      float64            `json:"gap"`
}

// Layout is a text in lines. Its characters are counted as a reader does, so that an emoji or an accented letter is one.
type Layout struct {
	Lines []Line
	Count int
	// Ascent and Descent are the font's.
	Ascent, Descent float64
	RightToLeft     bool
}

// Line has its runs from left to right.
type Line struct {
	Width float64
	Runs  []Run
}

// Run is a part of a line that one font draws.
type Run struct {
	Text string
	// First is the number of the text's characters that are read before these.
	First, Count int
	X, Width     float64
	// Left, Top, Right and Bottom bound the ink, from the left end of the baseline. A run of an atlas has none.
	Left, Top, Right, Bottom float64
	Atlas, RightToLeft       bool
	// Emoji is set if some of it has colours of its own.
	Emoji bool
}

// Stamp is a run to draw. Its lengths are in the picture's pixels.
type Stamp struct {
	Text  string `json:"text"`
	Style Style  `json:"style"`
	// Count is how many of its characters to draw.
	Count       int  `json:"count"`
	RightToLeft bool `json:"rightToLeft"`
	// X and Y are the end of the baseline at which reading starts.
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  int     `json:"width"`
	Height int     `json:"height"`
	// Outline, above 0, asks for only a border of that width.
	Outline float64 `json:"outline"`
	// Color is for the letters beside an emoji, as 0xrrggbb. Below 0 it makes everything white, to be tinted.
	Color int `json:"color"`
}
