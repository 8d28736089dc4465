package main

import (
	"runtime"
	"unsafe"

	"github.com/flintecs/flint/bench/harness"
)

// measureScale notes the time and memory per entity of a small world and a full one.
func measureScale(b *harness.Bench) error {
	for _, size := range []int{many, 10 * many} {
		f := newFlintWorld(size)
		before := heap()
		f.create()
		overhead := float64(heap()-before)/float64(size) - float64(unsafe.Sizeof(position{})+unsafe.Sizeof(velocity{}))
		f.destroy()
		best, err := b.Best(harness.Side{Run: f.create}, harness.Side{Run: f.iterate}, harness.Side{Run: f.destroy})
		if err != nil {
			return err
		}
		each := func(i int) float64 { return float64(best[i]) / float64(size) }
		b.Notef("%d entities, each: create %.1f ns, iterate %.2f ns, destroy %.1f ns, %.1f bytes beyond its components",
			size, each(0), each(1), each(2), overhead)
	}
	return nil
}

func heap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
