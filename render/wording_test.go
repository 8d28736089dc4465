package render

import (
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/view"
)

func TestStringsAreFilledIn(t *testing.T) {
	g := onescene.Game{
		Config: `"counters": {"coins": {"start": 30}}`,
		Strings: map[string]string{
			"en": `{"order": "{} of {}", "names": "{coins} {luck} {title} {hero.speed} {hero.Health.points} {{x}}", "only": "English"}`,
			"ja": `{"order": "{1}の{0}{2}", "names": "{self.luck}"}`,
		},
		Scenes: onescene.Main(`{"name": "hero", "components": {"Vars": {"title": "{coins}", "speed": 2.5}, "Health": {"points": 3}},
			"children": [{"name": "line", "components": {"Vars": {"luck": 10}}}]}`),
	}.Start(t)
	g.Run(1)
	r, show := New(g.World), []view.Value{{Field: "Health.points"}, {Board: "coins", Decimals: 1}}
	for _, c := range [][3]string{
		{"", "order", "3 of 30.0"}, {"", "names", "30 10 {coins} 2.5 3 {x}"},
		{"ja", "order", "30.0の3?"}, {"ja", "names", "10"}, {"ja", "only", "English"}, {"ja", "gone", "gone"}, {"", "gone", "gone"},
	} {
		ecs.Shared[prefs.Locale](g.World).Language = c[0]
		if r.word(g.World.Find("hero/line"), c[1], "unused", show); string(r.textLayout.text) != c[2] {
			t.Errorf("%q in %q: got %q, want %q", c[1], c[0], r.textLayout.text, c[2])
		}
	}
	if len(g.Reports) != 1 || !strings.Contains(g.Reports[0].Error(), `no string table has the key "gone"`) {
		t.Errorf("reported %v", g.Reports)
	}
	g.Reports = nil
}
