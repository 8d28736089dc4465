package lint

import (
	"github.com/flintecs/flint/internal/asset/sound"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

// checkLoops finds the music and SoundLoops that will have a gap, and a range with nothing to measure from.
func checkLoops(r *scenes.Review) {
	checkGap := func(at scenes.Site, field, path string) {
		switch clip, ok := r.Asset(path).(*sound.Clip); {
		case !ok:
		case clip.Padded:
			at.Warn(field, path+" loops with a gap, since it does not record its encoder's padding; encode it anew from the original, as with ffmpeg")
		case clip.DecodedBytes() > sound.MaxDecodedBytes:
			at.Warn(field, path+" may loop with a gap, since it would take more than 128 MiB decoded and so is streamed; shorten it, or make it mono")
		}
	}
	for at, config := range scenes.Each[view.SoundConfig](r) {
		checkGap(at, "music", config.Music)
	}
	for at, loop := range scenes.Each[view.SoundLoop](r) {
		checkGap(at, "sound", loop.Sound)
		warner(at)(loop.Range > 0 && !placed(at), "range", "its entity has no Transform")
	}
}
