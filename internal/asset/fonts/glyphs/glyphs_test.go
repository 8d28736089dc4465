package glyphs_test

import (
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/asset/fonts/glyphs"
)

func TestBreak(t *testing.T) {
	var face glyphs.Face
	for _, r := range "abcé ?" {
		face.Add(r, glyphs.Glyph{Advance: 1})
	}
	for _, c := range []struct {
		text  string
		limit float64
		want  string
	}{
		{"aa bb cc", 0, "aa bb cc"},
		{"aa bb cc", 5, "aa bb|cc"},
		{"aa bb cc", 4, "aa|bb|cc"},
		{"ééééé a", 2, "éé|éé|é|a"},
		{"a\n\nb", 9, "a||b"},
		{"ab", 0.5, "a|b"},
	} {
		var got []string
		for _, line := range face.Break(nil, []byte(c.text), c.limit) {
			text := c.text[line.Start:line.End]
			if want := float64(len([]rune(text))); line.Width != want {
				t.Errorf("%q is %v wide, want %v", text, line.Width, want)
			}
			got = append(got, text)
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%q in %v: got %q, want %q", c.text, c.limit, got, c.want)
		}
	}
}
