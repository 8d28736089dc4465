package gameplay

import "github.com/flintecs/flint/ecs"

// timeEpsilon absorbs rounding, so that one second is exactly 60 ticks.
const timeEpsilon = 1e-6

// countDown takes a tick off some seconds, and reports whether none are left.
func countDown(seconds *float64) bool {
	over, _ := countDownLate(seconds)
	return over
}

// countDownLate also says how long ago they ran out. What repeats takes that off its next wait, and so keeps its rate.
func countDownLate(seconds *float64) (over bool, late float64) {
	if *seconds -= ecs.TickSeconds; *seconds < timeEpsilon {
		*seconds, late = 0, asLateness(-*seconds)
	}
	return *seconds == 0, late
}

// asLateness keeps seconds within a tick, since nothing repeats more often than that.
func asLateness(seconds float64) float64 {
	if seconds >= timeEpsilon {
		return min(seconds, ecs.TickSeconds)
	}
	return 0
}
