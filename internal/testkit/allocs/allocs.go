// Package allocs lets a test assert that code allocates nothing at all.
//
// testing.AllocsPerRun cannot: over many runs it rounds down, and over one it also counts what the
// runtime's own goroutines allocate now and then.
package allocs

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
)

// During runs f, and says where anything but the runtime's own goroutines allocated meanwhile.
// Tests that call it must not be parallel.
func During(f func()) (places []string) {
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 0
	before := profile()
	runtime.GC() // Otherwise a few bytes could join a block that is already open, and go unsampled.
	runtime.MemProfileRate = 1
	f()
	runtime.MemProfileRate = 0
	for place, count := range profile() {
		if count > before[place] {
			places = append(places, fmt.Sprintf("%d in %s", count-before[place], place))
		}
	}
	slices.Sort(places)
	return places
}

// profile counts the allocations sampled so far, by the innermost place outside the runtime.
func profile() map[string]int64 {
	runtime.GC() // It publishes the samples.
	var records []runtime.MemProfileRecord
	size, complete := runtime.MemProfile(nil, true)
	for !complete {
		records = make([]runtime.MemProfileRecord, size)
		size, complete = runtime.MemProfile(records, true)
	}
	counts := map[string]int64{}
	for _, record := range records[:size] {
		if place := placeOf(record.Stack()); place != "" {
			counts[place] += record.AllocObjects
		}
	}
	return counts
}

// placeOf is "" for the runtime's goroutines, for this package's own work, and for the cache that the runtime gives
// a type assertion once, at a random call.
func placeOf(stack []uintptr) (place string) {
	frames := runtime.CallersFrames(stack)
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		switch name := frame.Function; {
		case strings.HasSuffix(name, "/allocs.profile"), name == "runtime.buildTypeAssertCache":
			return ""
		case place == "" && !strings.HasPrefix(name, "runtime.") && !strings.HasPrefix(name, "internal/runtime/"):
			place = fmt.Sprintf("%s:%d", name, frame.Line)
		}
	}
	return place
}
