package render

// tileLines puts the lines of maps that have ySort among the sprites. It lists only those in sight, anew for each frame.
type tileLines struct {
	// maps has the items of all tilemaps, keyed by age.
	maps         []ranked
	lines, spare []ranked
	// While a frame is drawn, order holds the list's own, and items the number of its own items.
	order []ranked
	items int
}

// addTilemap puts a map on the draw list.
func (r *Renderer) addTilemap(it item, age int) {
	l := &r.list
	l.lines.maps = append(l.lines.maps, ranked{key: uint64(age), item: uint32(len(l.items))})
	l.add(it, age)
}

// tilemapKey is an item's place in the drawing order, within its stage.
func (l *drawList) tilemapKey(it *item) uint64 { return layerKey(l.tilemaps.Get(it.entity).Layer) }

// addTileLines lends the list an item for each line. Its index counts the lines in sight, from 1.
func (r *Renderer) addTileLines() {
	l, t := &r.list, &r.list.lines
	t.items, t.lines = len(l.items), t.lines[:0]
	t.maps, t.spare = radixSort(t.maps, t.spare)
	for _, entry := range t.maps {
		it := l.items[entry.item]
		m := l.tilemaps.Get(it.entity)
		if !m.YSort {
			continue
		}
		art := r.aimAt(&it, m)
		lattice := &art.grid.Lattice
		for line := art.seen.Min.Y; line < art.seen.Max.Y; line++ {
			it.index++
			middle := it.transform.Y + float64(line)*lattice.StepY + lattice.Height/2
			t.lines = append(t.lines, ranked{key: it.key | yKey(middle+m.SortOffset), item: firstOther + uint32(len(l.items))})
			l.items = append(l.items, it)
		}
	}
	if len(t.lines) == 0 {
		return
	}
	t.lines, t.spare = radixSort(t.lines, t.spare)
	l.order, t.order = merge(append(t.order[:0], l.order...), t.lines), l.order
}

// dropTileLines undoes addTileLines.
func (l *drawList) dropTileLines() {
	if t := &l.lines; len(t.lines) > 0 {
		l.items, l.order, t.order = l.items[:t.items], t.order, l.order
	}
}
