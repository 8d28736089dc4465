package logic_test

import (
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/asset/kage"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/logic"
)

const shader = "//kage:unit pixels\npackage main\nvar Amount, Time float\nvar Glow vec4\nfunc Fragment(dst vec4, src vec2, color vec4) vec4 { return Glow }\n"

func shaded(source, more string) onescene.Game {
	return onescene.Game{
		Art:    map[string][]byte{"fx.kage": []byte(source)},
		Scenes: onescene.Main(`{"name": "fx", "components": {"Shader": {"file": "fx.kage", "on": "world"}, ` + more + `}}`),
	}
}

func TestFaultsInShaders(t *testing.T) {
	const vars = `"Vars": {"amount": 1, "glow": "red"}`
	for _, c := range []struct{ old, new, want string }{
		{"return Glow", "return (Glow", "fx.kage:5:"},
		{"//kage:unit pixels", "", "fx.kage:1:1: begin the file with"},
		{"Fragment", "fragment", "a shader needs func Fragment"},
		{"var Glow vec4", "var Glow mat4", "fx.kage:4:5: the uniform Glow must be"},
		{"var Glow vec4", "var glow vec4", "starts with a capital"},
		{"Amount", "Amuont", `the uniform Amuont, in line 3 of fx.kage, needs "amuont" among this entity's Vars to be a number, or true or false; did you mean "amount"?`},
		{"Glow vec4", "Glow vec2", "to be a point"},
		{"package", strings.Repeat(" ", kage.MaxSize) + "package", "at most 256 KiB"},
	} {
		shaded(strings.Replace(shader, c.old, c.new, 1), vars).Refused(t, c.want)
	}
	shaded(shader, `"Vars": {"amount": 1, "glow": "warm"}`).Refused(t, "to be a colour")
	shaded("\ufeff"+strings.ReplaceAll(shader, "\n", "\r\n"), vars).Start(t)
}

func TestAColourAmongVarsIsTweened(t *testing.T) {
	g := shaded(shader, `"Vars": {"amount": 1, "glow": "#000"}, "Timer": {"seconds": 0.01, "fire": {"Tween": {"to": {"self.glow": "#f00"}, "seconds": 1}}}`).Start(t)
	for _, want := range []string{"#800000", "#f00"} {
		g.Run(32)
		if got := onescene.Get[logic.Vars](g, "fx").Get("glow").Text; !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
