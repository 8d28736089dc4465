package grid_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flintecs/flint/collision/internal/grid"
)

// randomBox has quarters for coordinates, which the index stores without rounding.
func randomBox(random *rand.Rand, spread float64) grid.Box {
	quarters := func(most float64) float64 { return math.Floor(random.Float64()*most*4) / 4 }
	size := []float64{1, 8, 8, 8, 30, 30, 100, 5000}[random.IntN(8)]
	if random.IntN(200) == 0 {
		size = 1e6
	}
	x, y := quarters(spread)-spread/2, quarters(spread)-spread/2
	if random.IntN(20) == 0 {
		return grid.Box{MinX: x, MinY: y, MaxX: x + quarters(3000), MaxY: y + 2}
	}
	return grid.Box{MinX: x, MinY: y, MaxX: x + quarters(size), MaxY: y + quarters(size)}
}

func touches(a, b grid.Box) bool {
	return a.MinX <= b.MaxX && b.MinX <= a.MaxX && a.MinY <= b.MaxY && b.MinY <= a.MaxY
}

func collect(search func(visit func(int32))) (ids []int32) {
	search(func(id int32) { ids = append(ids, id) })
	slices.Sort(ids)
	return ids
}

// mirror keeps an index in step with boxes that come, move and go.
type mirror struct {
	grid.Index
	handles map[int]grid.Handle
}

func (m *mirror) set(id int, box grid.Box, present bool) {
	switch h, known := m.handles[id]; {
	case known && present:
		m.Move(h, box)
	case known:
		m.Remove(h)
		delete(m.handles, id)
	case present:
		m.handles[id] = m.Add(int32(id), box, id%3 > 0)
	}
}

func TestSearchMatchesBruteForceWhileBoxesComeMoveAndGo(t *testing.T) {
	for seed, spread := range []float64{200, 4000, 4e6} {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		index := mirror{handles: map[int]grid.Handle{}}
		boxes, present := make([]grid.Box, 600), make([]bool, 600)
		aims, probes := make([]grid.Box, 60), make([]grid.Probe, 60)
		for round := range 80 {
			for id := range boxes {
				if round == 0 || id < 50 || random.IntN(60) == 0 {
					boxes[id], present[id] = randomBox(random, spread), random.IntN(4) > 0
				}
				index.set(id, boxes[id], present[id])
			}
			index.Commit()
			for i := range probes {
				if round == 0 || i < 30 {
					aims[i] = randomBox(random, spread)
				}
				probes[i].Aim(int32(i), aims[i])
			}
			matched := make([][]int32, len(probes))
			for _, m := range index.Track(probes, len(probes), math.MaxInt) {
				matched[m.Probe] = append(matched[m.Probe], m.ID)
			}
			for i, aim := range aims {
				var want []int32
				for id, box := range boxes {
					if present[id] && touches(box, aim) {
						want = append(want, int32(id))
					}
				}
				var found grid.Found
				if index.Collect(&found, aim); found.Full() != (len(want) >= len(found.IDs)) ||
					!found.Full() && !slices.Equal(slices.Sorted(slices.Values(found.IDs[:found.Count])), want) {
					t.Fatalf("spread %v, round %d, %v: collected %v, want %v", spread, round, aim, found, want)
				}
				slices.Sort(matched[i])
				if got := collect(func(visit func(int32)) { index.Search(aim, visit) }); !slices.Equal(got, want) || !slices.Equal(matched[i], want) {
					t.Fatalf("spread %v, round %d, %v: found %v and matched %v, want %v", spread, round, aim, got, matched[i], want)
				}
			}
		}
	}
}

// Probes drift, jump and turn off among boxes that mostly keep still, from sparse to crowded.
func TestTrackMatchesBruteForceWhileProbesDrift(t *testing.T) {
	for seed, spread := range []float64{300, 1000, 3000} {
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		state := func(most int) grid.Box {
			x, y := float64(random.IntN(int(spread))), float64(random.IntN(int(spread)))
			return grid.Box{MinX: x, MinY: y, MaxX: x + float64(random.IntN(most)), MaxY: y + float64(random.IntN(most))}
		}
		index := mirror{handles: map[int]grid.Handle{}}
		boxes, aims, steps := make([]grid.Box, 300), make([]grid.Box, 300), make([][2]float64, 300)
		found := 0
		for round := range 150 {
			for id := range boxes {
				if round == 0 || round%50 > 30 && random.IntN(100) == 0 {
					boxes[id] = state(90)
				}
				index.set(id, boxes[id], id%7 != round/40)
			}
			index.Commit()
			for first := 0; first < len(aims); first += grid.Batch {
				probes := make([]grid.Probe, min(grid.Batch, len(aims)-first))
				var want []grid.Match
				for i := range probes {
					aim, step := &aims[first+i], &steps[first+i]
					if round == 0 || random.IntN(80) == 0 {
						*aim, *step = state(10+i%2*i), [2]float64{float64(random.IntN(7) - 3), float64(random.IntN(7) - 3)}
					}
					*aim = grid.Box{MinX: aim.MinX + step[0], MinY: aim.MinY + step[1], MaxX: aim.MaxX + step[0], MaxY: aim.MaxY + step[1]}
					if random.IntN(20) == 0 {
						probes[i].Aim(int32(first+i), grid.Nowhere())
						continue
					}
					probes[i].Aim(int32(first+i), *aim)
					for id, box := range boxes {
						if id%7 != round/40 && touches(box, *aim) {
							want = append(want, grid.Match{Probe: int32(i), ID: int32(id)})
						}
					}
				}
				got := slices.Clone(index.Track(probes, len(aims), math.MaxInt))
				inOrder := slices.IsSortedFunc(got, func(a, b grid.Match) int { return int(a.Probe - b.Probe) })
				slices.SortFunc(got, func(a, b grid.Match) int { return int(cmp.Or(a.Probe-b.Probe, a.ID-b.ID)) })
				if !inOrder || !slices.Equal(got, want) {
					t.Fatalf("spread %v, round %d: in order %v, matched %v, want %v", spread, round, inOrder, got, want)
				}
				found += len(got)
			}
		}
		if found < 1000 {
			t.Errorf("spread %v: only %d matches were compared", spread, found)
		}
	}
}

