package locale_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/asset/locale"
)

func TestTheBestTableComesFirst(t *testing.T) {
	var tables locale.Tables
	for language := range strings.FieldsSeq("en pt-PT pt-BR pt zh-Hans zh-Hant no") {
		tables = append(tables, &locale.Table{Language: language})
	}
	for wanted, want := range map[string]string{
		"": "en pt-PT", "fr": "en pt-PT", "fr pt_br en": "pt-BR pt", "pt-AO": "pt pt-PT", "en-GB pt": "en pt-PT",
		"zh-TW": "zh-Hant zh-Hans", "zh": "zh-Hans zh-Hant", "nb-NO": "no en",
	} {
		if order := tables.For(strings.Fields(wanted)); order[0].Language+" "+order[1].Language != want || len(order) != len(tables) {
			t.Errorf("%q: got %s %s, want %s", wanted, order[0].Language, order[1].Language, want)
		}
	}
}

func TestPlaceholders(t *testing.T) {
	for text, want := range map[string]string{
		"{} of {}": "<0> of <1>", "{1}{0}{}": "<1><0><0>", "{ coins }個": "<coins>個", "{{}} {{{0}}}": "{} {<0>}", "a { b {0} } {": "a { b <0> } {",
	} {
		got := ""
		for s := (locale.Scanner{Rest: text}); s.Rest != ""; {
			before, p, found := s.Next()
			if got += before; found && p.Index < 0 {
				got += "<" + p.Name + ">"
			} else if found {
				got += fmt.Sprintf("<%d>", p.Index)
			}
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
