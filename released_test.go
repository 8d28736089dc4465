package flint_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/flintecs/flint/internal/testkit/released"
)

// The arena's sample needs its Go code, so its test is in examples/arena. "others" uses the components that no example does.
var samples = []string{"demo", "platformer", "others"}

func TestTheReleasesSavesOpenWhole(t *testing.T) {
	held, all := map[string]bool{}, map[string]uint32{}
	for _, name := range samples {
		sample := released.Open(t, "testdata/bc49a0d/"+name+".zip", nil)
		maps.Copy(held, sample.LoadSaves())
		maps.Copy(all, sample.Forms)
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if !held[name] {
			t.Errorf("no save holds %s", name)
		}
	}
}

func TestTheReleasesRecordingsPlay(t *testing.T) {
	// Each matches up to a corrected result: where a Chaser or a Patrol first sets off.
	for name, tick := range map[string]uint64{"demo": 209, "platformer": 43, "others": 11} {
		released.Open(t, "testdata/bc49a0d/"+name+".zip", nil).Replay(tick)
	}
}
