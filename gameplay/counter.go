package gameplay

import (
	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/scenes"
)

// CounterConfig is the "counters" section of the config. A counter that it
// does not list starts at 0 in each scene.
type CounterConfig map[string]CounterRule

// CounterRule says how one counter starts.
type CounterRule struct {
	Start      float64 `json:"start" limit:"none" doc:"Its value until it is changed."`
	Persistent bool    `json:"persistent" doc:"It outlives scene swaps, until a LoadScene with reset."`
	Stored     bool    `json:"stored" since:"1" doc:"It is kept between visits, apart from saves. No scene swap, reset or LoadGame changes it."`
}

// ChangeCounter is the event that changes a counter.
type ChangeCounter struct {
	Counter string   `json:"counter" validate:"required" doc:"The counter's name."`
	Add     *float64 `json:"add" limit:"none" doc:"Added to it. With neither add nor set, 1."`
	Set     *float64 `json:"set" limit:"none" doc:"Its new value, before any add."`
}

// The counters that have been changed, on the Messenger.
type (
	sceneCounters      map[string]float64
	persistentCounters map[string]float64
)

// Counters reads and changes the named numbers of a game. Each is on the board under its name.
type Counters struct {
	world      *ecs.World
	rules      CounterConfig
	scene      *sceneCounters
	persistent *persistentCounters
	stored     *prefs.Preferences
	published  map[string]bool
}

// CountersOf returns the world's counters. Keep it in a system.
func CountersOf(w *ecs.World) *Counters { return ecs.Passive[*Counters](w) }

// Get returns a counter's value.
func (c *Counters) Get(name string) float64 {
	rule, listed := c.rules[name]
	if rule.Stored || !listed {
		if value, set := c.stored.Number(name); set {
			return value
		} else if listed {
			return rule.Start // An older save may hold it as a counter of another kind.
		}
	}
	if value, ok := (*c.persistent)[name]; ok {
		return value
	}
	if value, ok := (*c.scene)[name]; ok {
		return value
	}
	return rule.Start
}

// Set changes a counter at once.
func (c *Counters) Set(name string, value float64) {
	if c.isStored(name) {
		c.stored.SetNumber(name, value)
	} else if _, kept := (*c.persistent)[name]; kept || c.rules[name].Persistent {
		(*c.persistent)[name] = value
	} else {
		(*c.scene)[name] = value
	}
	c.publish(name)
}

// isStored also holds for a counter that only another scene declares, once it has a stored value.
func (c *Counters) isStored(name string) bool {
	if rule, listed := c.rules[name]; listed {
		return rule.Stored
	}
	_, set := c.stored.Number(name)
	return set
}

func (c *Counters) publish(name string) {
	c.published[name] = true
	c.world.Board().SetNumber(name, c.Get(name))
}

// Declared reports whether the config lists a counter.
func (c *Counters) Declared(name string) bool {
	_, listed := c.rules[name]
	return listed
}

// Refresh follows a swap or a restore, which replace the values and the rules. The world calls it.
func (c *Counters) Refresh() {
	c.rules = *ecs.ReadConfig[CounterConfig](c.world)
	for name := range c.published {
		c.world.Board().Delete(name)
	}
	clear(c.published)
	for name := range c.rules {
		c.publish(name)
	}
	for name := range c.stored.Numbers() {
		c.publish(name)
	}
	for _, values := range []map[string]float64{*c.scene, *c.persistent} {
		for name := range values {
			c.publish(name)
		}
	}
}

func installCounters(w *ecs.World) {
	prefs.Install(w)
	scenes.RegisterConfig(w, "counters", CounterConfig{}, scenes.Doc("Counters by name. One that is not listed starts at 0 in each scene."))
	ecs.RegisterSingleFire(w, ecs.FireRules[ChangeCounter]{Event: true})
	scenes.RegisterSingleFire(w, ChangeCounter{}, scenes.Doc("Changes a named counter. Every firing counts."))
	c := &Counters{
		world: w, stored: prefs.Of(w), published: map[string]bool{},
		scene:      ecs.ShareCollection(w, sceneCounters{}),
		persistent: ecs.ShareCollection(w, persistentCounters{}, ecs.KeepAcrossScenes),
	}
	service := ecs.PassiveSystem("gameplay.Counters", c)
	service.Reset = c.Refresh
	w.OnRestore(c.Refresh)
	c.stored.OnChange(c.Refresh)
	w.AddSystems(ecs.Basic, service)
	condition.SetCounters(w, c.Get)
}

// CounterChanges is the system that serves [ChangeCounter].
func CounterChanges(w *ecs.World) ecs.System {
	counters := CountersOf(w)
	return ecs.SingleFireSystem(w, "gameplay.CounterChanges", func(_ ecs.Entity, change *ChangeCounter) {
		value := counters.Get(change.Counter)
		if change.Set != nil {
			value = *change.Set
		}
		if change.Add != nil {
			value += *change.Add
		} else if change.Set == nil {
			value++
		}
		counters.Set(change.Counter, value)
	})
}
