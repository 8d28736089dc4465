package collision

import (
	"math/bits"

	"github.com/flintecs/flint/collision/internal/grid"
)

// unmasked numbers the index of the triggers that have no mask. The others are numbered as the layers' bins.
const unmasked = layerBins

// sensor is a proxy's Trigger, with what a pair needs of it.
type sensor struct {
	*Trigger
	stays, isSpent bool
	// in has a bit for each index that it is in, and handles its handle there.
	in      uint64
	handles []grid.Handle
}

// sensorSet indexes the triggers by what they sense, so that a collider never meets one whose mask leaves it out.
type sensorSet struct {
	indexes [unmasked + 1]*grid.Index
	used    uint64 // a bit for each index that is not empty
	count   int    // of entries in them all
	free    []*sensor
	// sleepers are the proxies that are asleep, and have changed since the triggers last ran.
	sleepers []int32
	listed   []bool // by slot
}

func (s *Space) setSensor(p *proxy, t *Trigger) {
	set := &s.sensors
	switch last := len(set.free) - 1; {
	case t == nil && p.trigger != nil:
		set.enter(p.trigger, 0, 0, grid.Box{}, false)
		p.trigger.Trigger = nil
		set.free, p.trigger = append(set.free, p.trigger), nil
	case t == nil:
	case p.trigger != nil:
		p.trigger.Trigger = t
	case last >= 0:
		p.trigger, set.free = set.free[last], set.free[:last]
		p.trigger.Trigger = t
	default:
		p.trigger = &sensor{Trigger: t}
	}
}

// updateSensor reads p's Trigger, and gives the indexes its bounds.
func (s *Space) updateSensor(p *proxy) {
	t, set := p.trigger, &s.sensors
	// A mask can change within the shared bin unseen.
	if t.isSpent != t.spent() || t.in>>sharedBin&1 != 0 {
		p.dirty |= forTriggers
	}
	t.stays, t.isSpent = len(t.OnStay) > 0, t.spent()
	var in uint64
	var box grid.Box
	if p.usable {
		if box = s.boundsOf(p); t.Mask == nil {
			in = 1 << unmasked
		}
		for _, layer := range t.Mask {
			in |= 1 << s.binOf(layer)
		}
	}
	if in != t.in || !p.awake && p.dirty&forTriggers != 0 {
		set.enter(t, in, s.slotOf(p), box, !p.mobile)
		p.dirty |= forTriggers
		return
	}
	for i, rest := 0, in; rest != 0; i, rest = i+1, rest&(rest-1) {
		set.indexes[bits.TrailingZeros64(rest)].Move(t.handles[i], box)
	}
}

// enter takes a sensor from the indexes that it is in, and puts it in others.
func (set *sensorSet) enter(t *sensor, in uint64, slot int32, box grid.Box, still bool) {
	for i, rest := 0, t.in; rest != 0; i, rest = i+1, rest&(rest-1) {
		n := bits.TrailingZeros64(rest)
		if set.indexes[n].Remove(t.handles[i]); set.indexes[n].Len() == 0 {
			set.used &^= 1 << n
		}
	}
	set.count += bits.OnesCount64(in) - len(t.handles)
	t.in, t.handles, set.used = in, t.handles[:0], set.used|in
	for rest := in; rest != 0; rest &= rest - 1 {
		index := &set.indexes[bits.TrailingZeros64(rest)]
		if *index == nil {
			*index = &grid.Index{}
		}
		t.handles = append(t.handles, (*index).Add(slot, box, still))
	}
}

func (set *sensorSet) noteSleeper(p *proxy, slot int32) {
	for int(slot) >= len(set.listed) {
		set.listed = append(set.listed, false)
	}
	if p.dirty&forTriggers != 0 && !set.listed[slot] {
		set.listed[slot], set.sleepers = true, append(set.sleepers, slot)
	}
}

// prepareSensors makes the indexes searchable.
func (s *Space) prepareSensors() {
	set := &s.sensors
	for _, slot := range s.awakeZones {
		s.updateSensor(&s.proxies[slot])
	}
	for rest := set.used; rest != 0; rest &= rest - 1 {
		set.indexes[bits.TrailingZeros64(rest)].Commit()
	}
	for _, c := range s.classes {
		if c.sensedBy = set.used & (1 << c.bin); c.ordinary() {
			c.sensedBy |= set.used & (1 << unmasked)
		}
	}
}

// sensed notes that every change so far has been dealt with.
func (s *Space) sensed() {
	set := &s.sensors
	for _, slot := range set.sleepers {
		set.listed[slot] = false
		s.proxies[slot].dirty &^= forTriggers
	}
	set.sleepers = set.sleepers[:0]
	for _, slot := range s.awakeZones {
		s.proxies[slot].dirty &^= forTriggers
	}
}
