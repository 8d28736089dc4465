package scenes

import (
	"bytes"
	"image"
	"maps"

	"github.com/flintecs/flint/internal/asset/picture"
	"github.com/flintecs/flint/internal/asset/sheet"
)

// A PNG of a few kilobytes can decode to 64 MiB, so images are counted by their headers first.
const (
	largestImage = 4096 * 4096
	// maxPixels is for one scene with the game's own art. Twice as many may be loaded at once, as during a swap.
	maxPixels     = 16 * largestImage
	tooManyPixels = "with this one, the images of the scene and the prefabs pass the limit of 268,435,456 pixels"
	tooManyLoaded = "with this one, the images that are loaded at once pass the limit of 536,870,912 pixels"
)

// countPixels returns 0 for a file that is no image. One that is too large by itself is left to its decoder to refuse.
func countPixels(data []byte) int64 {
	if header, err := picture.Measure(data); err == nil {
		return min(int64(header.Size.X)*int64(header.Size.Y), largestImage)
	}
	header, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return 0
	}
	return min(int64(header.Width)*int64(header.Height), largestImage) + sheet.FurtherPixels(data)
}

func totalPixels(assets map[string]*asset) (total int64) {
	for _, a := range assets {
		total += a.pixels
	}
	return total
}

// pixelsFit halts the reader at the first image that passes a limit.
func (r *reader) pixelsFit(assets, loaded map[string]*asset) bool {
	own, all, counted := totalPixels(r.game.assets), totalPixels(loaded), map[string]bool{}
	for _, l := range r.links {
		a := assets[l.name]
		if a == nil || !l.isAsset() || counted[l.name] || r.game.assets[l.name] == a {
			continue
		}
		counted[l.name] = true
		if own += a.pixels; loaded[l.name] != a {
			all += a.pixels
		}
		if own > maxPixels {
			r.halt(l.at, l.name+": "+tooManyPixels)
			return false
		} else if all > 2*maxPixels {
			r.halt(l.at, l.name+": "+tooManyLoaded)
			return false
		}
	}
	return true
}

// evict bounds what a check holds of a game of many scenes. If loaded has grown large, it drops the images that are not in keep.
func evict(loaded, keep map[string]*asset) {
	if totalPixels(loaded) <= maxPixels/4 {
		return
	}
	maps.DeleteFunc(loaded, func(path string, a *asset) bool {
		if a.pixels > 0 && a.err == nil && keep[path] == nil {
			a.value, a.evicted = nil, true
		}
		return a.evicted
	})
}
