//go:build js

package wasm

import "time"

const meterPeriod = 500 * time.Millisecond

// meter averages frame rate and tick time, for games that show them.
type meter struct {
	fps, tickMs float64

	since         time.Duration
	frames, ticks int
	spent         time.Duration
}

// add counts a frame, and reports whether there are new averages.
func (m *meter) add(now time.Duration, ticks int, spent time.Duration) bool {
	m.frames, m.ticks, m.spent = m.frames+1, m.ticks+ticks, m.spent+spent
	if now-m.since < meterPeriod {
		return false
	}
	tickMs := m.tickMs
	if m.ticks > 0 {
		tickMs = m.spent.Seconds() * 1000 / float64(m.ticks)
	}
	*m = meter{fps: float64(m.frames) / (now - m.since).Seconds(), tickMs: tickMs, since: now}
	return true
}
