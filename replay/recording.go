package replay

import (
	"encoding/json"
	"errors"
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/container"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Format is the version of the recordings that this package writes, and the newest that it reads.
const Format = 1

// revision counts the releases since the first that have corrected a result of the simulation.
const revision = 1

// hashEvery is the ticks between hashes of the whole state, each of which takes as long as several ticks.
const hashEvery = 60 * ecs.TicksPerSecond

func kind() container.Kind { return container.Kind{Name: "recording", Format: Format} }

// Recording is a run that has been read from a file. It never changes, and can be played any number of times.
type Recording struct {
	script script
	inputs []byte
	// checksums has a byte for each tick.
	checksums []byte
	// states are saves. The first is where the run began.
	states [][]byte
}

// script is the first part of a file, as JSON. Steps count the recorded ticks, since loading a save sets the world's clock.
type script struct {
	Revision int `json:"revision,omitempty"`
	// FromStart says that Seed and Scene give the first state.
	FromStart bool   `json:"fromStart,omitempty"`
	Seed      uint64 `json:"seed,string"`
	Scene     string `json:"scene"`
	// Preferences are those that a run from the start had from storage, as JSON by key.
	Preferences map[string]string `json:"preferences,omitempty"`
	Events      []event           `json:"events"`
	Hashes      []check           `json:"hashes"`
	// Exact has two bytes of the whole state's hash for each tick after the first ExactAfter.
	Exact      []byte `json:"exact,omitempty"`
	ExactAfter int    `json:"exactAfter,omitempty"`
	fingerprint
}

// Header returns a value of the type that a recording's JSON part has, and the kinds of event in it, for the record
// of saved names.
func Header(internal.Token) (value any, kinds []string) {
	return script{}, []string{sent, loaded, reloaded, failed, restored, listed, resumed, preferred}
}

// event is one thing that happened between ticks, after so many steps.
type event struct {
	Step int `json:"step"`
	// Kind is one of the constants below.
	Kind        string            `json:"kind"`
	Name        string            `json:"name,omitempty"`
	Data        []byte            `json:"data,omitempty"`
	Request     *scenes.Request   `json:"request,omitempty"`
	Error       string            `json:"error,omitempty"`
	State       int               `json:"state,omitempty"`
	Slots       []string          `json:"slots,omitempty"`
	Preferences map[string]string `json:"preferences,omitempty"`
}

const (
	sent      = "send"   // the host queued a request
	loaded    = "load"   // a load of the host's ended
	reloaded  = "reload" // a reload failed or, in an older recording, ended
	failed    = "fail"   // the load that the next tick waits for fails
	restored  = "state"  // the whole state was replaced
	listed    = "slots"  // these slots hold a save
	resumed   = "save"   // a save was loaded, which leaves the preferences as they are
	preferred = "prefs"  // these preferences came from outside, as from another tab
)

type check struct {
	Step int    `json:"step"`
	Hash uint64 `json:"hash,string"`
	// Types has a hash for each type in use. The first release wrote none.
	Types map[string]uint32 `json:"types,omitempty"`
}

// Read parses a recording's file, which is not trusted.
func Read(file []byte) (*Recording, error) {
	parts, err := kind().Unpack(file, 4)
	if err != nil {
		return nil, err
	}
	r := &Recording{inputs: parts[1], checksums: parts[2], states: parts[3:]}
	if err = json.Unmarshal(parts[0], &r.script); err == nil {
		err = r.check()
	}
	if err != nil {
		return nil, kind().Damaged(err)
	}
	return r, nil
}

// Ticks is the length of the run.
func (r *Recording) Ticks() int { return len(r.checksums) }

func (r *Recording) check() error {
	step := 0
	for _, e := range r.script.Events {
		known := e.Kind == sent || e.Kind == reloaded || e.Kind == failed || e.Kind == listed || e.Kind == preferred ||
			e.Kind == loaded && e.Request != nil || (e.Kind == restored || e.Kind == resumed) && e.State >= 0 && e.State < len(r.states)
		if !known || e.Step < step {
			return errors.New("an event is malformed, or out of order")
		}
		step = e.Step
	}
	if r.script.ExactAfter < 0 || r.script.ExactAfter > r.Ticks()-len(r.script.Exact)/2 || len(r.script.Exact)%2 != 0 {
		return errors.New("its exact checks do not fit its ticks")
	}
	step = -1
	for _, c := range r.script.Hashes {
		if c.Step <= step || c.Step > r.Ticks() {
			return errors.New("a hash is out of order")
		}
		step = c.Step
	}
	for inputs := (inputReader{rest: r.inputs}); len(inputs.rest) > 0; {
		if !inputs.readChange() {
			return errors.New("its input is cut short")
		}
	}
	return nil
}

// tickChecksum is the check of each tick: [ecs.World.Pulse], and where everything that has a Velocity is.
type tickChecksum struct {
	world  *ecs.World
	movers *ecs.Query1[spatial.Transform]
}

func newTickChecksum(w *ecs.World) tickChecksum {
	return tickChecksum{w, ecs.NewQuery1[spatial.Transform](w, ecs.All[spatial.Velocity](), ecs.ReadOnly())}
}

func (p tickChecksum) take() byte {
	// A sum does not depend on the order of the entities, which new components change.
	var sum uint64
	for chunk := range p.movers.Chunks() {
		for i := range chunk.A {
			// Platforms disagree on the bits of a NaN.
			if at := &chunk.A[i]; !math.IsNaN(at.X + at.Y) {
				sum += math.Float64bits(at.X) + 0x9e3779b97f4a7c15*math.Float64bits(at.Y)
			}
		}
	}
	mixer := ecs.NewRand(sum ^ p.world.Pulse())
	return byte(mixer.Uint64())
}