func TestSearchAlongFindsEachBoxOnTheWayOnceAndFewOthers(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	var index grid.Index
	boxes := make([]grid.Box, 4000)
	for id := range boxes {
		x, y := random.Float64()*2000, random.Float64()*2000
		boxes[id] = grid.Box{MinX: x, MinY: y, MaxX: x + 10, MaxY: y + 10}
		index.Add(int32(id), boxes[id], id%2 == 0)
	}
	index.Commit()
	for range 30 {
		x, y := random.Float64()*2000, random.Float64()*2000
		dx, dy := random.NormFloat64()*1500, random.NormFloat64()*1500
		got := collect(func(visit func(int32)) {
			index.SearchAlong(grid.Box{MinX: x, MinY: y, MaxX: x + 4, MaxY: y + 4}, dx, dy, visit)
		})
		if len(slices.Compact(slices.Clone(got))) != len(got) || len(got) > len(boxes)/5 {
			t.Fatalf("reported %d boxes, or one twice", len(got))
		}
		for at := 0.0; at <= 1; at += 1.0 / 256 {
			here := grid.Box{MinX: x + dx*at, MinY: y + dy*at, MaxX: x + 4 + dx*at, MaxY: y + 4 + dy*at}
			for id, box := range boxes {
				if touches(box, here) && !slices.Contains(got, int32(id)) {
					t.Fatalf("missed %v at %v", box, here)
				}
			}
		}
	}
}

func TestExtremeBoxes(t *testing.T) {
	var index grid.Index
	index.Add(0, grid.Box{MinX: -2e15, MinY: -2e15, MaxX: 2e15, MaxY: 2e15}, false)
	for id := int32(1); id < 100; id++ {
		x := float64(id) * 1e13
		index.Add(id, grid.Box{MinX: x, MinY: -x, MaxX: x + 1e-9, MaxY: -x}, id%2 == 0)
	}
	index.Commit()
	everywhere := grid.Box{MinX: math.Inf(-1), MinY: math.Inf(-1), MaxX: math.Inf(1), MaxY: math.Inf(1)}
	for box, want := range map[grid.Box]int{everywhere: 100, {MinX: 5e13, MinY: -5e13, MaxX: 5e13, MaxY: -5e13}: 2, {MinX: math.NaN()}: 0} {
		if got := collect(func(visit func(int32)) { index.Search(box, visit) }); len(got) != want {
			t.Errorf("%v: found %d boxes, want %d", box, len(got), want)
		}
	}
}

func TestPairsMatchBruteForce(t *testing.T) {
	for seed, spread := range []float64{700, 700, 3000, 1e4, 4e4} {
		random := rand.New(rand.NewPCG(uint64(seed), 5))
		var grids [2]grid.Grid
		boxes := make([]grid.Box, 30+seed*400)
		for id := range boxes {
			boxes[id] = randomBox(random, spread)
			if boxes[id].MaxY-boxes[id].MinY > 100 && id > 20 { // no heap of large ones
				boxes[id].MaxX, boxes[id].MaxY = boxes[id].MinX+9, boxes[id].MinY+9
			}
			grids[min(id%8, 1)].Add(int32(id), boxes[id])
		}
		grids[0].Build()
		grids[1].Build()
		got := grids[0].PairsWith(grids[1].Pairs(grids[0].Pairs(nil)), &grids[1])
		var want []grid.Pair
		for a := range boxes {
			for b := a + 1; b < len(boxes); b++ {
				if touches(boxes[a], boxes[b]) {
					want = append(want, grid.Pair{A: int32(a), B: int32(b)})
				}
			}
		}
		for i, p := range got {
			got[i] = grid.Pair{A: min(p.A, p.B), B: max(p.A, p.B)}
		}
		slices.SortFunc(got, func(a, b grid.Pair) int { return int(cmp.Or(a.A-b.A, a.B-b.B)) })
		if !slices.Equal(got, want) || len(want) == 0 {
			t.Errorf("spread %v: %d pairs, want %d", spread, len(got), len(want))
		}
	}
}

func TestAHeapGivesPairsInStepWithItsSize(t *testing.T) {
	var g grid.Grid
	for id := range int32(5000) {
		g.Add(id, grid.Box{MaxX: 10, MaxY: 10})
	}
	g.Build()
	if n := len(g.Pairs(nil)); n < 5000 || n > 50*5000 {
		t.Errorf("%d pairs", n)
	}
}
