package session

import (
	"time"

	"github.com/flintecs/flint/ecs"
)

const (
	// maxTicksPerFrame makes a machine that cannot keep up slow the game down, not fall ever further behind.
	maxTicksPerFrame = 10
	// absence is a gap between frames that means the game was hidden or suspended.
	absence = 500 * time.Millisecond
)

// Clock turns the times of a display's frames into ticks. The zero value is ready.
type Clock struct {
	running bool
	last    time.Duration
	// accumulated is the time not yet simulated, scaled so that a tick is exactly one second.
	accumulated time.Duration
}

// Advance returns how many ticks are due in a frame drawn at this time.
func (c *Clock) Advance(now time.Duration) int {
	elapsed := max(now-c.last, 0)
	c.last = now
	if !c.running || elapsed > absence {
		// Starting mid-tick keeps a 60 Hz display's jitter from giving 0 ticks and then 2.
		c.running, c.accumulated = true, time.Second/2
		return 1
	}
	c.accumulated += elapsed * ecs.TicksPerSecond
	due := int(c.accumulated / time.Second)
	c.accumulated %= time.Second
	return min(due, maxTicksPerFrame)
}

// Stop makes the time until the next [Clock.Advance] count for nothing.
func (c *Clock) Stop() { c.running = false }

// Alpha is how far the frame lies from the previous tick's state (0) to the last tick's (1).
func (c *Clock) Alpha() float64 {
	if !c.running {
		return 1
	}
	return c.accumulated.Seconds()
}
