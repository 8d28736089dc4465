package main

import (
	"testing"

	"github.com/flintecs/flint/internal/testkit/released"
)

func TestWhatTheReleaseStoredStillOpens(t *testing.T) {
	sample := released.Open(t, "../../testdata/bc49a0d/arena.zip", setup)
	if held := sample.LoadSaves(); !held["main.Hunter"] || !held["main.Waves"] {
		t.Errorf("the saves hold only %v", held)
	}
	sample.Replay(25) // The release rounded the Weapon's cooldown up to whole ticks.
}
