package scenes

import "time"

// Fade returns how dark a renderer should draw the screen now, from 0 to 1. A scene's "fade" is the seconds that it
// takes to appear from black, and to go black when it is left.
//
// A fade runs on the wall clock and never touches the simulation. Once Fade has been called, so that someone is
// known to be watching, Loading and Poll hold a swap back until the screen is black.
func (d *Director) Fade() float64 {
	d.fade.watched = true
	return d.fade.darkness()
}

// fade moves steadily from one darkness towards black, or towards clear.
type fade struct {
	seconds        float64
	watched, black bool
	from           float64
	since          time.Time
}

func (f *fade) darkness() float64 {
	if f.seconds == 0 {
		return 0
	}
	moved := time.Since(f.since).Seconds() / f.seconds
	if f.black {
		return min(f.from+moved, 1)
	}
	return max(f.from-moved, 0)
}

func (f *fade) darken()  { f.from, f.since, f.black = f.darkness(), time.Now(), true }
func (f *fade) lighten() { f.from, f.since, f.black = f.darkness(), time.Now(), false }

// skipWait ends the wait for black.
func (f *fade) skipWait() {
	if f.black {
		f.from = 1
	}
}

func (f *fade) darkening() bool { return f.watched && f.black && f.seconds > 0 && f.darkness() < 1 }
