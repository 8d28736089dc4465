//go:build unix

package main_test

import (
	"image/color"
	"strings"
	"testing"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testfont"
)

func TestCheckUnpacksAWOFF2AlsoForAGoGame(t *testing.T) {
	flint := installed(t)
	for _, args := range [][]string{{"new", "."}, {"new", ".", "--go"}} {
		sh, font := newShell(t), testfont.WOFF2(testfont.TTF())
		sh.run(flint, args...)
		sh.write("game.json", `{"start": "a", "scenes": {"a": "a.json"}, "config": {"view": {"fonts": {"own": {"file": "a.woff2"}}}}}`)
		sh.write("a.json", `{"entities": []}`)
		sh.write("a.woff2", string(font))
		sh.run(flint, "check", ".")

		clear(font[len(font)/4 : len(font)/2])
		sh.write("a.woff2", string(font))
		output, _ := sh.command(flint, "check", ".").CombinedOutput()
		contains(t, string(output), "a.woff2: the font is damaged: its tables cannot be unpacked")
	}
}

func TestServeReloadsStringsAndBitmapFonts(t *testing.T) {
	flint, sh := installed(t), newShell(t)
	sh.dir = onescene.Game{
		Config:  `"view": {"width": 16, "height": 9, "background": "black", "fonts": {"default": {"file": "a.fnt"}}}`,
		Strings: map[string]string{"en": `{"k": "A"}`}, Art: testfont.Pages(testfont.BMFont),
		Scenes: map[string]string{"main": `{"entities": [], "ui": [{"components": {"Transform": {"y": 3}, "Text": {"key": "k"}}}]}`},
	}.Dir(t)
	page := bt.NewPage(t)
	page.Open(bt.StartServe(t, sh.command(flint, "serve", ".", "--port", "0")))
	page.Do("game.ready")
	want := func(row string) {
		t.Helper()
		bt.Until(t, "the text is "+row, func() bool {
			shot := page.Screenshot()
			for x, cell := range row {
				if (shot.RGBAAt(40*x+20, 140) == color.RGBA{255, 255, 255, 255}) != (cell == 'W') {
					return false
				}
			}
			return true
		})
	}
	want("WW" + strings.Repeat(".", 6))
	sh.edit("en.strings.json", "A", "AA")
	want("WW.WW...")
	sh.edit("a.fnt", "xadvance=3", "xadvance=5")
	want("WW...WW.")
}
