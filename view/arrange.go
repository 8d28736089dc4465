package view

import (
	"cmp"
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view/layout"
)

// Layouts returns the system that places the children of each [layout.Layout]. It belongs after all that makes or
// enables entities, and ahead of the last [spatial.Follow].
func Layouts(_ internal.Token, w *ecs.World) ecs.System {
	Install(w)
	a := &arranger{menus: Of(w).menus, query: ecs.NewQuery(w, ecs.All[layout.Layout](), ecs.IncludeFrozen())}
	a.follow = spatial.Follow(w, "").Update
	wanted := func() bool { return a.query.Any() || !a.revealing.IsZero() }
	return ecs.System{Name: "view.Layouts", When: wanted, Update: a.update, Reset: func() {
		// A scene may be drawn before its first tick.
		if wanted() {
			a.update()
			a.follow()
		}
	}}
}

type arranger struct {
	*menus
	query  *ecs.Query
	follow func()
	lists  []ecs.Entity
	// slots is a stack, with those of the innermost Layout on top.
	slots []slot
}

// slot is a child that takes room. Its size is along and across the direction, as if every Layout were a row.
type slot struct {
	entity ecs.Entity
	size   spatial.Vec
	// corner is that of its box, were its Transform at 0, 0.
	corner spatial.Vec
}

func (a *arranger) update() {
	if a.arrangeAll(); !a.revealing.IsZero() {
		a.follow()
		a.scrollTo(a.revealing)
		a.revealing = ecs.Entity{}
		a.arrangeAll()
	}
}

func (a *arranger) arrangeAll() {
	a.lists = a.query.AppendEntities(a.lists[:0])
	for _, e := range a.lists {
		if a.placerOf(e).IsZero() {
			a.givePlace(e)
			a.arrange(e)
		}
	}
}

// placerOf returns the Layout that places an entity: its parent, or the one above its groups.
func (m *menus) placerOf(e ecs.Entity) ecs.Entity {
	for parent := m.parentOf(e); !parent.IsZero() && !m.leavesWorld(e); e, parent = parent, m.parentOf(parent) {
		if m.layouts.Read(parent) != nil {
			return parent
		} else if _, sized := m.sizeOf(parent); sized {
			break
		}
	}
	return ecs.Entity{}
}

// leavesWorld reports whether an Anchor puts a child on the screen, while its parent is in the world.
func (m *menus) leavesWorld(child ecs.Entity) bool {
	return m.anchors.Read(child) != nil && !m.Layout(m.parentOf(child)).OnScreen
}

// givePlace gives a Transform to an entity that was written with none, and has its descendants follow it.
func (a *arranger) givePlace(e ecs.Entity) {
	if a.transforms.Read(e) != nil {
		return
	}
	a.transforms.Add(e, spatial.Transform{})
	for _, child := range a.childrenOf(e) {
		a.attach(child)
	}
}

func (a *arranger) attach(child ecs.Entity) {
	if a.givePlace(child); a.offsets.Read(child) == nil {
		a.offsets.Add(child, spatial.Offset(*a.transforms.Read(child)))
	}
}

func (a *arranger) moveTo(child ecs.Entity, to spatial.Vec) {
	if now := a.offsets.Read(child); now.X != to.X || now.Y != to.Y {
		offset := a.offsets.Get(child)
		offset.X, offset.Y = to.X, to.Y
	}
}

// gather arranges the Layouts among an entity's children, and adds a slot for each child that takes room.
func (a *arranger) gather(parent ecs.Entity, row bool) {
	for _, child := range a.childrenOf(parent) {
		if !a.w.Enabled(child) || a.leavesWorld(child) {
			continue
		}
		if a.attach(child); a.layouts.Read(child) != nil {
			a.arrange(child)
		}
		switch box, sized := a.boxAt(child, spatial.Vec{}); {
		case !sized:
			a.moveTo(child, spatial.Vec{})
			a.gather(child, row)
		case box.Width > 0 || box.Height > 0:
			a.slots = append(a.slots, slot{child, turned(spatial.Vec{X: box.Width, Y: box.Height}, row), spatial.Vec{X: box.X, Y: box.Y}})
		}
	}
}

// turned swaps a column's axes, to make a row of it and back.
func turned(v spatial.Vec, row bool) spatial.Vec {
	if row {
		return v
	}
	return spatial.Vec{X: v.Y, Y: v.X}
}

