package levels

import (
	"fmt"
	"slices"

	"github.com/flintecs/flint/scenes"
)

const maxFaults, maxWarnings = 100, 1000

// Place is a part of an editor's file. What names it in the editor's words, as in `layer "Things", object 7`.
type Place struct {
	File         string
	Line, Column int
	What         string
}

// Fault returns a fault at the place.
func (p Place) Fault(message string) scenes.Fault {
	return scenes.Fault{File: p.File, Line: p.Line, Column: p.Column, Path: p.What, Message: message}
}

// Report gathers faults and warnings, without repeats and up to a limit. The zero value is empty.
type Report struct {
	Faults   scenes.Faults
	warnings []*warning
	warned   map[string]*warning
}

// warning is said once, however many places it holds for.
type warning struct {
	scenes.Fault
	places map[[2]int]bool
}

// Fault notes what stops the file from being used.
func (r *Report) Fault(at Place, format string, args ...any) {
	r.Add(at.Fault(fmt.Sprintf(format, args...)))
}

// Add notes a fault that has its place.
func (r *Report) Add(f scenes.Fault) {
	if !r.Full() && !slices.Contains(r.Faults, f) {
		if r.Faults = append(r.Faults, f); r.Full() {
			r.Faults = append(r.Faults, scenes.Fault{File: f.File, Message: fmt.Sprintf("stopped after %d faults", maxFaults)})
		}
	}
}

// Full reports whether there are too many faults for reading on to be of use.
func (r *Report) Full() bool { return len(r.Faults) >= maxFaults }

// Warn notes what is not carried over.
func (r *Report) Warn(at Place, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if r.warned[message] == nil && len(r.warnings) >= maxWarnings {
		message = "there are more warnings than the 1,000 that are shown"
	}
	if r.warned[message] == nil {
		if r.warned == nil {
			r.warned = map[string]*warning{}
		}
		r.warned[message] = &warning{at.Fault(message), map[[2]int]bool{}}
		r.warnings = append(r.warnings, r.warned[message])
	}
	r.warned[message].places[[2]int{at.Line, at.Column}] = true
}

// Warnings returns each warning once, at its first place.
func (r *Report) Warnings() (all scenes.Faults) {
	for _, w := range r.warnings {
		if all = append(all, w.Fault); len(w.places) > 1 {
			all[len(all)-1].Message += fmt.Sprintf(" (here and in %d more)", len(w.places)-1)
		}
	}
	return all
}
