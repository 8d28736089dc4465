package audio

import (
	"cmp"
	"slices"

	"github.com/flintecs/flint/view"
)

// maxEffects is how many sounds play at once. One more ends the oldest.
const maxEffects = 32

type effect struct {
	*track
	tick uint64
}

func (p *Player) playEffects() {
	p.effects = slices.DeleteFunc(p.effects, func(e effect) bool { return e.stopped })
	// A sound that cannot be heard now is not kept for later, or all would come at the first click.
	if p.sounds.Any() && !p.held() && p.output.ready() {
		for _, request := range p.sounds.All() {
			p.playEffect(request)
		}
	}
}

func (p *Player) playEffect(request *view.PlaySound) {
	clip := p.clip(request.Sound)
	volume, pan := p.locate(request.Place, request.Range, request.Pan)
	if volume *= level(cmp.Or(request.Volume, 1)); clip == nil || volume == 0 {
		return
	}
	// Fifty coins in one tick are one chime: fifty in step would only clip.
	if i := slices.IndexFunc(p.effects, func(e effect) bool { return e.clip == clip && e.tick == p.w.Now() }); i >= 0 {
		if first := p.effects[i]; volume > first.volume {
			first.volume, first.pan = volume, pan
		}
		return
	}
	if len(p.effects) == maxEffects {
		p.stop(p.effects[0].track, 0, nil)
		p.effects = slices.Delete(p.effects, 0, 1)
	}
	t := p.play(request.Sound, clip, start{})
	t.levels = levels{volume, pan, sanePitch(cmp.Or(request.Pitch, 1) * (1 + request.Vary*p.rand.Float(-1, 1)))}
	p.effects = append(p.effects, effect{t, p.w.Now()})
}
