package collision

import (
	"slices"

	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/collision/internal/solver"
)

// maxGroups bounds the grids. The Bodies that fit no other share the last.
const maxGroups = 16

// bodyGroup is the Bodies that have one layer and meet the same layers. Groups that do not meet are never searched for each other.
type bodyGroup struct {
	layer string
	meets []string
	grid  grid.Grid
}

type bodyGroups struct {
	groups [maxGroups]bodyGroup
	count  int
	pairs  []grid.Pair
}

func admits(layers []string, layer string) bool {
	return layers == nil || slices.Contains(layers, layer)
}

// meets reports whether two Bodies agree to.
func (p *proxy) meets(other *proxy) bool {
	return admits(p.body.CollidesWith, other.collider.Layer) && admits(other.body.CollidesWith, p.collider.Layer)
}

func (g *bodyGroups) mayMeet(i, j int) bool {
	a, b := &g.groups[i], &g.groups[j]
	return max(i, j) == maxGroups-1 || admits(a.meets, b.layer) && admits(b.meets, a.layer)
}

// groupOf numbers groups as they first appear, so that the order of the pairs depends only on the world's state.
func (g *bodyGroups) groupOf(r *rigid) uint8 {
	layer, meets := r.collider.Layer, r.body.CollidesWith
	for i := range min(g.count, maxGroups-1) {
		if known := &g.groups[i]; known.layer == layer && (known.meets == nil) == (meets == nil) && slices.Equal(known.meets, meets) {
			return uint8(i)
		}
	}
	if g.count < maxGroups {
		g.groups[g.count].layer, g.groups[g.count].meets = layer, meets
		g.count++
	}
	return uint8(g.count - 1)
}

// box holds wherever a Body could go at its own speed, but for the shortfall of one in a crowd.
func (r *rigid) box(centre solver.Vec) grid.Box {
	return boxAround(vec(centre), r.shape.reach.X+r.reach, r.shape.reach.Y+r.reach)
}

func (d *dynamics) fillGrids() {
	for i := range d.count {
		d.groups[i].grid.Reset()
	}
	for first := 0; first < len(d.rigids); {
		group, end := d.rigids[first].group, first+1
		for end < len(d.rigids) && d.rigids[end].group == group {
			end++
		}
		d.fillRun(d.groups[group].grid.Extend(end-first), first)
		first = end
	}
	for i := range d.count {
		d.groups[i].grid.Build()
	}
}

//go:noinline
func (d *dynamics) fillRun(entries []grid.Entry, first int) {
	for i := range entries {
		entries[i].Set(int32(first+i), d.rigids[first+i].box(d.solver.Discs[first+i].Centre))
	}
}

// findPairs lists the Bodies that meet, and whose boxes touch.
func (d *dynamics) findPairs() []grid.Pair {
	d.count = 0
	for i := range d.rigids {
		r := &d.rigids[i]
		if r.reach >= r.lookout {
			r.reach += d.shortfall
		}
		// A figure that is shared has one layer.
		if i > 0 && r.shape == d.rigids[i-1].shape && r.meetsAll && d.rigids[i-1].meetsAll {
			r.group = d.rigids[i-1].group
		} else {
			r.group = d.groupOf(r)
		}
	}
	d.fillGrids()
	pairs := d.pairs[:0]
	for i := range d.count {
		for j := i; j < d.count; j++ {
			if !d.mayMeet(i, j) {
				continue
			} else if i == j {
				pairs = d.groups[i].grid.Pairs(pairs)
			} else {
				pairs = d.groups[i].grid.PairsWith(pairs, &d.groups[j].grid)
			}
		}
	}
	if d.count == maxGroups {
		pairs = slices.DeleteFunc(pairs, func(p grid.Pair) bool { return !d.rigids[p.A].meets(d.rigids[p.B].proxy) })
	}
	d.pairs = pairs
	return pairs
}
