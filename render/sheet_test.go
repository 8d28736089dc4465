//go:build !js

package render_test

import (
	"image/color"
	"testing"

	"github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/internal/testkit/testsheet"
)

func TestSheetsAndPhotographs(t *testing.T) {
	layer := testart.Layer(1, 0, 0, 0, 255)
	files := testsheet.Files{
		"photo.jpg": testart.JPEG(6, "RG", "BY"), "half.webp": testart.WebP(2, 1, color.NRGBA{G: 255, A: 128}), "a.gif": testart.GIF([]string{"C.M"}, []string{"RRR"}),
		"page.png": testart.PNG("WYR", "WCG", ".MB"),
		"things.json": []byte(`{"meta": {"image": "page.png"}, "frames": {"bar": {"frame": {"x": 0, "y": 0, "w": 1, "h": 2}, "pivot": {"x": 0, "y": 0}},
			"turned": {"frame": {"x": 1, "y": 0, "w": 3, "h": 2}, "rotated": true, "spriteSourceSize": {"x": 1, "y": 2}, "sourceSize": {"w": 4, "h": 4}}}}`),
		"hero.aseprite": testart.Aseprite{Width: 2, Height: 2, Frames: []testart.Frame{
			{Milliseconds: 50, Chunks: [][]byte{layer, testart.Cel(0, 0, 0, "RR", "RR"), testart.Slice("foot", 2, 0, 0, 2, 2, 0, 2)}},
			{Milliseconds: 500, Chunks: [][]byte{testart.Cel(0, 1, 0, "G", "B")}},
		}}.Bytes(),
		"box.aseprite": testart.Aseprite{Width: 5, Height: 2, Frames: []testart.Frame{
			{Chunks: [][]byte{layer, testart.Cel(0, 0, 0, "WRGBY", "WCCMC"), testart.Slice("box", 1, 1, 0, 4, 2, 2, 1, 1, 1)}},
		}}.Bytes(),
	}.Built(t, "things.json", "things.json#bar", "hero.aseprite", "box.aseprite")
	game := onescene.Game{Config: tiny, Art: files, Scenes: onescene.Main(
		at(2, 2, `"Sprite": {"image": "things.json", "name": "turned"}`) + at(7, 2, `"Sprite": {"image": "things.json", "frame": 1, "flipX": true, "flipY": true}`) +
			at(9, 0, `"Sprite": {"image": "things.json", "name": "bar"}`) + at(11, 2, `"Sprite": {"image": "hero.aseprite"}, "Animator": {"play": "all"}`) +
			at(14, 2, `"Sprite": {"image": "hero.aseprite"}`) + at(9, 3, `"Backdrop": {"image": "things.json#bar"}`) +
			at(7.5, 6.5, `"Sprite": {"image": "photo.jpg", "source": {"x": 8, "y": 8, "width": 1, "height": 1}}`) +
			at(8.5, 7.5, `"Sprite": {"image": "photo.jpg", "source": {"x": 24, "y": 24, "width": 1, "height": 1}}`) +
			at(10, 6, `"Backdrop": {"image": "half.webp"}`) + at(10, 7, `"Backdrop": {"image": "a.gif"}`) +
			at(3, 6.5, `"Panel": {"image": "box.aseprite", "width": 6, "height": 3}`))}
	page := browsertest.Play(t, game.Dir(t), browsertest.Options{Attributes: "paused"})
	page.Step(6)
	wantPicture(t, page, "sheets", `
		.....MCY.W..G.RR
		.....BGR.W..B.RR
		.RGB............
		.YCM.....W......
		.........W......
		RGBBBY..........
		CCMMMC.B..gg....
		CCMMMC..G.C.M...`)
}
