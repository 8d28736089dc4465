// Package locale holds a game's string tables, and picks among them for a reader's languages.
package locale

import (
	"slices"
	"strings"
)

// Table is the strings of one language, by key.
type Table struct {
	// Language is a tag such as "pt-BR", as game.json spells it.
	Language string
	Strings  map[string]string
}

// Tables are in the order of game.json. The first is the default.
type Tables []*Table

// Lookup returns a key's string from the first table that has it.
func (tables Tables) Lookup(key string) (string, bool) {
	for _, t := range tables {
		if text, ok := t.Strings[key]; ok {
			return text, true
		}
	}
	return "", false
}

// For orders the tables for a reader: those of the first wanted language that the game has, the best fit first, and
// then the rest.
func (tables Tables) For(wanted []string) Tables {
	for _, language := range wanted {
		want := parse(language)
		fit := func(t *Table) int { return want.fit(parse(t.Language)) }
		var order Tables
		for score := bestFit; score >= 0; score-- {
			for _, t := range tables {
				if fit(t) == score {
					order = append(order, t)
				}
			}
		}
		if len(order) > 0 && fit(order[0]) > 0 {
			return order
		}
	}
	return tables
}

// Covers reports whether a language is another, or a wider form of it, as "pt" is of "pt-BR".
func Covers(wide, narrow string) bool {
	return strings.HasPrefix(normal(narrow)+"-", normal(wide)+"-")
}

// IsTag reports whether a word has the form of a language tag.
func IsTag(word string) bool {
	parts := strings.Split(normal(word), "-")
	return len(parts[0]) >= 2 && len(parts[0]) <= 3 && strings.Trim(parts[0], letters) == "" &&
		!slices.ContainsFunc(parts, func(part string) bool { return part == "" || strings.Trim(part, letters+"0123456789") != "" })
}

const letters = "abcdefghijklmnopqrstuvwxyz"

func normal(language string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(language)), "_", "-")
}

type tag struct{ language, script, region, whole string }

func parse(language string) tag {
	t := tag{whole: normal(language)}
	for i, part := range strings.Split(t.whole, "-") {
		switch {
		case i == 0:
			t.language = part
		case i == 1 && len(part) == 4:
			t.script = part
		case t.region == "":
			t.region = part
		}
	}
	switch {
	case t.language == "nb" || t.language == "nn":
		t.language = "no"
	case t.language != "zh" || t.script != "":
	case t.region == "tw" || t.region == "hk" || t.region == "mo": // Browsers name the region, and games the script.
		t.script = "hant"
	default:
		t.script = "hans"
	}
	return t
}

const bestFit = 8

// fit is 0 for another language.
func (t tag) fit(offered tag) int {
	if t.whole == offered.whole {
		return bestFit
	} else if t.language != offered.language {
		return 0
	}
	score := 1
	if t.script == offered.script {
		score += 4
	}
	if t.region == offered.region {
		score += 2
	} else if offered.region == "" {
		score++
	}
	return score
}
