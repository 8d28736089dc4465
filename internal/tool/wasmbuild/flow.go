package wasmbuild

import "slices"

// flowGraph is the control flow of one function. Its nodes are basic blocks, by number.
type flowGraph struct {
	// successors has the edges that become direct branches. findLoops takes out those that cannot.
	successors [][]int
	// entries marks the blocks that the function's switch leads to.
	entries []bool
	// loops has, for each header of a natural loop, which blocks are in it.
	loops [][]bool
	// dispatched says that some jump still goes through the switch.
	dispatched bool

	predecessors [][]int
}

// topLevel stands for the function, where the header of a loop is asked for.
const topLevel = -1

// findLoops makes the graph reducible. A goroutine resumes after any call, which is a second way into
// a loop that has one, and wasm cannot express that. Such a loop's back edge goes through the switch.
func (g *flowGraph) findLoops() {
	for reducible := false; !reducible; {
		reducible, g.loops = true, make([][]bool, len(g.successors))
		for _, edge := range g.backEdges() {
			from, header := edge[0], edge[1]
			body := make([]bool, len(g.successors))
			copy(body, g.loops[header])
			if body[header] = true; g.extendLoop(body, from) {
				g.loops[header] = body
				continue
			}
			g.successors[from] = slices.DeleteFunc(g.successors[from], func(to int) bool { return to == header })
			g.entries[header], g.dispatched, reducible = true, true, false
		}
	}
}

// backEdges searches depth first from the entries, and notes the predecessors of all that it reaches.
func (g *flowGraph) backEdges() (edges [][2]int) {
	g.predecessors = make([][]int, len(g.successors))
	seen, onPath := make([]bool, len(g.successors)), make([]bool, len(g.successors))
	var visit func(from int)
	visit = func(from int) {
		seen[from], onPath[from] = true, true
		for _, to := range g.successors[from] {
			g.predecessors[to] = append(g.predecessors[to], from)
			if onPath[to] {
				edges = append(edges, [2]int{from, to})
			} else if !seen[to] {
				visit(to)
			}
		}
		onPath[from] = false
	}
	for block, isEntry := range g.entries {
		if isEntry && !seen[block] {
			visit(block)
		}
	}
	return edges
}

// extendLoop adds a block, and all that leads to it, to a loop's body. It fails if one of those is an entry.
func (g *flowGraph) extendLoop(body []bool, block int) bool {
	if body[block] {
		return true
	}
	body[block] = true
	return !g.entries[block] && !slices.ContainsFunc(g.predecessors[block], func(before int) bool { return !g.extendLoop(body, before) })
}

func (g *flowGraph) inLoop(header, block int) bool {
	return header == topLevel || g.loops[header] != nil && g.loops[header][block]
}

// order lists the blocks that can be reached, so that only back edges lead backwards and each loop is in one piece.
// Otherwise it keeps the compiler's order. enclosing has the header of the loop round each block; a header's own does not count.
func (g *flowGraph) order() (blocks, enclosing []int) {
	var ready []int
	waiting := make([]int, len(g.successors))
	for block, predecessors := range g.predecessors {
		for _, before := range predecessors {
			if !g.inLoop(block, before) {
				waiting[block]++
			}
		}
		if g.entries[block] && waiting[block] == 0 {
			ready = append(ready, block)
		}
	}
	enclosing = make([]int, len(g.successors))
	for header := topLevel; len(ready) > 0; {
		at := slices.IndexFunc(ready, func(block int) bool { return g.inLoop(header, block) })
		if at < 0 {
			header = enclosing[header]
			continue
		}
		block := ready[at]
		ready, blocks, enclosing[block] = slices.Delete(ready, at, at+1), append(blocks, block), header
		if g.loops[block] != nil {
			header = block
		}
		for _, next := range g.successors[block] {
			if g.inLoop(next, block) {
				continue
			} else if waiting[next]--; waiting[next] == 0 {
				at, _ := slices.BinarySearch(ready, next)
				ready = slices.Insert(ready, at, next)
			}
		}
	}
	return blocks, enclosing
}
