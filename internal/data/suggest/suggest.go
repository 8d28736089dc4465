// Package suggest finds the known word that a mistyped one most likely meant.
package suggest

import (
	"slices"
	"strconv"
	"strings"
)

const (
	longestCompared = 64 // characters; bounds the cost of comparing two words
	longestQuoted   = 80
	mostListed      = 12
)

// Hint returns the end of a sentence about an unknown word: the nearest known word, or else a short list of
// them, or else nothing. The order of known does not matter.
func Hint(word string, known []string) string {
	if nearest, ok := Nearest(word, known); ok {
		if strings.ContainsFunc(word, isAccent) != strings.ContainsFunc(nearest, isAccent) {
			return "; did you mean " + strconv.QuoteToASCII(nearest) + "? One of the two stores its accents as separate characters"
		}
		return "; did you mean " + Quote(nearest) + "?"
	}
	if len(known) == 0 || len(known) > mostListed {
		return ""
	}
	quoted := make([]string, len(known))
	for i, k := range known {
		quoted[i] = Quote(k)
	}
	slices.Sort(quoted)
	return "; known: " + strings.Join(quoted, ", ")
}

// Nearest returns the known word with the fewest edits from word, if it is near enough to be a slip.
func Nearest(word string, known []string) (string, bool) {
	typed := fold(nil, word)
	most := max(1, len(typed)/2)
	best, fewest := "", most+1
	var candidate []rune
	for _, k := range known {
		candidate = fold(candidate[:0], k)
		edits := most + 1
		if gap := len(candidate) - len(typed); max(gap, -gap) <= fewest {
			edits = distance(typed, candidate)
		}
		if edits > most && containsEither(typed, candidate) {
			edits = most
		}
		if edits >= max(len(typed), len(candidate)) {
			continue // nothing in common
		}
		if edits < fewest || edits == fewest && k < best {
			best, fewest = k, edits
		}
	}
	return best, fewest <= most
}

// Quote quotes a user's word for a message, cut short if it is long.
func Quote(word string) string {
	count := 0
	for i := range word {
		if count++; count > longestQuoted {
			return strconv.Quote(word[:i] + "…")
		}
	}
	return strconv.Quote(word)
}

// isAccent reports a combining accent, with which a word looks the same as one that it does not equal.
func isAccent(r rune) bool { return 0x300 <= r && r <= 0x36f }

func fold(into []rune, word string) []rune {
	for _, r := range strings.ToLower(word[:min(len(word), 4*longestCompared)]) {
		if len(into) == longestCompared {
			break
		}
		into = append(into, r)
	}
	return into
}

func containsEither(a, b []rune) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	return len(b) >= 3 && (slices.Equal(a[:len(b)], b) || slices.Equal(a[len(a)-len(b):], b))
}

// distance counts insertions, deletions, replacements and swaps of neighbours.
func distance(a, b []rune) int {
	var rows [3][longestCompared + 1]int
	older, last, row := &rows[0], &rows[1], &rows[2]
	for j := range len(b) + 1 {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			replace := last[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
