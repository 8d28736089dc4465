// Package harness runs a benchmark suite natively and as wasm. In each run it
// interleaves Flint and its peers, keeps each one's best round, and checks that
// they did the same work. A suite is a main package that calls [Main].
package harness

import (
	"fmt"
	"math"
	"runtime"
	"time"
)

// Suite says what to measure and where.
type Suite struct {
	// Name is the suite's folder under bench.
	Name string
	// Run measures each workload. It is called once for each target.
	Run func(*Bench) error
	// Native adds a native run to the wasm one.
	Native bool
	// Host runs the suite natively and only so: it drives a browser itself.
	Host bool
	// Browser runs the wasm in Chromium, and not in Node.
	Browser bool
	// Scripts are loaded before the wasm starts, by their paths from bench:
	// with require in Node, and with script elements in Chromium, where every file under bench is served.
	Scripts []string
	// Rounds is the default number of rounds.
	Rounds int
}

// Result compares Flint with one peer on one workload.
type Result struct {
	Workload string  `json:"workload"`
	Target   string  `json:"target"`
	Peer     string  `json:"peer"`
	FlintNs  float64 `json:"flintNs"`
	PeerNs   float64 `json:"peerNs"`
}

// Side is one contender in a workload.
type Side struct {
	Name string
	// Prepare, if set, runs untimed before each round.
	Prepare func()
	// Run does one round's work, which the harness times.
	Run func()
	// Measure replaces Run for a side that times itself.
	Measure func() time.Duration
	// Check, if set, sums up what a round did. It must equal Flint's after every round.
	Check func() float64
}

// Bench collects the results of one target.
type Bench struct {
	// Rounds is how often each side runs.
	Rounds int
	// Only, if set, names the one workload to run.
	Only    string
	Results []Result
	Notes   []string
}

// Wants reports whether a workload is to be run.
func (b *Bench) Wants(workload string) bool { return b.Only == "" || b.Only == workload }

// Notef adds a line to the report, such as a count or a figure that has no peer.
func (b *Bench) Notef(format string, args ...any) {
	b.Notes = append(b.Notes, target+": "+fmt.Sprintf(format, args...))
}

// Compare measures the sides in turn and records a Result for each peer. One
// round holds units repetitions of the workload, and the Result is for one.
func (b *Bench) Compare(workload string, units int, flint Side, peers ...Side) error {
	best, err := b.Best(append([]Side{flint}, peers...)...)
	if err != nil {
		return fmt.Errorf("%s: %w", workload, err)
	}
	for i, peer := range peers {
		b.Results = append(b.Results, Result{workload, target, peer.Name, perUnit(best[0], units), perUnit(best[i+1], units)})
	}
	return nil
}

func perUnit(d time.Duration, units int) float64 { return math.Round(float64(d) / float64(units)) }

// Best returns each side's shortest round.
func (b *Bench) Best(sides ...Side) ([]time.Duration, error) {
	best := make([]time.Duration, len(sides))
	for round := range b.Rounds {
		var want float64
		for i, side := range sides {
			if took := side.round(); round == 0 || took < best[i] {
				best[i] = took
			}
			if side.Check == nil {
				continue
			}
			if got := side.Check(); i == 0 {
				want = got
			} else if got != want {
				return nil, fmt.Errorf("round %d: %s's check is %v, but %s's is %v", round+1, side.Name, got, sides[0].Name, want)
			}
		}
	}
	return best, nil
}

func (s Side) round() time.Duration {
	if s.Prepare != nil {
		s.Prepare()
	}
	// Nobody pays for another side's garbage.
	runtime.GC()
	if s.Measure != nil {
		return s.Measure()
	}
	start := now()
	s.Run()
	return now() - start
}

// report is what a wasm run hands back.
type report struct {
	Bench
	Error string
}
