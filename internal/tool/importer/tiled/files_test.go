//go:build !js

package tiled_test

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestAMissingFileIsLookedForElsewhere(t *testing.T) {
	for _, written := range []string{"../art/tiles.png", "gone/Tiles.PNG", `C:\Users\me\tiles.png`, "../../tiles.png"} {
		f := oneMap(strings.Replace(sheet("", ""), "../art/sheet.png", written, 1) + csv("G", "1,1,1,1"))
		f["art/new/tiles.png"], f["art/tiler.png"], f[".old/tiles.png"] = blank(32, 32), "", ""
		dir := f.dir(t)
		_, said := command(t, 1, "check", dir)
		says(t, said, `maps/a.tmx:3:`, `did you mean "art/new/tiles.png"?`)
		_, said = command(t, 1, "import", filepath.Join(dir, "maps", "a.tmx"), "-o", t.TempDir())
		says(t, said, `/art/new/tiles.png"?`)
	}
}

func TestAGitLFSPointerIsNamed(t *testing.T) {
	pointer := "version https://git-lfs.github.com/spec/v1\noid sha256:" + strings.Repeat("0", 64) + "\nsize 12345\n"
	for _, name := range []string{"art/sheet.png", "maps/set.tsx", "maps/a.tmx"} {
		f := oneMap(`<tileset firstgid="1" source="set.tsx"/>` + csv("G", "1,1,1,1"))
		f["maps/set.tsx"] = sheet("", "")
		f[name] = pointer
		dir := f.dir(t)
		for _, args := range [][]string{{"check", dir}, {"import", filepath.Join(dir, "maps", "a.tmx"), "-o", t.TempDir()}} {
			_, said := command(t, 1, args...)
			says(t, said, name+": this is a Git LFS pointer", "git lfs pull")
		}
	}
}
