//go:build !js

package ldtk_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/view"
)

type paintedTile struct {
	Px, Src [2]int
	F       int
	A       *float64
}

// painted is as much of a project as its picture needs.
type painted struct {
	Defs struct {
		Tilesets []struct {
			UID, TileGridSize int
			RelPath           string
		}
	}
	Levels []struct {
		Identifier     string
		PxWid, PxHei   int
		Color          view.Color `json:"__bgColor"`
		LayerInstances []struct {
			Visible                   *bool
			Opacity                   *float64 `json:"__opacity"`
			X                         int      `json:"__pxTotalOffsetX"`
			Y                         int      `json:"__pxTotalOffsetY"`
			Tileset                   int      `json:"__tilesetDefUid"`
			GridTiles, AutoLayerTiles []paintedTile
		}
	}
}

// paint draws a level one tile after another, as LDtk's export does.
func (p *painted) paint(t *testing.T, dir string, index int) *image.RGBA {
	l := p.Levels[index]
	picture := image.NewRGBA(image.Rect(0, 0, l.PxWid, l.PxHei))
	draw.Draw(picture, picture.Rect, image.NewUniform(l.Color), image.Point{}, draw.Src)
	orOne := func(x *float64) float64 {
		if x == nil {
			return 1
		}
		return *x
	}
	for i := len(l.LayerInstances) - 1; i >= 0; i-- {
		layer := l.LayerInstances[i]
		for _, set := range p.Defs.Tilesets {
			if set.UID != layer.Tileset || layer.Visible != nil && !*layer.Visible {
				continue
			}
			data, err := os.ReadFile(filepath.Join(dir, set.RelPath))
			ok(t, err)
			sheet, err := importer.DecodeImage(data)
			ok(t, err)
			size := set.TileGridSize
			one := image.NewNRGBA(image.Rect(0, 0, size, size))
			for _, tile := range append(layer.GridTiles, layer.AutoLayerTiles...) {
				for n := range size * size {
					x, y := n%size, n/size
					one.Set(x+tile.F%2*(size-1-2*x), y+tile.F/2*(size-1-2*y), sheet.At(tile.Src[0]+x, tile.Src[1]+y))
				}
				mask := image.NewUniform(color.Alpha16{uint16(0xffff * orOne(layer.Opacity) * orOne(tile.A))})
				draw.DrawMask(picture, one.Rect.Add(image.Pt(layer.X+tile.Px[0], layer.Y+tile.Px[1])), one, image.Point{}, mask, image.Point{}, draw.Over)
			}
		}
	}
	return picture
}

// compare has Chromium draw the first level of a project.
func compare(t *testing.T, dir, name string) {
	data, err := os.ReadFile(filepath.Join(dir, name))
	ok(t, err)
	var p painted
	ok(t, json.Unmarshal(data, &p))
	want := p.paint(t, dir, 0)
	size := want.Rect.Size()
	manifest := fmt.Sprintf(`{"start": "a", "scenes": {"a": %q}, "config": {"view": {"width": %d, "height": %d}}}`, name, size.X, size.Y)
	ok(t, os.WriteFile(filepath.Join(dir, "game.json"), []byte(manifest), 0o644))
	page := browsertest.Play(t, dir, browsertest.Options{Attributes: "paused", Width: size.X, Height: size.Y})
	page.Save("ldtk-" + filepath.Base(t.Name()))
	got := page.Screenshot()
	var wrong []image.Point
	for i := range size.X * size.Y {
		const rounding = 3
		at := image.Pt(i%size.X, i/size.X)
		a, b := got.RGBAAt(at.X, at.Y), want.RGBAAt(at.X, at.Y)
		if off := func(p, q uint8) uint8 { return max(p, q) - min(p, q) }; max(off(a.R, b.R), off(a.G, b.G), off(a.B, b.B)) > rounding {
			wrong = append(wrong, at)
		}
	}
	if len(wrong) > 0 {
		t.Errorf("%d pixels differ; the first are %v", len(wrong), wrong[:min(len(wrong), 8)])
	}
}

func TestPictureOfHeapedTiles(t *testing.T) {
	// Tiles of 4 by 4, with a padding and a spacing of 1. The image's edges cut the last column and row short.
	art := testart.PNG("KKKKKKKKKKKKK", "KRRGGKMMY.KCB", "KRBBWKC.MYKWR", "KYYCWKRRRBKG.", "K.YCKKGGRBKGM", "KKKKKKKKKKKKK", "KBW.RKYGCMKRY", "KGGMRKWW.BKCG")
	random := rand.New(rand.NewPCG(1, 2))
	heap := func(count, step int) (tiles []obj) {
		for range count {
			tiles = append(tiles, obj{
				"px": []int{random.IntN(330/step)*step - 4, random.IntN(210/step)*step - 4}, "src": []int{1 + 5*random.IntN(3), 1 + 5*random.IntN(2)},
				"f": random.IntN(4), "a": []float64{1, 1, 1, 0.5}[random.IntN(4)],
			})
		}
		return tiles
	}
	small := obj{"__gridSize": 4}
	loose := floor().with(small).with(obj{"__type": "AutoLayer", "autoLayerTiles": heap(6000, 1), "__pxTotalOffsetX": 3, "__pxTotalOffsetY": -2})
	p := project(level("A", 0, 0, floor(heap(500, 4)...).with(small).with(obj{"__opacity": 0.6}), loose, floor(heap(6000, 4)...).with(small)).with(obj{"pxWid": 320, "pxHei": 200}))
	p.define("tilesets", 0, obj{"tileGridSize": 4, "padding": 1, "spacing": 1})
	compare(t, files{"world.ldtk": p.String(), "sheet.png": string(art)}.dir(t), "world.ldtk")
}

func TestPicturesOfRealProjects(t *testing.T) {
	for _, name := range []string{"AutoLayers_2_stamps.ldtk", "Typical_2D_platformer_example.ldtk"} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			ok(t, os.CopyFS(dir, os.DirFS(samples(t))))
			compare(t, dir, name)
		})
	}
}
