//go:build !js

package render_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestTheStockPlayerLinksNothingHeavy(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "github.com/flintecs/flint/wasm/player")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.Output()
	linked := strings.Fields(string(out))
	if err != nil || !slices.Contains(linked, "github.com/flintecs/flint/render") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	for _, heavy := range []string{
		"net/http", "github.com/hajimehoshi/ebiten/v2/ebitenutil", "github.com/hajimehoshi/ebiten/v2/text/v2", "golang.org/x/image/font/sfnt",
	} {
		if slices.Contains(linked, heavy) {
			t.Errorf("the stock player links %s", heavy)
		}
	}
}
