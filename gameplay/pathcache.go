package gameplay

import "slices"

const (
	// maxFieldBytes caps the memory of the flow fields: about 600 of them for 128 by 128 cells, and 40 for the largest map.
	maxFieldBytes = 32 << 20
	reserveFields = 8
)

// pathCache holds what is derived from a PathMap's grid. What it happens to hold changes no answer, only its cost.
//
// Its slices by cell have a ring of walls round the map, so that every cell of the map has eight neighbours.
type pathCache struct {
	width, height, stride int
	// blank has the steps of a field before its search: wall or unreached.
	blank []uint16
	// nearby counts the blocked cells among each cell and its neighbours.
	nearby []uint8
	rows   bitRows

	fields    []*field
	byGoal    []int32  // by cell: an index of fields, plus 1
	idle      []*field // not used in this tick or the last, when the tick began
	spare     *field   // shared by the goals for which there is no room
	maxFields int
	tick      uint64

	queue        []int32
	beams, split []beam
}

func newPathCache(m *PathMap) *pathCache {
	stride := m.width + 2
	cells := stride * (m.height + 2)
	c := &pathCache{
		width: m.width, height: m.height, stride: stride, rows: newBitRows(m.width, m.height),
		blank: slices.Repeat([]uint16{wall}, cells), nearby: make([]uint8, cells), byGoal: make([]int32, cells), queue: make([]int32, cells),
	}
	c.maxFields, c.spare = maxFieldBytes/(3*cells+4*c.usualFrontier()), c.newField()
	c.beams, c.split = make([]beam, 0, m.width), make([]beam, 0, m.width)
	for y := range m.height {
		for x := range m.width {
			if c.blank[c.cell(x, y)] = unreached; !m.free(x, y) {
				c.edit(x, y, true)
			}
		}
	}
	return c
}

// follow makes the cache that of another map, and is false if a new one would be quicker.
func (c *pathCache) follow(m *PathMap) bool {
	const mostEdits = 64
	edits := 0
	for y := 0; y < m.height && m.width == c.width && m.height == c.height; y++ {
		blank := c.blank[c.cell(0, y):]
		for x, blocked := range m.blocked[y*m.width:][:m.width] {
			if (blank[x] == wall) == (blocked != 0) {
				continue
			} else if edits++; edits > mostEdits {
				return false
			}
			c.edit(x, y, blocked != 0)
		}
	}
	return m.width == c.width && m.height == c.height
}

func (c *pathCache) cell(x, y int) int { return (y+1)*c.stride + x + 1 }

func (c *pathCache) place(cell int) (x, y int) { return cell%c.stride - 1, cell/c.stride - 1 }

func (c *pathCache) usualFrontier() int { return 2 * (c.width + c.height) }

// edit follows a cell that has become blocked or free.
func (c *pathCache) edit(x, y int, blocked bool) {
	cell := c.cell(x, y)
	c.rows.flip(x, y)
	if c.blank[cell] = unreached; blocked {
		c.blank[cell] = wall
	}
	for row := cell - c.stride; row <= cell+c.stride; row += c.stride {
		for at := row - 1; at <= row+1; at++ {
			if blocked {
				c.nearby[at]++
			} else {
				c.nearby[at]--
			}
		}
	}
	for _, f := range c.fields {
		c.repair(f, cell)
	}
	c.repair(c.spare, cell)
}

// beginTick lists the fields that may be given to other goals.
func (c *pathCache) beginTick() {
	c.tick++
	c.idle = c.idle[:0]
	inUse := 0
	for _, f := range c.fields {
		if f.used+1 == c.tick {
			inUse++
		} else {
			c.idle = append(c.idle, f)
		}
	}
	// A target that enters a new cell holds two fields for a tick. With some in reserve, that allocates nothing.
	for len(c.fields) < min(inUse+min(inUse, reserveFields), c.maxFields) {
		c.idle = append(c.idle, c.addField())
	}
}

// keptField returns a field that stays the goal's for this tick, or nil if all are in use and there is no room for more.
// It never evicts one in use: goals are asked for in a cycle, so each eviction would cause the next.
func (c *pathCache) keptField(goal int) *field {
	if c.byGoal[goal] == 0 {
		f := c.vacantField()
		if f == nil {
			return nil
		}
		f.reset(goal)
		c.byGoal[goal] = f.number
	}
	f := c.fields[c.byGoal[goal]-1]
	f.used = c.tick
	return f
}

func (c *pathCache) newField() *field {
	return &field{ways: make([]way, len(c.blank)), steps: make([]uint16, len(c.blank)), frontier: make([]int32, 0, c.usualFrontier())}
}

func (c *pathCache) vacantField() *field {
	for len(c.idle) > 0 {
		f := c.idle[len(c.idle)-1]
		if c.idle = c.idle[:len(c.idle)-1]; f.used != c.tick {
			c.byGoal[f.goal] = 0
			return f
		}
	}
	if len(c.fields) >= c.maxFields {
		return nil
	}
	return c.addField()
}

func (c *pathCache) addField() *field {
	f := c.newField()
	c.fields = append(c.fields, f)
	f.number, c.idle = int32(len(c.fields)), slices.Grow(c.idle, len(c.fields)-len(c.idle))
	return f
}

// fieldFor returns a field that is the goal's until the next call, with the cells in sight marked.
func (c *pathCache) fieldFor(goal int) *field {
	f := c.keptField(goal)
	if f == nil {
		if f = c.spare; f.goal != goal {
			f.reset(goal)
		}
	}
	if !f.sighted {
		c.markSight(f)
	}
	return f
}
