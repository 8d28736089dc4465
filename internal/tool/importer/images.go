package importer

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"image/png"
	"io/fs"
	"strings"

	"github.com/flintecs/flint/scenes"
)

// derivedMark is in the name of each PNG that is derived from another image. Saves hold such names, so it cannot change.
const derivedMark = ".tiled"

// DerivedPNG names the PNG of an image, in which the colour key, "rrggbb" or "", is transparent. The name says how
// to make the file, so a server needs no memory of it: art.bmp.tiled-ff00ff.png is art.bmp without its magenta.
func DerivedPNG(name, key string) string {
	return name + derivedMark + strings.TrimSuffix("-"+key, "-") + ".png"
}

// parseDerived is the reverse of DerivedPNG.
func parseDerived(name string) (from string, key []byte, ok bool) {
	i := strings.LastIndex(name, derivedMark)
	if i <= 0 {
		return "", nil, false
	}
	digits := strings.TrimPrefix(strings.TrimSuffix(name[i+len(derivedMark):], ".png"), "-")
	key, err := hex.DecodeString(digits)
	return name[:i], key, err == nil && (len(key) == 0 || len(key) == 3) && name == DerivedPNG(name[:i], digits)
}

func fetchOrDerive(ctx context.Context, files scenes.Source, name string) ([]byte, error) {
	data, err := files.Fetch(ctx, name)
	if from, key, ok := parseDerived(name); ok && errors.Is(err, fs.ErrNotExist) {
		if data, err = files.Fetch(ctx, from); err == nil {
			return derivePNG(data, key)
		}
	}
	return data, err
}

func derivePNG(data, key []byte) ([]byte, error) {
	pixels, err := DecodeImage(data)
	if err != nil {
		return nil, err
	}
	for i := 0; len(key) > 0 && i < len(pixels.Pix); i += 4 {
		if p := pixels.Pix[i : i+4]; bytes.Equal(p[:3], key) && p[3] == 255 {
			clear(p)
		}
	}
	var out bytes.Buffer
	err = png.Encode(&out, pixels)
	return out.Bytes(), err
}
