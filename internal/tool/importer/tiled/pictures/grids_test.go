//go:build !js

package pictures_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/testart"
)

// reshape gives the map that ownMap wrote other attributes.
func reshape(t *testing.T, dir, attrs string) {
	text, err := os.ReadFile(filepath.Join(dir, "own.tmx"))
	ok(t, err)
	write(t, dir, "own.tmx", strings.Replace(string(text), `orientation="orthogonal" width="40" height="30" tilewidth="8" tileheight="8"`, attrs, 1))
}

// cells returns tiles with all of some flips, and gaps.
func cells(count int, flips ...int) string {
	list := make([]string, count)
	for i := range list {
		if list[i] = "0"; i%11 != 5 {
			list[i] = fmt.Sprint(flips[i*i/3%len(flips)]<<28 | (1 + i%7%4))
		}
	}
	return strings.Join(list, ",")
}

func TestEveryOrientation(t *testing.T) {
	all, mirrors := []int{0, 2, 4, 6, 8, 10, 12, 14}, []int{0, 4, 8, 12}
	for name, c := range map[string]struct {
		attrs string
		flips []int
	}{
		"isometric":   {`orientation="isometric" renderorder="left-up"`, all},
		"staggered":   {`orientation="staggered" staggeraxis="y" staggerindex="odd"`, all},
		"staggered-x": {`orientation="staggered" staggeraxis="x" staggerindex="even"`, all},
		"hexagonal":   {`orientation="hexagonal" staggeraxis="y" staggerindex="even" hexsidelength="4"`, mirrors},
		"hexagonal-x": {`orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="6"`, mirrors},
	} {
		t.Run(name, func(t *testing.T) {
			dir := ownMap(t, "", `<layer name="tiles" width="31" height="22"><data encoding="csv">`+cells(31*22, c.flips...)+`</data></layer>
				<objectgroup><object id="1" gid="1" x="60" y="72" width="16" height="24"/><object id="2" gid="3" x="132" y="40" width="16" height="24" rotation="90"/></objectgroup>`)
			reshape(t, dir, c.attrs+` width="31" height="22" tilewidth="12" tileheight="8"`)
			compare(t, dir, "own.tmx", tolerance{})
		})
	}
}

func TestTurnedHexagons(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "art.png", string(testart.PNG(strings.Fields(strings.Repeat("RRRRRRRRGGGGGGGG ", 10)+strings.Repeat("BBBBBBBBYYYYYYYY ", 10))...)))
	var tiles, things []string
	for flips := range 16 {
		tiles = append(tiles, fmt.Sprint(flips<<28|1))
		things = append(things, fmt.Sprintf(`<object id="%d" gid="%d" x="%d" y="90" width="16" height="20"/>`, flips+1, flips<<28|1, 10+flips*30))
	}
	write(t, dir, "own.tmx", `<map orientation="hexagonal" hexsidelength="20" width="16" height="4" tilewidth="32" tileheight="40">
		<tileset firstgid="1" name="s" tilewidth="16" tileheight="20"><image source="art.png"/></tileset>
		<layer width="16" height="4"><data encoding="csv">`+strings.Join(tiles, ",")+strings.Repeat(",0", 48)+`</data></layer>
		<objectgroup>`+strings.Join(things, "")+`</objectgroup></map>`)
	compare(t, dir, "own.tmx", objects)
}

func TestInfiniteMapsOfEveryOrientation(t *testing.T) {
	// Tiled's picture begins at the box round the chunks. Version 1.8 finds that of an isometric map only if they begin at row 0.
	for attrs, corner := range map[string]image.Point{
		`orientation="isometric"`:                                                      {-16 * 6, -16 * 4},
		`orientation="staggered" staggeraxis="x" staggerindex="odd"`:                   {-16 * 6, -16 * 8},
		`orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="4"`: {-16 * 12, -16 * 6},
	} {
		t.Run("infinite-"+strings.Split(attrs, `"`)[1], func(t *testing.T) {
			chunk := `<chunk x="%d" y="-16" width="16" height="16">` + cells(256, 0, 8) + `</chunk>`
			if strings.Contains(attrs, "isometric") {
				chunk = strings.Replace(chunk, "-16", "0", 1)
			}
			dir := ownMap(t, "", `<layer name="tiles" width="5" height="5"><data encoding="csv">`+fmt.Sprintf(chunk, -16)+fmt.Sprintf(chunk, 0)+`</data></layer>`)
			reshape(t, dir, attrs+` infinite="1" width="5" height="16" tilewidth="12" tileheight="8"`)
			want := reference(t, filepath.Join(dir, "own.tmx"))
			middle := corner.Add(want.Rect.Size().Div(2))
			write(t, dir, "scene.json", fmt.Sprintf(`{"include": [{"file": "own.tmx"}], "entities": [{"components": {"Transform": {"x": %v, "y": %v}, "Camera": {}}}]}`, middle.X, middle.Y))
			match(t, play(t, dir, "scene.json", want.Rect.Size()), want, tolerance{})
		})
	}
}
