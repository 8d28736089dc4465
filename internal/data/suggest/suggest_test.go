package suggest_test

import (
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/data/suggest"
)

func TestHint(t *testing.T) {
	known := []string{"radius", "Velocity", "x", "y", "minInterval", "maxInterval"}
	const list = `; known: "Velocity", "maxInterval", "minInterval", "radius", "x", "y"`
	for word, want := range map[string]string{
		"raduis":                  `; did you mean "radius"?`,
		"VELOCTY":                 `; did you mean "Velocity"?`,
		"vel":                     `; did you mean "Velocity"?`,
		"interval":                `; did you mean "maxInterval"?`,
		"X":                       `; did you mean "x"?`,
		"remarks":                 list,
		"ra\u0301dius":            `; did you mean "radius"? One of the two stores its accents as separate characters`,
		"z":                       list,
		"colour":                  list,
		strings.Repeat("é", 9999): list,
	} {
		if got := suggest.Hint(word, known); got != want {
			t.Errorf("%.20s: got %s, want %s", word, got, want)
		}
	}
}
