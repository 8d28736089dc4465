package collision

import (
	"cmp"
	"math"

	"github.com/flintecs/flint/collision/internal/solver"
)

// Bodies that are fast or that bounce are swept against the others once all have their paths. Their impacts are
// served in the order that they happen, and each gives two Bodies new paths for the rest of the tick.

const (
	// A Body that has used up its budget stands for the rest of the tick, and keeps its velocity. Impacts that
	// do not bounce can go on for ever, and are better left to the solver.
	impactBudget         = 64
	bounceCost, thudCost = 1, 16
	// The grids are built again if more Bodies than this have left their boxes.
	maxStrays = 32
	// maxSweeps bounds the Bodies that one path is swept against, for a heap.
	maxSweeps = 256
)

// rerouting is right only while impacts are served.
type rerouting struct {
	version, spent int32
	stray, halted  bool
}

type bodyImpact struct {
	time               float64
	normal             vec // out of b
	a, b               int32
	aVersion, bVersion int32
}

type impactQueue struct {
	impacts []bodyImpact // a binary heap
	states  []rerouting  // by rigid
	strays  []int32      // the Bodies whose paths have left their boxes in the grids
}

func (i *bodyImpact) before(o *bodyImpact) bool {
	return cmp.Or(cmp.Compare(i.time, o.time), int(i.a-o.a)) < 0
}

func (q *impactQueue) push(impact bodyImpact) {
	heap := append(q.impacts, impact)
	for i := len(heap) - 1; i > 0 && heap[i].before(&heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
	q.impacts = heap
}

func (q *impactQueue) pop() bodyImpact {
	first, heap := q.impacts[0], q.impacts[:len(q.impacts)-1]
	q.impacts[0] = q.impacts[len(heap)]
	for i, child := 0, 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].before(&heap[child]) {
			child++
		}
		if !heap[child].before(&heap[i]) {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	q.impacts = heap
	return first
}

func (d *dynamics) serveImpacts() {
	if !d.anyFast || len(d.rigids) < 2 {
		return
	}
	alone := d.listStrays()
	for i := range d.rigids {
		if r := &d.rigids[i]; r.fast && (d.solver.Discs[i].Paired || !alone) {
			d.findImpact(int32(i), 0)
		}
	}
	for len(d.impacts) > 0 {
		switch impact := d.pop(); {
		case d.states[impact.a].version != impact.aVersion:
		case d.states[impact.b].version != impact.bVersion:
			d.findImpact(impact.a, impact.time)
		default:
			d.collide(impact)
		}
	}
}

// listStrays reports whether there is none, so that a Body that had none near it still has none.
func (d *dynamics) listStrays() (none bool) {
	d.strays, d.states = d.strays[:0], resize(d.states, len(d.rigids))
	clear(d.states)
	for i := range d.rigids {
		if d.rigids[i].fast {
			d.checkStray(int32(i))
		}
	}
	if none = len(d.strays) == 0; len(d.strays) > maxStrays {
		d.regrid()
	}
	return none
}

// overreach is how far a Body's path goes beyond its box.
func (d *dynamics) overreach(i int32) float64 {
	box, path := d.rigids[i].box(d.solver.Discs[i].Centre), d.boundsOf(d.rigids[i].proxy)
	return max(box.MinX-path.MinX, box.MinY-path.MinY, path.MaxX-box.MaxX, path.MaxY-box.MaxY)
}

func (d *dynamics) checkStray(i int32) {
	if !d.states[i].stray && d.overreach(i) > 0 {
		d.states[i].stray, d.strays = true, append(d.strays, i)
	}
}

// regrid gives the strays boxes that hold their paths.
func (d *dynamics) regrid() {
	for _, i := range d.strays {
		d.rigids[i].reach += max(d.overreach(i), 0) + solver.Slop
		d.states[i].stray = false
	}
	d.strays = d.strays[:0]
	d.fillGrids()
}

// findImpact queues the first that a Body has from a time on.
func (d *dynamics) findImpact(i int32, from float64) {
	a := &d.rigids[i]
	first, path, sweeps := bodyImpact{time: math.Inf(1), a: i, aVersion: d.states[i].version}, d.boundsOf(a.proxy), 0
	consider := func(j int32) {
		b := &d.rigids[j]
		if j == i || sweeps > maxSweeps || !d.yields(i) && !d.yields(j) || !path.Touches(d.boundsOf(b.proxy)) || !a.meets(b.proxy) {
			return
		}
		h, met := d.firstImpact(a, b, from)
		if h.inside {
			sweeps++
		}
		if met && (h.touch < first.time || h.touch == first.time && j < first.b) {
			first.time, first.normal, first.b, first.bVersion = h.touch, h.normal, j, d.states[j].version
		}
	}
	for group := range d.count {
		if d.mayMeet(int(a.group), group) {
			d.groups[group].grid.Search(path.Grown(d.shortfall), consider)
		}
	}
	for _, j := range d.strays {
		consider(j)
	}
	if first.time < 1 {
		d.push(first)
	}
}

func (d *dynamics) yields(i int32) bool {
	return d.rigids[i].weight > 0 && !d.rigids[i].crushed && !d.states[i].halted
}

// firstImpact leaves two that overlap already to the solver. The impact's touch is a share of the tick.
func (d *dynamics) firstImpact(a, b *rigid, from float64) (h impact, met bool) {
	depth := 2 * solver.Slop
	if bounces := bounceBetween(a, b) > 0; a.soft && b.soft && !bounces {
		depth += float64(crowdGive * (1 + 2*wriggleShare) * 1.2 * math.Min(a.half, b.half))
	} else if bounces && !overlaps(&a.figure, &b.figure, d.placeAt(a.proxy, from).Sub(d.placeAt(b.proxy, from)), toleranceBetween(&a.figure, a.from, &b.figure, b.from)) {
		depth = 0 // However slowly it comes, it must not get inside.
	}
	for start := from; start < 1; {
		l := d.segmentAfter(a.proxy, b.proxy, start)
		if h, met = sweep(&a.figure, &b.figure, l.from, l.to.Sub(l.from), depth+l.tolerance); met {
			h.touch = l.start + float64(h.touch*(l.end-l.start))
			return h, !h.inside
		}
		start = l.end
	}
	return h, false
}
