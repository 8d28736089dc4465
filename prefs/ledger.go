package prefs

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/flintecs/flint/internal"
)

// ledger is the viewer's own values. It lies between the storage, which others write too and which may fail, and the
// game, which may be showing a recording's values.
type ledger struct {
	storage Storage
	opened  bool
	records map[string]*record
	// faults wait to be reported together. reported has the keys that were, and "" for the storage as a whole.
	faults   []error
	reported map[string]bool
}

type record struct {
	// own is the viewer's value, and stored what the storage was last seen to hold. If they differ, a write is due.
	own, stored string
	// newer keeps a value of a newer format from being overwritten.
	newer bool
}

func newLedger() ledger {
	return ledger{storage: Memory{}, records: map[string]*record{}, reported: map[string]bool{}}
}

func (l *ledger) record(key string) *record {
	if l.records[key] == nil {
		l.records[key] = &record{}
	}
	return l.records[key]
}

// named is a [Storage] that games share, and that must be told which one this is.
type named interface {
	Name(_ internal.Token, id, title string)
}

// Open gives the game the values of a storage, which may be nil. flint.New calls it before the first scene.
func (p *Preferences) Open(token internal.Token, storage Storage, id, title string) {
	replay, isReplay := storage.(replaying)
	if isReplay {
		storage = replay.Storage
	}
	if storage != nil {
		p.storage = storage
	}
	if shared, ok := storage.(named); ok {
		shared.Name(token, id, title)
	}
	p.opened = true
	p.readAll()
	if isReplay {
		p.foreign, p.began = true, replay.values
		for key := range p.due {
			if isLocal(key) {
				p.entries[key].set(p.records[key].own)
			}
		}
		p.give(replay.values)
		return
	}
	p.beforeTick()
	p.began, p.arrived = p.arrived, nil
}

// Flush writes the values that this game has changed. A page does it every second and as it is hidden or closed, and
// flint.Game.Close does too. Failures go to [ecs.World.Report], once.
func (p *Preferences) Flush() {
	p.collect()
	for _, key := range sortedKeys(p.records) {
		r := p.records[key]
		if r.own == r.stored {
			continue
		}
		if p.read(key); r.own != r.stored && !r.newer {
			p.write(key, r)
		}
	}
	p.report()
}

// Refresh reads the storage again, as after something else has written to it. The game gets the new values at the start
// of its next tick. A page does it by itself.
func (p *Preferences) Refresh() {
	p.collect()
	p.readAll()
}

// collect notes what the game has changed.
func (p *Preferences) collect() {
	if p.suspended > 0 || p.foreign {
		return
	}
	p.enterNumbers()
	for _, key := range sortedKeys(p.entries) {
		p.collectOne(key)
	}
}

func (p *Preferences) enterNumbers() {
	for name := range p.state.Numbers {
		p.entry(keyOf(counterKind, name))
	}
}

func (p *Preferences) collectOne(key string) {
	e := p.entries[key]
	text, err := e.get()
	if err != nil {
		p.fault(key, "cannot be stored", err)
	} else if text != e.seen {
		r := p.record(key)
		r.own, e.seen = merge(e.seen, text, r.own, p.due[key]), text
	}
}

func (p *Preferences) readAll() {
	keys, err := p.storage.List()
	if err != nil {
		p.fault("", "", err)
	} else {
		keys = slices.AppendSeq(keys, maps.Keys(p.records))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			if p.entry(key) != nil {
				p.read(key)
			}
		}
	}
	p.report()
}

// read takes in what another tab may have written. A value that cannot be used changes nothing.
func (p *Preferences) read(key string) {
	r, theirs := p.record(key), ""
	stored, err := p.storage.Read(key)
	if err == nil {
		if theirs, err = unpack(stored); err == nil {
			err = p.entries[key].check(theirs)
		}
		if r.newer = errors.Is(err, errNewer); err != nil {
			p.fault(key, "cannot be read", err)
			return
		}
	} else if r.newer = false; !errors.Is(err, fs.ErrNotExist) {
		p.fault("", "", err)
		return
	}
	if theirs == r.stored {
		return
	}
	own := theirs
	if r.own != r.stored {
		own = merge(r.stored, r.own, theirs, true)
	}
	if r.stored = theirs; own != r.own {
		r.own = own
		p.makeDue(key)
	}
}

// merge settles a value that this game has changed from base, and that another tab has too if conflict is set. Of two
// numbers that went the same way the further wins, which suits a best score and a best time. Otherwise ours does.
func merge(base, ours, theirs string, conflict bool) string {
	from, _ := parse[float64](base)
	a, errA := parse[float64](ours)
	b, errB := parse[float64](theirs)
	if conflict && errA == nil && errB == nil && (from < a && a < b || from > a && a > b) {
		return theirs
	}
	return ours
}

func (p *Preferences) write(key string, r *record) {
	stored, err := pack(r.own)
	switch {
	case err != nil:
		p.fault(key, "cannot be stored", err)
		return
	case r.own == "":
		err = p.storage.Delete(key)
	default:
		err = p.storage.Write(key, stored)
	}
	if err != nil {
		p.fault("", "", err) // The write stays due, and the next Flush tries again.
	} else {
		r.stored = r.own
	}
}

// fault notes a failure of one key, or with "" of the storage.
func (l *ledger) fault(key, what string, cause error) {
	if l.reported[key] {
		return
	}
	l.reported[key] = true
	if key == "" {
		l.faults = append(l.faults, fmt.Errorf("preferences may last only for this visit: %w", cause))
	} else {
		l.faults = append(l.faults, fmt.Errorf("the preference %s %s: %w", key, what, cause))
	}
}

func (p *Preferences) report() {
	if err := errors.Join(p.faults...); err != nil {
		p.faults = nil
		p.world.Report(err)
	}
}

func isLocal(key string) bool { return strings.HasPrefix(key, localKind) }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
