package art_test

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"os"
	"testing"

	"github.com/flintecs/flint/internal/demo/art"
)

func TestTheCommittedArtIsCurrent(t *testing.T) {
	for dir, assets := range art.Games() {
		t.Run(dir, func(t *testing.T) { isCurrent(t, os.DirFS("../../../"+dir), assets.Pictures, assets.Files) })
	}
}

func isCurrent(t *testing.T, game fs.FS, pictures map[string]*image.NRGBA, sounds map[string][]byte) {
	t.Helper()
	const remedy = "run: go generate ./internal/demo/art"
	// Pixels are compared, since the bytes of a PNG change with Go's compressor.
	for name, want := range pictures {
		data, _ := fs.ReadFile(game, name)
		committed, err := png.Decode(bytes.NewReader(data))
		if err != nil || !samePixels(committed, want) {
			t.Errorf("%s is missing or stale; %s", name, remedy)
		}
	}
	for name, want := range sounds {
		if data, _ := fs.ReadFile(game, name); !bytes.Equal(data, want) {
			t.Errorf("%s is missing or stale; %s", name, remedy)
		}
	}
	for _, pattern := range []string{"art/*", "sound/*"} {
		names, _ := fs.Glob(game, pattern)
		for _, name := range names {
			if pictures[name] == nil && sounds[name] == nil {
				t.Errorf("%s has no source in this package", name)
			}
		}
	}
}

func samePixels(a image.Image, b *image.NRGBA) bool {
	for y := range b.Rect.Dy() {
		for x := range b.Rect.Dx() {
			if b.ColorModel().Convert(a.At(x, y)) != b.At(x, y) {
				return false
			}
		}
	}
	return a.Bounds() == b.Rect
}
