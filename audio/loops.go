package audio

import (
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/sound"
	"github.com/flintecs/flint/view"
)

const (
	// maxLoops is how many SoundLoops play at once. They are the loudest.
	maxLoops = 32
	// incumbency favours a loop that plays over one that waits, so that two of about one volume do not take turns.
	incumbency = 1.25
)

// loop is the track of an entity's SoundLoop.
type loop struct {
	*track
	fade float64
	// wanted is cleared in each tick, to find the loops whose entities have gone.
	wanted bool
}

// candidate is a SoundLoop that could be heard in this tick.
type candidate struct {
	levels
	entity ecs.Entity
	from   *view.SoundLoop
	clip   *sound.Clip
	rank   float64
}

// playLoops makes the tracks match the components. It keeps no other state, so swaps, saves and deaths need no code.
func (p *Player) playLoops() {
	p.loudest = p.loudest[:0]
	for e, from := range p.soundLoops.All() {
		p.consider(e, from)
	}
	for i := range p.loudest {
		p.playLoop(&p.loudest[i])
	}
	for e, l := range p.loops {
		if !l.wanted {
			p.stop(l.track, l.fade, nil)
			delete(p.loops, e)
		}
		l.wanted = false
	}
}

// consider puts a loop among the loudest, which are in order, if it belongs there.
func (p *Player) consider(e ecs.Entity, from *view.SoundLoop) {
	c := candidate{entity: e, from: from, levels: levels{pitch: sanePitch(from.Pitch)}}
	var place view.Place
	if layout, at := p.view.Layout(e), p.transforms.Read(e); at != nil {
		place = view.Place{Known: true, At: at.Position().Add(layout.Origin), OnScreen: layout.OnScreen}
	}
	c.volume, c.pan = p.locate(place, from.Range, from.Pan)
	if c.volume *= level(from.Volume); c.volume == 0 {
		return
	}
	if c.clip = p.clip(from.Sound); c.clip == nil {
		return
	}
	playing := p.loops[e] != nil
	switch c.rank = c.volume; {
	case from.Music:
		c.pan, c.rank = 0, c.rank+incumbency // No crowd of effects displaces it.
	case p.w.Frozen(e) && !playing:
		return
	case p.w.Frozen(e):
		c.pitch, c.rank = 0, 0
	case playing:
		c.rank *= incumbency
	}
	at := len(p.loudest)
	for at > 0 && p.loudest[at-1].rank < c.rank {
		at--
	}
	if at < maxLoops {
		p.loudest = slices.Insert(p.loudest[:min(len(p.loudest), maxLoops-1)], at, c)
	}
}

func (p *Player) playLoop(c *candidate) {
	l, fade := p.loops[c.entity], fadeSeconds(c.from.Fade)
	if old := l; old == nil || old.clip != c.clip {
		how := start{loop: true, fade: fade}
		// A row of torches in step would sound like one loud torch, and clip.
		if !c.from.Music && slices.ContainsFunc(p.tracks, func(t *track) bool { return t.clip == c.clip && !t.stopped }) {
			how.from = p.rand.Float(0, min(1, c.clip.Seconds()))
		}
		l = &loop{track: p.play(c.from.Sound, c.clip, how)}
		if p.loops[c.entity] = l; old != nil {
			p.stop(old.track, fade, l.track)
		}
	}
	l.levels, l.music, l.fade, l.wanted = c.levels, c.from.Music, fade, true
}
