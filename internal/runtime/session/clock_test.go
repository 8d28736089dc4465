package session_test

import (
	"math"
	"testing"
	"time"

	"github.com/flintecs/flint/internal/runtime/session"
)

func TestEveryDisplayGetsSixtyTicksASecondAndEvenMotion(t *testing.T) {
	for _, hertz := range []int{7, 30, 50, 60, 75, 144, 240} {
		var clock session.Clock
		ticks := clock.Advance(0)
		start := float64(ticks) + clock.Alpha()
		for frame := 1; frame <= 60*hertz; frame++ {
			now := time.Duration(frame) * time.Second / time.Duration(hertz)
			ticks += clock.Advance(now)
			if shown := float64(ticks) + clock.Alpha() - start; math.Abs(shown-60*now.Seconds()) > 1e-6 {
				t.Fatalf("%d Hz: the frame at %v shows tick %v", hertz, now, shown)
			}
		}
	}
}

func TestJitterAtSixtyHertzStillGivesOneTickAFrame(t *testing.T) {
	var clock session.Clock
	for frame := range 600 {
		jitter := time.Duration(frame%3-1) * 2 * time.Millisecond
		if ticks := clock.Advance(time.Second + time.Duration(frame)*time.Second/60 + jitter); ticks != 1 {
			t.Fatalf("frame %d has %d ticks", frame, ticks)
		}
	}
}

func TestLostTimeIsNotMadeUp(t *testing.T) {
	var clock session.Clock
	clock.Advance(0)
	if ticks := clock.Advance(time.Minute); ticks != 1 {
		t.Errorf("%d ticks after a minute away", ticks)
	}
	if ticks := clock.Advance(time.Minute + 400*time.Millisecond); ticks != 10 {
		t.Errorf("%d ticks in a slow frame", ticks)
	}
	clock.Stop()
	if alpha := clock.Alpha(); alpha != 1 {
		t.Errorf("a stopped clock shows alpha %v, not the last tick", alpha)
	}
	if ticks := clock.Advance(time.Minute + 700*time.Millisecond); ticks != 1 {
		t.Errorf("%d ticks after a stop", ticks)
	}
}
