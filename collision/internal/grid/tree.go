package grid

import "math/bits"

const (
	fanOutBits = 3
	fanOut     = 1 << fanOutBits
	maxDepth   = 8
)

// Tree is a packed bounding volume hierarchy. Unlike a grid it has no cell size, so it suits long, thin and tiny boxes too.
type Tree struct {
	leaves []leaf
	// nodes has the leaves' boxes, and then each level above. A node is the boxes of its children.
	nodes  [][fanOut]box32
	starts [maxDepth]int32 // of each level in nodes
	depth  int
	bounds box32
}

type leaf struct {
	box box32
	id  int32
}

// Reset empties the tree, and keeps its memory.
func (t *Tree) Reset() { t.leaves, t.depth = t.leaves[:0], 0 }

// Len is the number of boxes that were added.
func (t *Tree) Len() int { return len(t.leaves) }

// Add gives the next Build a box.
func (t *Tree) Add(id int32, box Box) { t.leaves = append(t.leaves, leaf{box.narrow(), id}) }

// Build makes the boxes searchable.
func (t *Tree) Build() {
	arrange(t.leaves)
	t.fit()
}

// Refit gives every id a new box, and keeps the order. That suits boxes that have turned together.
func (t *Tree) Refit(box func(id int32) Box) {
	for i := range t.leaves {
		t.leaves[i].box = box(t.leaves[i].id).narrow()
	}
	t.fit()
}

func (t *Tree) fit() {
	total := 0
	t.depth = 0
	for n := len(t.leaves); n > 1 || n == 1 && t.depth == 0; t.depth++ {
		n = (n + fanOut - 1) / fanOut
		t.starts[t.depth], total = int32(total), total+n
	}
	t.nodes, t.bounds = resize(t.nodes, total), Nowhere().narrow()
	empty := nowhere()
	for i := range t.nodes {
		t.nodes[i] = [fanOut]box32{empty, empty, empty, empty, empty, empty, empty, empty}
	}
	for i := range t.leaves {
		t.nodes[i/fanOut][i%fanOut] = t.leaves[i].box
		t.bounds.include(&t.leaves[i].box)
	}
	for level := 1; level < t.depth; level++ {
		below, above := t.nodes[t.starts[level-1]:t.starts[level]], t.nodes[t.starts[level]:]
		for i := range below {
			around := Nowhere().narrow()
			for k := range below[i] {
				around.include(&below[i][k])
			}
			above[i/fanOut][i%fanOut] = around
		}
	}
}

// hide takes the i-th leaf out of all searches.
func (t *Tree) hide(i int32) { t.nodes[i/fanOut][i%fanOut], t.leaves[i].id = nowhere(), -1 }

// arrange orders leaves so that each aligned run of 8, 64, 512 and so on lies close together.
func arrange(leaves []leaf) {
	for len(leaves) > fanOut {
		run := 1 << ((bits.Len(uint(len(leaves)-1)) - 1) / fanOutBits * fanOutBits)
		middle := (len(leaves) + run - 1) / run / 2 * run
		partition(leaves, middle, splitsAcross(leaves))
		arrange(leaves[:middle])
		leaves = leaves[middle:]
	}
}

// splitsAcross picks the axis on which the boxes lie farther apart for their size. It looks at a sample.
func splitsAcross(leaves []leaf) bool {
	centres, width, height := Nowhere().narrow(), 1e-9, 1e-9
	for i, step := 0, len(leaves)/64|1; i < len(leaves); i += step {
		b := &leaves[i].box
		x, y := b.minX+b.maxX, b.minY+b.maxY
		centres.include(&box32{x, y, x, y})
		width, height = width+float64(b.maxX-b.minX), height+float64(b.maxY-b.minY)
	}
	return float64(centres.maxX-centres.minX)*height >= float64(centres.maxY-centres.minY)*width
}

func (l *leaf) centre(across bool) float32 {
	if across {
		return l.box.minX + l.box.maxX
	}
	return l.box.minY + l.box.maxY
}

// partition is a quickselect: it puts the k leaves with the lowest centres first.
func partition(leaves []leaf, k int, across bool) {
	random := uint32(len(leaves))
	for low, high := 0, len(leaves)-1; low < high; {
		random = random*1664525 + 1013904223
		pivot, i, j := leaves[low+int(uint64(random)*uint64(high-low+1)>>32)].centre(across), low, high
		for i <= j {
			for leaves[i].centre(across) < pivot {
				i++
			}
			for leaves[j].centre(across) > pivot {
				j--
			}
			if i <= j {
				leaves[i], leaves[j] = leaves[j], leaves[i]
				i, j = i+1, j-1
			}
		}
		switch {
		case k <= j:
			high = j
		case k >= i:
			low = i
		default:
			return
		}
	}
}

// SearchAlong calls visit once for each box that box touches while it moves by (dx, dy), and for some that it passes near.
func (t *Tree) SearchAlong(box Box, dx, dy float64, visit func(id int32)) {
	s := searchAlong(box, dx, dy, visit)
	t.search(&s)
}

func (t *Tree) search(s *search) {
	if t.depth > 0 && t.bounds.touches(&s.box) {
		t.descend(s, t.depth-1, 0)
	}
}

func (t *Tree) descend(s *search, level int, at int32) {
	node := &t.nodes[t.starts[level%maxDepth]+at]
	for found := childrenTouching(node, &s.box); found != 0; found &= found - 1 {
		k := int32(bits.TrailingZeros64(found))
		switch {
		case s.diagonal && s.misses(&node[k%fanOut]):
		case level == 0:
			s.visit(t.leaves[at*fanOut+k].id)
		default:
			t.descend(s, level-1, at*fanOut+k)
		}
	}
}

//go:noinline
func childrenTouching(node *[fanOut]box32, box *box32) uint64 {
	b := *box
	return uint64(node[0].touching(&b)) | uint64(node[1].touching(&b))<<1 | uint64(node[2].touching(&b))<<2 | uint64(node[3].touching(&b))<<3 |
		uint64(node[4].touching(&b))<<4 | uint64(node[5].touching(&b))<<5 | uint64(node[6].touching(&b))<<6 | uint64(node[7].touching(&b))<<7
}
