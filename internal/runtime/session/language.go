package session

import (
	"slices"

	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/view"
)

// SetLanguages gives the page's language for the game, which may be "", and the browser's.
func (s *Session) SetLanguages(page string, browser []string) {
	s.pageLanguage, s.browserLanguages = page, browser
	if page != "" {
		browser = slices.Concat([]string{page}, browser)
	}
	view.Of(s.game.World).Menus(internal.Token{}).SetLanguages(browser)
}

// language serves a change of either. One by the page is newer than the player's choice in the game, and so undoes it.
func (s *Session) language(call Call) (any, error) {
	var args struct {
		Page    *string
		Browser *[]string
	}
	if err := call.decode(&args); err != nil {
		return nil, err
	}
	if args.Browser != nil {
		s.browserLanguages = *args.Browser
	}
	if args.Page != nil {
		if s.pageLanguage = *args.Page; s.pageLanguage != "" {
			prefs.Of(s.game.World).ResetSetting(internal.Token{}, "language")
		}
	}
	s.SetLanguages(s.pageLanguage, s.browserLanguages)
	return nil, nil
}
