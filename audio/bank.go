package audio

import (
	"fmt"

	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/asset/sound"
	"github.com/flintecs/flint/scenes"
)

// A scene's short sounds are decoded ahead, so that they start at once. Others are decoded only while they play.
const (
	maxSecondsAhead = 10
	maxBytesAhead   = 64 << 20
)

// loaded is a clip that the output has.
type loaded struct {
	id clipID
	// users counts its voices, and the scene if it is decoded ahead.
	users int
}

func (p *Player) acquire(path string, clip *sound.Clip) clipID {
	entry, ok := p.loaded[clip]
	if !ok {
		entry.id = p.output.load(path, clip)
	}
	entry.users++
	p.loaded[clip] = entry
	return entry.id
}

func (p *Player) release(clip *sound.Clip) {
	entry := p.loaded[clip]
	if entry.users--; entry.users > 0 {
		p.loaded[clip] = entry
		return
	}
	p.output.unload(entry.id)
	delete(p.loaded, clip)
}

// decodeAhead follows the director's assets, which swaps, overlays and reloads change.
func (p *Player) decodeAhead() {
	director := scenes.DirectorOf(p.w)
	if director == nil {
		return
	}
	assets := director.Internals(internal.Token{})
	if assets.AssetChanges() == p.assetChanges {
		return
	}
	old, bytes := p.ahead, 0.0
	p.ahead, p.assetChanges = nil, assets.AssetChanges()
	for _, path := range assets.AssetPaths() {
		clip := assets.Sound(path)
		if clip != nil && clip.Seconds() <= maxSecondsAhead && bytes+clip.DecodedBytes() <= maxBytesAhead {
			p.acquire(path, clip)
			p.ahead, bytes = append(p.ahead, clip), bytes+clip.DecodedBytes()
		}
	}
	for _, clip := range old {
		p.release(clip)
	}
}

// clip returns nil for no path, and reports one that is not loaded.
func (p *Player) clip(path string) (clip *sound.Clip) {
	if director := scenes.DirectorOf(p.w); director != nil {
		clip = director.Internals(internal.Token{}).Sound(path)
	}
	if clip == nil && path != "" && !p.reported[path] {
		p.reported[path] = true
		p.w.Report(fmt.Errorf(`audio: the sound %q is not loaded; list {"sound": %[1]q} under "preload" in the scene or in game.json`, path))
	}
	return clip
}

func (p *Player) reportFaults() {
	for fault := p.output.nextFault(); fault != ""; fault = p.output.nextFault() {
		if !p.reported[fault] {
			p.reported[fault] = true
			p.w.Report(fmt.Errorf("audio: %s", fault))
		}
	}
}
