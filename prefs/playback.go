package prefs

import (
	"github.com/flintecs/flint/internal"
)

// playback treats values from outside as input: they reach the game only as a tick begins, so that a recording or the
// inspector can give them again at the same tick. They pass as JSON by key, and "" is the default.
type playback struct {
	// due are the keys whose own value the game has yet to get.
	due map[string]bool
	// began are the values that the game started with, arrived those of this tick, and fed those of the next.
	began, arrived, fed map[string]string
	// suspended counts the replays and rewinds under way. foreign says that the game still has the values of one.
	suspended int
	foreign   bool
	// putBack is set while a save is being loaded.
	putBack func()
}

func (p *playback) makeDue(key string) {
	if p.due == nil {
		p.due = map[string]bool{}
	}
	p.due[key] = true
}

func (p *Preferences) beforeTick() {
	p.arrived, p.fed = p.fed, nil
	if p.arrived != nil {
		p.give(p.arrived)
	} else if p.suspended == 0 && (p.foreign || p.due != nil) {
		p.takeOwn()
		p.announce()
	}
}

// give sets the values of a recording, which is not trusted. One that does not fit counts as the default.
func (p *Preferences) give(values map[string]string) {
	for key, text := range values {
		if !isLocal(key) && p.entry(key) != nil {
			p.entries[key].set(text)
		}
	}
	p.announce()
}

func (p *Preferences) announce() {
	for _, hear := range p.onChange {
		hear()
	}
}

// takeOwn gives the game those of the viewer's values that it lacks.
func (p *Preferences) takeOwn() {
	p.collect()
	p.enterNumbers()
	for key, e := range p.entries {
		if !p.foreign && !p.due[key] {
			continue
		}
		before, _ := e.get()
		own := p.record(key).own
		e.set(own)
		if e.seen, _ = e.get(); e.seen != before && !isLocal(key) {
			if p.arrived == nil {
				p.arrived = map[string]string{}
			}
			p.arrived[key] = own
		}
	}
	p.foreign, p.due = false, nil
}

// Began returns the values that the game had from storage before its first scene.
func (p *Preferences) Began(internal.Token) map[string]string { return p.began }

// Replaying wraps the viewer's storage, which may be nil, so that a game starts with what Began once returned.
func Replaying(_ internal.Token, storage Storage, began map[string]string) Storage {
	return replaying{storage, began}
}

type replaying struct {
	Storage
	values map[string]string
}

// Arrived returns the values that came from outside as this tick began. The map never changes.
func (p *Preferences) Arrived(internal.Token) map[string]string { return p.arrived }

// Feed gives the next tick what Arrived once returned.
func (p *Preferences) Feed(_ internal.Token, values map[string]string) { p.fed = values }

// Suspend keeps the game's values from the viewer's, and the viewer's from the game, for a replay or a rewind. After
// resume the game has the viewer's again from its next tick on.
func (p *Preferences) Suspend(internal.Token) (resume func()) {
	p.collect()
	p.suspended++
	return func() { p.suspended, p.foreign, p.fed = p.suspended-1, true, nil }
}

// Suspended reports whether the ticks that run are those of a replay or a rewind.
func (p *Preferences) Suspended(internal.Token) bool { return p.suspended > 0 }
