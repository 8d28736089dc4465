package gameplay

import (
	"math"
	"math/bits"

	"github.com/flintecs/flint/spatial"
)

// One point is in sight of another if a box of a cell's size can go straight between them. Between two
// rows the box overlaps both, so lines of sight are tested on pairs of rows.

// bitRows has a bit for each blocked cell.
type bitRows struct {
	words         []uint64
	width, stride int
}

func newBitRows(width, height int) bitRows {
	stride := (width + 63) / 64
	return bitRows{make([]uint64, stride*height), width, stride}
}

func (r *bitRows) flip(x, y int) { r.words[y*r.stride+x>>6] ^= 1 << (x & 63) }

// What bitRows.find looks for.
const (
	blockedInEither uint64 = 0
	freeInBoth      uint64 = math.MaxUint64
)

// find returns the first column from x on that is of a kind in rows a and b, or the width.
func (r *bitRows) find(kind uint64, a, b, x int) int {
	for x < r.width {
		if word := ((r.words[a*r.stride+x>>6] | r.words[b*r.stride+x>>6]) ^ kind) >> (x & 63); word != 0 {
			return min(x+bits.TrailingZeros64(word), r.width)
		}
		x = x | 63 + 1
	}
	return r.width
}

// beam is a range of lines from the goal's centre, as columns per row, with both bounds included.
type beam struct{ low, high float64 }

// markSight clears a field's ways, and marks the cells whose centres are in sight of the goal's, by shadow casting.
func (c *pathCache) markSight(f *field) {
	f.sighted = true
	clear(f.ways)
	if c.blank[f.goal] == wall {
		return
	}
	for _, step := range [...]int{-1, 1} {
		for cell := f.goal; c.blank[cell] != wall; cell += step {
			f.ways[cell] = inSight
		}
		c.castShadows(f, step)
	}
	f.ways[f.goal] = direct
	for _, side := range c.sides(f.goal) {
		if c.blank[side] != wall {
			f.ways[side] = direct
		}
	}
}

// castShadows goes up or down from the goal, and narrows the beams to each pair of rows' runs of free cells.
func (c *pathCache) castShadows(f *field, step int) {
	// Slopes are ratios of small integers, so a product is whole or else much further than this from it.
	const rounding = 1e-7
	goalX, goalY := c.place(f.goal)
	beams, split := append(c.beams[:0], beam{-maxPathCells, maxPathCells}), c.split
	for y, near := goalY+step, 0.0; y >= 0 && y < c.height && len(beams) > 0; y, near = y+step, near+1 {
		far, row := near+1, f.ways[c.cell(0, y):]
		split = split[:0]
		for _, b := range beams {
			x := max(goalX+min(int(b.low*near), int(b.low*far))-1, 0)
			for last := min(goalX+int(b.high*far)+1, c.width-1); ; {
				first := c.rows.find(freeInBoth, y-step, y, x)
				if first > last {
					break
				}
				x = c.rows.find(blockedInEither, y-step, y, first)
				if lit := b.through(float64(first-goalX), float64(x-1-goalX), near, far); lit.low <= lit.high {
					split = append(split, lit)
					left, right := int(math.Ceil(float64(lit.low*far)-rounding)), int(math.Floor(float64(lit.high*far)+rounding))
					fill(row[goalX+left:goalX+right+1], inSight)
				}
			}
		}
		beams, split = split, beams
	}
	c.beams, c.split = beams, split
}

// through is the part of a beam that stays between two columns from one row to the next.
func (b beam) through(left, right, near, far float64) beam {
	low, high := left/far, right/far
	if left > 0 {
		low = left / near
	}
	if right < 0 {
		high = right / near
	}
	if low > b.low {
		b.low = low
	}
	if high < b.high {
		b.high = high
	}
	return b
}

func fill(ways []way, value way) {
	for i := range ways {
		ways[i] = value
	}
}

// sees tests one line of sight, between points in cells. What is beyond the map is free.
func (c *pathCache) sees(a, b spatial.Vec) bool {
	const rounding = 1.0 / 1024
	if !(math.Abs(a.X)+math.Abs(a.Y)+math.Abs(b.X)+math.Abs(b.Y) < 1e9) {
		return true
	}
	if a.Y > b.Y {
		a, b = b, a
	}
	if width := float64(c.width); a.X < 0 && b.X < 0 || a.X > width && b.X > width {
		return true
	}
	top, bottom := int(math.Floor(a.Y-0.5+rounding)), int(math.Ceil(b.Y-0.5-rounding))
	slope := (b.X - a.X) / (b.Y - a.Y)
	for y := max(top, 0); y <= min(bottom, c.height-1); y++ {
		// The box overlaps the row while its centre is within a cell of the row's.
		left, right := a.X, b.X
		if enters := float64(y) - 0.5; enters > a.Y {
			left = a.X + float64(slope*(enters-a.Y))
		}
		if leaves := float64(y) + 1.5; leaves < b.Y {
			right = a.X + float64(slope*(leaves-a.Y))
		}
		if left > right {
			left, right = right, left
		}
		first, last := int(math.Floor(left-0.5+rounding)), int(math.Ceil(right-0.5-rounding))
		if last >= 0 && c.rows.find(blockedInEither, y, y, max(first, 0)) <= min(last, c.width-1) {
			return false
		}
	}
	return true
}
