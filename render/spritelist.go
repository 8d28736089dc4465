package render

import (
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// spriteList keeps the sprites in drawing order. A game may have very many, so one that comes, goes or changes its
// place in the order costs the others no more than a copy.
type spriteList struct {
	// items goes by the entity's index, as does states. One with no sprite is vacant.
	items  []item
	states []spriteState
	query  *ecs.Query2[view.Sprite, spatial.Transform]
	// tables has the rows as they were at the last pass over the query.
	tables map[columns]*rows
	pass   uint32
	// displaced is the entities that are no longer in their rows.
	displaced []ecs.Entity

	// unsettled has the indices of the sprites whose keys may have changed.
	unsettled []uint32
	// byAge lists the sprites as they were made, and order as they are drawn. arrived and gone wait for the next sort.
	byAge, order, gone []ranked
	arrived            []uint32

	come, spare, aged, spareAged []ranked
}

type spriteState struct {
	// pass is the last in which it was found in a new row.
	pass, age uint32
	depth     uint8
	// listed says that it is in byAge, and in order under its item's key.
	listed, unsettled bool
}

// columns names a table for as long as its rows stay where they are.
type columns struct {
	sprites    *view.Sprite
	transforms *spatial.Transform
}

type rows struct {
	entities []ecs.Entity
	pass     uint32
}

func (l *spriteList) init(w *ecs.World) {
	l.query = ecs.NewQuery2[view.Sprite, spatial.Transform](w, ecs.Optional[spatial.Transform](), ecs.IncludeFrozen(), ecs.ReadOnly())
	l.tables = map[columns]*rows{}
}

// clear is for a restored world, where a handle may stand for an entity of another age.
func (l *spriteList) clear() {
	for i := range l.items {
		l.items[i] = item{entity: l.items[i].entity}
	}
	clear(l.states)
	clear(l.tables)
	l.unsettled, l.arrived, l.byAge, l.order, l.gone = l.unsettled[:0], l.arrived[:0], l.byAge[:0], l.order[:0], l.gone[:0]
}

// gatherSprites follows the rows that have changed. With families, a child may have come onto the screen or left it.
func (r *Renderer) gatherSprites(families bool) {
	l := &r.list.sprites
	l.pass, l.displaced = l.pass+1, l.displaced[:0]
	for c := range l.query.Chunks() {
		name := columns{sprites: &c.A[0]}
		if c.B != nil {
			name.transforms = &c.B[0]
		}
		old := l.tables[name]
		if old == nil {
			old = &rows{}
			l.tables[name] = old
		}
		// The entities of a table have the same components and overlay, but each has its own parent.
		first, count := c.Entities[0], len(c.Entities)
		depth, children, onScreen := r.w.OverlayOf(first), r.list.parents.Read(first) != nil, r.view.Layout(first).OnScreen
		l.displaced = append(l.displaced, old.entities[min(count, len(old.entities)):]...)
		old.entities, old.pass = old.entities[:min(count, len(old.entities))], l.pass
		for i := 0; ; i++ {
			if !children || !families {
				i = firstDifference(old.entities, c.Entities, i)
			}
			if i == count {
				break
			}
			it := item{entity: c.Entities[i], transform: &r.list.origin, sprite: &c.A[i], kind: spriteKind, onScreen: onScreen}
			if c.B != nil {
				it.transform = &c.B[i]
			}
			if children {
				it.onScreen = r.view.Layout(it.entity).OnScreen
			}
			if i == len(old.entities) {
				old.entities = append(old.entities, it.entity)
			} else if old.entities[i] != it.entity {
				l.displaced, old.entities[i] = append(l.displaced, old.entities[i]), it.entity
			}
			r.putSprite(it, uint8(min(depth, maxDepth)))
		}
	}
	for name, old := range l.tables {
		if old.pass != l.pass {
			l.displaced = append(l.displaced, old.entities...)
			delete(l.tables, name)
		}
	}
	for _, e := range l.displaced {
		if l.states[e.Index()].pass != l.pass {
			l.remove(e.Index())
		}
	}
}

// firstDifference looks from an index on, and returns the length of old if there is none.
//
//go:noinline
func firstDifference(old, now []ecs.Entity, from int) int {
	for from < len(old) && old[from] == now[from] {
		from++
	}
	return from
}

// putSprite notes where a sprite's components now are.
func (r *Renderer) putSprite(it item, depth uint8) {
	l, index := &r.list.sprites, it.entity.Index()
	r.admit(it.entity)
	old, state, kept := &l.items[index], &l.states[index], &r.stills.all[index]
	if old.entity != it.entity {
		l.remove(index)
		kept.era = 0
	}
	if old.sprite == nil {
		state.age, l.arrived = uint32(r.w.Order(it.entity)), append(l.arrived, uint32(index))
	}
	if old.sprite == nil || it.onScreen != old.onScreen || depth != state.depth {
		kept.drop()
		l.unsettle(index)
	}
	it.key = old.key
	*old, state.pass, state.depth, kept.transform = it, l.pass, depth, it.transform
}

func (l *spriteList) remove(index int) {
	it, state := &l.items[index], &l.states[index]
	if state.listed {
		l.gone = append(l.gone, ranked{it.key, uint32(index), state.age})
	}
	it.sprite, it.transform, state.listed = nil, nil, false
}

// unsettle relies on the room that [Renderer.admit] makes, so that the loops round it have no call.
func (l *spriteList) unsettle(index int) {
	if state, n := &l.states[index], len(l.unsettled); !state.unsettled {
		l.unsettled = l.unsettled[:n+1]
		l.unsettled[n], state.unsettled = uint32(index), true
	}
}

// sort brings the order up to date, and reports whether it has changed.
func (l *spriteList) sort(kept []still) (changed bool) {
	come := l.come[:0]
	for _, index := range l.arrived {
		if it, state := &l.items[index], &l.states[index]; it.sprite != nil && !state.listed {
			it.key, state.listed = stageKey(int(state.depth), it.onScreen)|layerKey(it.sprite.Layer)|heightKey(it), true
			come = append(come, ranked{it.key, index, state.age})
		}
	}
	if len(l.gone)+len(come) > 0 {
		l.byAge = without(l.byAge, l.oldestFirst(l.gone))
		l.byAge = merge(l.byAge, l.oldestFirst(come))
	}

	// Past this many changes, it is quicker to sort them all.
	most, left := len(l.order)/32, len(l.gone)
	gone := slices.Grow(l.gone, most)
	moved := l.renewKeys(kept, gone[left:left+most])
	changes := left + len(come) + moved
	if changes > most {
		l.order = append(l.order[:0], l.byAge...)
		for i, order := 0, l.order; i < len(order); i++ {
			order[i].key = l.items[order[i].item].key
		}
		l.order, l.spare = radixSort(l.order, l.spare)
	} else if changes > 0 {
		gone = gone[:left+moved]
		for _, old := range gone[left:] {
			come = append(come, ranked{l.items[old.item].key, old.item, old.age})
		}
		slices.SortFunc(gone, ranked.compare)
		slices.SortFunc(come, ranked.compare)
		l.order = merge(without(l.order, gone), come)
	}
	l.arrived, l.gone, l.come = l.arrived[:0], gone[:0], come
	return changes > 0
}

// oldestFirst returns the entries as byAge has them. They last until the next call.
func (l *spriteList) oldestFirst(entries []ranked) []ranked {
	l.aged = l.aged[:0]
	for _, entry := range entries {
		l.aged = append(l.aged, ranked{uint64(entry.age), entry.item, entry.age})
	}
	l.aged, l.spareAged = radixSort(l.aged, l.spareAged)
	return l.aged
}

// renewKeys returns how many keys have changed, and puts the old entries of as many as fit in moved.
// A sprite stays unsettled if its key may change again with no write to be seen.
//
//go:noinline
func (l *spriteList) renewKeys(kept []still, moved []ranked) (count int) {
	items, states, unsettled, left := l.items, l.states, l.unsettled, 0
	for _, index := range unsettled {
		it, state := &items[index], &states[index]
		if state.unsettled = false; it.sprite == nil {
			continue
		}
		if key := stageKey(int(state.depth), it.onScreen) | layerKey(it.sprite.Layer) | heightKey(it); key != it.key {
			if count < len(moved) {
				moved[count] = ranked{it.key, index, state.age}
			}
			it.key, count = key, count+1
		}
		if it.sprite.YSort || kept[index].era == lentOut {
			state.unsettled, unsettled[left], left = true, index, left+1
		}
	}
	l.unsettled = unsettled[:left]
	return count
}

func heightKey(it *item) uint64 {
	if !it.sprite.YSort {
		return 0
	}
	return yKey(it.transform.Y + it.sprite.SortOffset)
}