// firstLine splits off the slots of a Layout's next line, and gives the size that they need.
func firstLine(l *layout.Layout, slots []slot) (line, rest []slot, size spatial.Vec) {
	n := len(slots)
	if l.Wrap > 0 {
		n = min(n, l.Wrap)
	}
	for _, s := range slots[:n] {
		size = spatial.Vec{X: size.X + s.size.X, Y: max(size.Y, s.size.Y)}
	}
	size.X += float64(l.Gap * float64(n-1))
	return slots[:n], slots[n:], size
}

func (a *arranger) arrange(e ecs.Entity) {
	row, first := a.layouts.Read(e).Direction == "row", len(a.slots)
	a.gather(e, row)
	l, slots := a.layouts.Get(e), a.slots[first:] // Gathering may have moved it.

	var content spatial.Vec
	for rest := slots; len(rest) > 0; {
		var size spatial.Vec
		_, rest, size = firstLine(l, rest)
		if content = (spatial.Vec{X: max(content.X, size.X), Y: content.Y + size.Y}); len(rest) > 0 {
			content.Y += l.Gap
		}
	}
	fit(l, turned(content, row), a.frameSize(e))
	a.placeLines(e, l, slots, content)
	a.slots = a.slots[:first]
}

// fit gives a Layout its size, and finds what of its content is left over.
func fit(l *layout.Layout, content, frame spatial.Vec) {
	const slack = 1e-6
	fixed := spatial.Vec{X: cmp.Or(l.Width, frame.X), Y: cmp.Or(l.Height, frame.Y)}
	most := spatial.Vec{X: cmp.Or(l.MaxWidth, math.Inf(1)), Y: cmp.Or(l.MaxHeight, math.Inf(1))}
	l.Overflow = spatial.Vec{}
	// One scrollbar takes room, which may call for the other.
	for range 3 {
		need := content.Add(spatial.Vec{X: l.Padding + l.Padding, Y: l.Padding + l.Padding})
		if l.Overflow.Y > 0 {
			need.X += gutter
		}
		if l.Overflow.X > 0 {
			need.Y += gutter
		}
		l.Size = spatial.Vec{X: min(cmp.Or(fixed.X, need.X), most.X), Y: min(cmp.Or(fixed.Y, need.Y), most.Y)}
		l.Overflow = spatial.Vec{X: max(0, math.Ceil(need.X-l.Size.X-slack)), Y: max(0, math.Ceil(need.Y-l.Size.Y-slack))}
	}
	l.Scroll = clampScroll(l.Scroll, l.Overflow)
}

func (m *menus) alignOf(e ecs.Entity, l *layout.Layout) float64 {
	if l.Direction == "row" {
		return share(l.Align, 0.5)
	}
	return share(l.Align, m.Layout(e).Pivot.X)
}

// placeLines moves the children. content is along and across the direction.
func (a *arranger) placeLines(e ecs.Entity, l *layout.Layout, slots []slot, content spatial.Vec) {
	row, align := l.Direction == "row", a.alignOf(e, l)
	box, _ := a.boxAt(e, spatial.Vec{})
	corner := spatial.Vec{X: box.X + l.Padding - math.Round(l.Scroll.X), Y: box.Y + l.Padding - math.Round(l.Scroll.Y)}
	room := turned(roomIn(l), row)
	room = spatial.Vec{X: max(room.X, content.X), Y: max(room.Y, content.Y)}

	across := 0.0
	for rest := slots; len(rest) > 0; {
		line, after, size := firstLine(l, rest)
		if rest = after; l.Wrap == 0 {
			size.Y = room.Y
		}
		along, gap := float64((room.X-size.X)*share(l.Justify, 0)), l.Gap
		if l.Justify == "spaceBetween" && len(line) > 1 {
			gap += (room.X - size.X) / float64(len(line)-1)
		}
		for _, s := range line {
			own := align
			if !row && s.size.Y == 0 {
				// A Text with no width has the whole column to align in.
				if _, textAlign, ok := a.TextSlot(s.entity); ok {
					own = textAlign
				}
			}
			at := turned(spatial.Vec{X: along, Y: across + float64((size.Y-s.size.Y)*own)}, row)
			if !a.carried(s.entity) {
				a.moveTo(s.entity, corner.Add(at).Sub(s.corner))
			}
			along += s.size.X + gap
		}
		across += size.Y + l.Gap
	}
}
