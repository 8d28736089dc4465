package prefs

import (
	"iter"
	"maps"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
)

// Preferences is a world's stored values. Flush and Refresh are for between ticks; systems may call the rest.
type Preferences struct {
	world *ecs.World
	state *state
	// entries are the values that the game knows of, by key.
	entries map[string]*entry
	// cells are the Messenger's values that hold them.
	cells    []cell
	locals   map[string]string
	onChange []func()

	ledger
	playback
}

// state is on the Messenger.
type state struct{ Numbers map[string]float64 }

// Locale is on the Messenger, and is a preference. Expressions know its field as settings.language.
type Locale struct {
	// Language is the player's choice, such as "pt-BR", or "" to follow the browser.
	Language string `json:"language"`
}

// entry ties one key to its place in the game. Values pass as JSON, and "" is the default.
type entry struct {
	get func() (string, error)
	// check says why a stored value does not fit, and set takes one that does.
	check func(text string) error
	set   func(text string)
	// seen is what get gave when the game and the viewer's value last agreed.
	seen string
}

// Of returns the world's preferences.
func Of(w *ecs.World) *Preferences { return ecs.Passive[*Preferences](w) }

// Install registers the package's service, with its values in [Memory]. Calling it again does nothing.
func Install(w *ecs.World) {
	if w.TypeOf(state{}) != nil {
		return
	}
	p := &Preferences{world: w, entries: map[string]*entry{}, locals: map[string]string{}, ledger: newLedger()}
	w.AddSystems(ecs.Basic, ecs.PassiveSystem("prefs.Preferences", p))
	p.state = Share(internal.Token{}, w, state{})
	Setting(internal.Token{}, w, "language", &Share(internal.Token{}, w, Locale{}).Language, nil)
	w.OnRestore(p.restored)
	w.AroundTicks(p.beforeTick, nil)
}

// Number returns the value of a stored counter, if it has ever been set. Games use gameplay.Counters, which knows the
// config and tells the board.
func (p *Preferences) Number(name string) (float64, bool) {
	value, ok := p.state.Numbers[name]
	return value, ok
}

// SetNumber changes a stored counter.
func (p *Preferences) SetNumber(name string, value float64) {
	if p.state.Numbers == nil {
		p.state.Numbers = map[string]float64{}
	}
	p.state.Numbers[name] = value
}

// Numbers visits the stored counters that have been set, in no fixed order.
func (p *Preferences) Numbers() iter.Seq2[string, float64] { return maps.All(p.state.Numbers) }

// OnChange calls hear, between ticks, when values have come from outside the game: from storage as it starts, from
// another tab, or from a recording. It is for caches.
func (p *Preferences) OnChange(hear func()) { p.onChange = append(p.onChange, hear) }

// Local returns a text that only this viewer has, or "". It is in no save, hash or recording, so the simulation must
// not depend on it.
func (p *Preferences) Local(_ internal.Token, name string) string { return p.locals[name] }

// SetLocal changes such a text; "" removes it. In a replay or a rewind it does nothing.
func (p *Preferences) SetLocal(_ internal.Token, name, value string) {
	if p.suspended > 0 || p.locals[name] == value {
		return
	}
	key := keyOf(localKind, name)
	p.entry(key)
	p.locals[name] = value
	p.collectOne(key)
}

// entry returns a key's entry, or nil if this game has no use for it. Counters and locals need no declaration.
func (p *Preferences) entry(key string) *entry {
	if e := p.entries[key]; e != nil {
		return e
	}
	if name, ok := nameIn(counterKind, key); ok {
		p.entries[key] = p.numberEntry(name)
	} else if name, ok := nameIn(localKind, key); ok {
		p.entries[key] = p.localEntry(name)
	}
	return p.entries[key]
}

func checkAs[T any](text string) error {
	_, err := parse[T](text)
	return err
}

func (p *Preferences) numberEntry(name string) *entry {
	return &entry{
		check: checkAs[float64],
		get: func() (string, error) {
			if value, ok := p.Number(name); ok {
				return encode(value)
			}
			return "", nil
		},
		set: func(text string) {
			if value, err := parse[float64](text); err == nil {
				p.SetNumber(name, value)
			} else {
				delete(p.state.Numbers, name)
			}
		},
	}
}

func (p *Preferences) localEntry(name string) *entry {
	return &entry{
		check: checkAs[string],
		get: func() (string, error) {
			if value := p.locals[name]; value != "" {
				return encode(value)
			}
			return "", nil
		},
		set: func(text string) { p.locals[name], _ = parse[string](text) },
	}
}

// Setting stores a field of a value that [Share] gave, whose present content is its default. fit, which may be nil,
// brings a stored value within the field's range.
func Setting[T float64 | bool | string](_ internal.Token, w *ecs.World, name string, field *T, fit func(T) T) {
	initial := *field
	Of(w).declare(keyOf(settingKind, name), &entry{
		check: checkAs[T],
		get:   func() (string, error) { return encode(*field) },
		set: func(text string) {
			value, err := parse[T](text)
			if err != nil {
				value = initial
			} else if fit != nil {
				value = fit(value)
			}
			*field = value
		},
	})
}

func (p *Preferences) declare(key string, e *entry) {
	e.seen, _ = e.get() // A default can be encoded.
	p.entries[key] = e
}

// ResetSetting gives a setting its default as the next tick begins, as if another tab had. So a recording holds it.
func (p *Preferences) ResetSetting(_ internal.Token, name string) {
	p.collect()
	if key := keyOf(settingKind, name); p.record(key).own != "" {
		p.record(key).own = ""
		p.makeDue(key)
	}
}
