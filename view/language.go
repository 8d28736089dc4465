package view

import (
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/asset/locale"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/scenes"
)

// reader is the language of whoever looks at the screen. Only drawing asks for it, so a run is the same in any.
type reader struct {
	// wanted are the page's and the browser's languages, the best first.
	wanted []string
	// order is the tables that begin with first, sorted for chosen and wanted.
	order  locale.Tables
	first  *locale.Table
	chosen string
}

// SetLanguages gives the languages that count after settings.language.
func (m *menus) SetLanguages(wanted []string) { m.reader = reader{wanted: wanted} }

func (m *menus) tables() locale.Tables {
	director := scenes.DirectorOf(m.w)
	if director == nil {
		return nil
	}
	r, all, chosen := &m.reader, director.Internals(internal.Token{}).Strings(), ecs.Shared[prefs.Locale](m.w).Language
	if len(all) == 0 {
		return nil
	} else if r.first != all[0] || r.chosen != chosen {
		r.order, r.first, r.chosen = all.For(slices.Concat([]string{chosen}, r.wanted)), all[0], chosen
	}
	return r.order
}

// Translate returns a key's string in the reader's language, or else in the first that has it.
func (m *menus) Translate(key string) (string, bool) { return m.tables().Lookup(key) }

// Language returns the tag of the language that is shown, or "".
func (m *menus) Language() string {
	if tables := m.tables(); len(tables) > 0 {
		return tables[0].Language
	} else if chosen := ecs.Shared[prefs.Locale](m.w).Language; chosen != "" || len(m.reader.wanted) == 0 {
		return chosen
	}
	return m.reader.wanted[0]
}
