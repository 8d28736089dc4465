package pixelfont

import (
	"strings"
	"testing"
	"unicode"
)

func TestEveryPictureIsARectangle(t *testing.T) {
	for _, p := range parse() {
		if len(p.rows) < CapHeight || len(p.rows) > LineHeight-Headroom {
			t.Errorf("%q has %d rows", p.char, len(p.rows))
		}
		for _, row := range p.rows {
			if len(row) != len(p.rows[0]) || strings.Trim(row, ".#") != "" {
				t.Errorf("%q has the row %q", p.char, row)
			}
		}
	}
}

func TestLatin1IsCoveredByDistinctGlyphs(t *testing.T) {
	atlas, glyphs := Atlas()
	pictures := map[rune]string{}
	for _, g := range glyphs {
		var ink strings.Builder
		for y := range LineHeight {
			for x := range g.Width {
				ink.WriteByte(".#"[atlas.RGBAAt(g.X+x, g.Y+y).A/255])
			}
		}
		pictures[g.Rune] = ink.String()
	}
	owners := map[string]rune{}
	for r := rune(' '); r <= 0xff; r++ {
		picture, ok := pictures[r]
		switch {
		case unicode.IsControl(r):
		case !ok:
			t.Errorf("%q is missing", r)
		case unicode.IsSpace(r) || r == '\u00ad':
		case !strings.Contains(picture, "#"):
			t.Errorf("%q is blank", r)
		case owners[picture] != 0:
			t.Errorf("%q looks like %q", r, owners[picture])
		default:
			owners[picture] = r
		}
	}
}
