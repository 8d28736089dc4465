// Package testsheet converts sprite sheets in memory, for tests.
package testsheet

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint/internal/asset/sheet"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/formats"
	"github.com/flintecs/flint/scenes"
)

// Files are a game's, by path.
type Files map[string][]byte

func (f Files) convert(t testing.TB, name string) ([]byte, scenes.Faults, error) {
	files := fstest.MapFS{}
	for path, data := range f {
		files[path] = &fstest.MapFile{Data: data}
	}
	source := importer.NewSource(scenes.FromFS(files), "game.json", formats.All(), nil)
	data, err := source.Fetch(t.Context(), sheet.FileOf(name))
	return data, source.Warnings(), err
}

// Built adds to f the files that a built site has for some images, and returns it.
func (f Files) Built(t testing.TB, images ...string) Files {
	t.Helper()
	for _, name := range images {
		data, _, err := f.convert(t, name)
		if err != nil {
			t.Fatal(err)
		}
		f[sheet.FileOf(name)] = data
	}
	return f
}

// Read converts an image and decodes the result, which must be possible if the conversion was.
func (f Files) Read(t testing.TB, name string) (s *sheet.Sheet, warnings scenes.Faults, err error) {
	t.Helper()
	data, warnings, err := f.convert(t, name)
	if err != nil {
		return nil, nil, err
	}
	if s, err = sheet.Decode(data, Decode); s == nil {
		t.Fatalf("%s became no sheet: %v", name, err)
	}
	return s, warnings, nil
}

// Must is Read for a file that has no fault and no warning.
func (f Files) Must(t testing.TB, name string) *sheet.Sheet {
	t.Helper()
	s, warnings, err := f.Read(t, name)
	if err != nil || len(warnings) > 0 {
		t.Fatalf("%s: %v %v", name, err, warnings)
	}
	return s
}

// Decode reads a PNG.
func Decode(data []byte) (*image.RGBA, error) {
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	pixels := image.NewRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return pixels, nil
}

// Letters spells a picture as [testart.Color] does, with "." for clear, "?" for any other colour and a space between rows.
func Letters(picture *image.RGBA) string {
	var rows []string
	for y := range picture.Rect.Dy() {
		row := bytes.Repeat([]byte("?"), picture.Rect.Dx())
		for x := range row {
			for _, letter := range []byte(".KRGYBMCW") {
				if c := testart.Color(letter); bytes.HasPrefix(picture.Pix[picture.PixOffset(x, y):], []byte{c.R, c.G, c.B, c.A}) {
					row[x] = letter
				}
			}
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, " ")
}
