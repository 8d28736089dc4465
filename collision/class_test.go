package collision

import (
	"testing"

	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// The solids that an index offers set a slider's tolerance, so an old path in it would make a restored world round differently.
func TestAnIndexForgetsThePathOfWhatHasStopped(t *testing.T) {
	w := ecs.NewWorld(1)
	s := SpaceOf(w)
	w.AddSystems(ecs.Regular, Movement(w), Triggers(w))
	e, err := w.Create(spatial.Transform{}, spatial.Velocity{X: 6000}, Collider{Shape: Circle, Radius: 1, Solid: true}, Trigger{})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []int{2, 0} {
		w.Tick()
		found := 0
		for _, index := range []*grid.Index{s.indexOf(s.solids[0]), s.sensors.indexes[unmasked]} {
			index.Search(boxAround(vec{X: 50}, 1, 1), func(int32) { found++ })
		}
		if found != want {
			t.Errorf("after tick %d, %d indexes hold the middle of the path, want %d", w.Now(), found, want)
		}
		ecs.Of[spatial.Velocity](w).Get(e).X = 0
	}
}
