//go:build !js

package fontfile_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/asset/fonts/fontfile"
	"github.com/flintecs/flint/internal/testkit/testfont"
	"github.com/flintecs/flint/internal/tool/woff2"
)

func forms() map[string][]byte {
	ttf := testfont.TTF()
	return map[string][]byte{"TTF": ttf, "WOFF": testfont.WOFF(ttf), "WOFF2": testfont.WOFF2(ttf)}
}

func TestOnlyAWholeFileIsAccepted(t *testing.T) {
	for name, file := range forms() {
		if font, err := fontfile.Decode(file, woff2.Unpack); err != nil || font.Doubt != "" {
			t.Errorf("%s: %v, %v", name, font, err)
		}
		for _, length := range []int{4, 47, 100, len(file) / 2, len(file) - 8} {
			if _, err := fontfile.Decode(file[:length], nil); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Errorf("%d bytes of a %s: %v", length, name, err)
			}
		}
		clear(file[len(file)/4 : len(file)/2])
		if font, err := fontfile.Decode(file, woff2.Unpack); !strings.Contains(fmt.Sprint(font, err), "damaged") {
			t.Errorf("a %s with a hole: %v", name, err)
		}
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	without := func(tag string) []byte {
		ttf := testfont.TTF()
		clear(testfont.Table(ttf, tag))
		return ttf
	}
	for want, file := range map[string][]byte{
		"not a TTF":        []byte("<!doctype html>"),
		"a collection":     []byte("ttcf"),
		`"head" table`:     without("head"),
		`"cmap" table`:     testfont.WOFF2(without("cmap")),
		`whole "hmtx"`:     bytes.Replace(testfont.TTF(), []byte("hmtx"), []byte("hmty"), 1),
		"no glyphs":        bytes.Replace(testfont.TTF(), []byte("glyf"), []byte("glyg"), 1),
		"longer than its ": append(testfont.WOFF(testfont.TTF()), '\n'),
	} {
		if _, err := fontfile.Decode(file, woff2.Unpack); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, file := range forms() {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if font, err := fontfile.Decode(file, woff2.Unpack); (font == nil) == (err == nil) {
			t.Errorf("got %v and %v", font, err)
		}
	})
}
