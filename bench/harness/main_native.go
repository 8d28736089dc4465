//go:build !js

package harness

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/pprof"
	"text/tabwriter"
	"time"
)

const target = "native"

var started = time.Now()

func now() time.Duration { return time.Since(started) }

// Main runs the suite on each of its targets, from the folder bench, and prints the results.
func Main(suite Suite) {
	var settings Bench
	asJSON := flag.Bool("json", false, "print only a JSON list of results")
	var options wasmOptions
	flag.BoolVar(&options.plain, "plain", false, "run the wasm as Go links it, and not as 'flint build' rewrites it")
	flag.StringVar(&options.profile, "profile", "", "write CPU profiles to this `prefix`: .pprof natively, .cpuprofile for wasm")
	flag.IntVar(&settings.Rounds, "rounds", suite.Rounds, "how often each side runs")
	flag.StringVar(&settings.Only, "only", "", "run just this `workload`")
	flag.Parse()
	if settings.Rounds < 1 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	all, err := measure(suite, settings, options)
	if err == nil {
		err = all.print(os.Stdout, *asJSON)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func measure(suite Suite, settings Bench, options wasmOptions) (*Bench, error) {
	if suite.Host {
		return &settings, suite.Run(&settings)
	}
	fmt.Fprintln(os.Stderr, "measuring", suite.Name, "as wasm")
	all, err := runWasm(suite, settings, options)
	if err != nil {
		return nil, err
	}
	if suite.Native {
		fmt.Fprintln(os.Stderr, "measuring", suite.Name, "natively")
		err = profiled(options.profile, func() error { return suite.Run(all) })
	}
	if err == nil && len(all.Results)+len(all.Notes) == 0 {
		err = fmt.Errorf("%s has no workload %q", suite.Name, settings.Only)
	}
	return all, err
}

func profiled(prefix string, run func() error) error {
	if prefix == "" {
		return run()
	}
	file, err := os.Create(prefix + ".pprof")
	if err != nil {
		return err
	}
	if err = pprof.StartCPUProfile(file); err == nil {
		err = run()
		pprof.StopCPUProfile()
	}
	return errors.Join(err, file.Close())
}

func (b *Bench) print(out io.Writer, asJSON bool) error {
	if asJSON {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(append([]Result{}, b.Results...))
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "target\tworkload\tpeer\tFlint µs\tpeer µs\tFlint's speed\t")
	for _, r := range b.Results {
		fmt.Fprintf(table, "%s\t%s\t%s\t%.1f\t%.1f\t%.2f×\t\n", r.Target, r.Workload, r.Peer, r.FlintNs/1e3, r.PeerNs/1e3, r.PeerNs/r.FlintNs)
	}
	for _, note := range b.Notes {
		fmt.Fprintln(table, note)
	}
	return table.Flush()
}
