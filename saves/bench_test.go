package saves_test

import (
	"testing"
	"time"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// BenchmarkSnapshot takes turns between a tick and an in-memory snapshot of 10,000 bodies among 1,000 triggers.
func BenchmarkSnapshot(b *testing.B) {
	w, random := flint.NewWorld(1, nil), ecs.NewRand(1)
	place := func() spatial.Transform { return spatial.Transform{X: random.Float(0, 4000), Y: random.Float(0, 4000)} }
	for i := range 11_000 {
		var role any = spatial.Velocity{X: random.Float(-30, 30), Y: random.Float(-30, 30)}
		shape := collision.Collider{Shape: collision.Box, Width: 8, Height: 8}
		if i >= 10_000 {
			role, shape = collision.Trigger{}, collision.Collider{Shape: collision.Circle, Radius: 20}
		}
		_, err := w.Create(place(), shape, role)
		ok(b, err)
	}
	w.Tick()
	var ticks, snapshots time.Duration
	for b.Loop() {
		start := time.Now()
		w.Tick()
		between := time.Now()
		w.Snapshot()
		ticks, snapshots = ticks+between.Sub(start), snapshots+time.Since(between)
	}
	b.ReportMetric(float64(snapshots)/float64(b.N), "ns/snapshot")
	b.ReportMetric(float64(snapshots)/float64(ticks), "ticks/snapshot")
}
