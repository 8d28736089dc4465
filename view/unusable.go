package view

import (
	"fmt"

	"github.com/flintecs/flint/ecs"
)

// unusableReporter returns a function that tells, once for each type, of a component that Go code made without the
// defaults that it needs. A file cannot give one like it.
func unusableReporter(w *ecs.World) func() {
	const sizeless = "has no Width or no Height"
	checks := []func(){
		reporterOf(w, sizeless, func(b *Button) bool { return b.Width*b.Height == 0 && !b.Hidden }),
		reporterOf(w, sizeless, func(s *Slider) bool { return s.Width*s.Height == 0 }),
		reporterOf(w, sizeless, func(t *Toggle) bool { return t.Width*t.Height == 0 }),
		reporterOf(w, sizeless, func(f *TextField) bool { return f.Width*f.Height == 0 }),
		reporterOf(w, sizeless, func(b *Bar) bool { return b.Width*b.Height == 0 && !b.Hidden }),
		reporterOf(w, "has no Max", func(b *Bar) bool { return b.Max == 0 && b.MaxFrom == Value{} && !b.Hidden }),
		reporterOf(w, "has no Rate", func(e *Emitter) bool { return e.Rate == 0 && e.Seconds == 0 && !e.Paused }),
	}
	return func() {
		for _, check := range checks {
			check()
		}
	}
}

func reporterOf[T any](w *ecs.World, problem string, unusable func(*T) bool) func() {
	all, version, reported := ecs.NewQuery1[T](w, ecs.ReadOnly()), uint64(0), false
	check := func(e ecs.Entity, value *T) {
		if !reported && unusable(value) {
			reported = true
			t := w.TypeOf(value)
			w.Report(fmt.Errorf("the %s on %s %s, so it cannot work; start from scenes.Default[%s](w)", t.Name(), w.Describe(e), problem, t.GoType()))
		}
	}
	return func() {
		if now := all.Version(); now != version {
			version = now
			all.Each(check)
		}
	}
}
