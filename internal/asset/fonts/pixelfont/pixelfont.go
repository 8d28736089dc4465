// Package pixelfont draws the built-in font, which covers Latin-1, into a glyph atlas.
//
// The letters are in glyphs.txt: strips of a line of characters over their
// pictures, whose first seven rows stand on the baseline. Accented letters are
// composed from a base letter and a mark.
package pixelfont

import (
	_ "embed"
	"image"
	"image/color"
	"strings"
	"unicode"
)

//go:embed glyphs.txt
var source string

const (
	// LineHeight is the distance between two baselines.
	LineHeight = 12
	// Headroom is the number of rows above a capital, where its accent goes.
	Headroom = 3
	// CapHeight is the height of a capital.
	CapHeight = 7

	xHeight    = 5
	spaceWidth = 3
	atlasWidth = 256
)

// Glyph is a character's place in the atlas. It is LineHeight tall.
type Glyph struct {
	Rune        rune
	X, Y, Width int
}

type picture struct {
	char rune
	rows []string
	mark []string
	// markTop is the mark's first row, counted from the top of a capital.
	markTop int
}

// Atlas returns white glyphs on a clear ground, and where each one is.
func Atlas() (*image.RGBA, []Glyph) {
	pictures := parse()
	pictures = append(pictures, compose(pictures)...)
	blank := []string{strings.Repeat(".", spaceWidth)}
	pictures = append(pictures, picture{char: ' ', rows: blank}, picture{char: '\u00a0', rows: blank})

	glyphs := make([]Glyph, len(pictures))
	x, y := 0, 0
	for i, p := range pictures {
		width := len(p.rows[0])
		if x+width > atlasWidth {
			x, y = 0, y+LineHeight+1
		}
		glyphs[i] = Glyph{p.char, x, y, width}
		x += width + 1
	}
	atlas := image.NewRGBA(image.Rect(0, 0, atlasWidth, y+LineHeight))
	for i, p := range pictures {
		g := glyphs[i]
		stamp(atlas, p.rows, g.X, g.Y+Headroom)
		if p.mark != nil {
			stamp(atlas, p.mark, g.X+(g.Width-len(p.mark[0]))/2, g.Y+Headroom+p.markTop)
		}
	}
	return atlas, glyphs
}

func parse() []picture {
	var pictures []picture
	for strip := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(source, "\r", "")), "\n\n") {
		lines := strings.Split(strip, "\n")
		first := len(pictures)
		for _, char := range strings.Fields(lines[0]) {
			pictures = append(pictures, picture{char: []rune(char)[0]})
		}
		for _, line := range lines[1:] {
			for i, row := range strings.Fields(line) {
				pictures[first+i].rows = append(pictures[first+i].rows, row)
			}
		}
	}
	return pictures
}

func compose(plain []picture) []picture {
	rowsOf := make(map[rune][]string, len(plain))
	for _, p := range plain {
		rowsOf[p.char] = p.rows
	}
	var made []picture
	for _, accent := range []struct {
		letters, bases string
		mark           []string
		below          bool
	}{
		{"ÀÈÌÒÙàèìòù", "AEIOUaeıou", []string{"#..", ".#."}, false},
		{"ÁÉÍÓÚÝáéíóúý", "AEIOUYaeıouy", []string{"..#", ".#."}, false},
		{"ÂÊÎÔÛâêîôû", "AEIOUaeıou", []string{".#.", "#.#"}, false},
		{"ÃÑÕãñõ", "ANOano", []string{".##.#", "#..#."}, false},
		{"ÄËÏÖÜäëïöüÿ", "AEIOUaeıouy", []string{"#.#"}, false},
		{"Åå", "Aa", []string{".#.", "#.#", ".#."}, false},
		{"Çç", "Cc", []string{"..#", ".##"}, true},
		{"\u00ad", "-", nil, false},
	} {
		bases := []rune(accent.bases)
		for i, letter := range []rune(accent.letters) {
			top := -1 - len(accent.mark)
			if accent.below {
				top = CapHeight
			} else if unicode.IsLower(letter) {
				top += CapHeight - xHeight
			}
			made = append(made, picture{letter, rowsOf[bases[i]], accent.mark, max(top, -Headroom)})
		}
	}
	return made
}

func stamp(atlas *image.RGBA, rows []string, left, top int) {
	for y, row := range rows {
		for x := range len(row) {
			if row[x] == '#' {
				atlas.SetRGBA(left+x, top+y, color.RGBA{255, 255, 255, 255})
			}
		}
	}
}
