//go:build !js

package cli_test

import (
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/tool/cli"
)

func TestCheckCompilesShaders(t *testing.T) {
	for body, want := range map[string]string{"return color": "", "return vec4(wave)": "fx.kage:4:14: ", "return 1.0": "fx.kage:4:2: "} {
		dir := onescene.Game{
			Art:    map[string][]byte{"fx.kage": []byte("//kage:unit pixels\npackage main\nfunc Fragment(dst vec4, src vec2, color vec4) vec4 {\n\t" + body + "\n}\n")},
			Scenes: onescene.Main(`{"components": {"Shader": {"file": "fx.kage", "on": "screen"}}}`),
		}.Dir(t)
		var stdout, stderr strings.Builder
		status := cli.Run(t.Context(), cli.Env{}, []string{"check", "--strict", dir}, &stdout, &stderr)
		if (status == 0) != (want == "") || !strings.Contains(stderr.String(), want) {
			t.Errorf("%s: status %d, want %q\n%s", body, status, want, stderr.String())
		}
	}
}
