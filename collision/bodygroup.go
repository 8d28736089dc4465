package collision

import (
	"slices"

	"github.com/flintecs/flint/collision/internal/grid"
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

// agree reports whether two Bodies meet.
func agree(a *Body, aLayer string, b *Body, bLayer string) bool {
	return admits(a.CollidesWith, bLayer) && admits(b.CollidesWith, aLayer)
}

func (r *rigid) meets(other *rigid) bool {
	return agree(r.body, r.collider.Layer, other.body, other.collider.Layer)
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

// box holds wherever r could go at its own speed.
func (r *rigid) box() grid.Box {
	return boxAround(r.centre, r.figure.reach.X+r.reach, r.figure.reach.Y+r.reach)
}

func (d *dynamics) fillGrids() {
	for i := range d.count {
		d.groups[i].grid.Reset()
	}
	for i := range d.rigids {
		r := &d.rigids[i]
		d.groups[r.group].grid.Add(int32(i), r.box())
	}
	for i := range d.count {
		d.groups[i].grid.Build()
	}
}

// findPairs lists the Bodies that meet, and whose boxes touch.
func (d *dynamics) findPairs() []grid.Pair {
	d.count = 0
	var last *rigid
	for i := range d.rigids {
		r := &d.rigids[i]
		// A shared pose has one layer.
		if last != nil && r.pose == last.pose && r.body.CollidesWith == nil && last.body.CollidesWith == nil {
			r.group = last.group
		} else {
			r.group = d.groupOf(r)
		}
		last = r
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
		pairs = slices.DeleteFunc(pairs, func(p grid.Pair) bool { return !d.rigids[p.A].meets(&d.rigids[p.B]) })
	}
	d.pairs = pairs
	return pairs
}
