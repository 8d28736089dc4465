package collision

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// writeAxes copies the picked fields.
func writeAxes(a spatial.Axes, into *spatial.Transform, from spatial.Transform) {
	if a&spatial.AxisX != 0 {
		into.X = from.X
	}
	if a&spatial.AxisY != 0 {
		into.Y = from.Y
	}
	if a&spatial.AxisRotation != 0 {
		into.Rotation = from.Rotation
	}
}

func pick(a spatial.Axes, picked, rest vec) vec {
	return vec(a.Pick(spatial.Vec(picked), spatial.Vec(rest)))
}

// Glide writes some fields of e's Transform, and makes the change this tick's motion instead of a jump.
// It is swept, a solid pushes and carries, and children go along. On those axes it takes the place of e's
// Velocity, which stays as it is. The entity ends exactly on the value, unless it is a body that solids block.
//
// Call it ahead of spatial.Movement. Later in the tick, or between ticks, it is a jump. Of several calls
// for one axis the last wins. It does nothing to an entity with no Transform. A child takes [Space.GlideOffset].
func (s *Space) Glide(e ecs.Entity, axes spatial.Axes, to spatial.Transform) {
	place := s.transforms.Get(e)
	if place == nil {
		return
	}
	if s.colliders.Read(e) != nil || s.velocities.Get(e) != nil || s.children.Get(e) != nil {
		s.glides.add(s.world, e, axes, *place, to)
	}
	writeAxes(axes, place, to)
}

// GlideOffset is [Space.Glide] for a child's Offset. Its Transform follows when [Movement] and spatial.Follow run.
func (s *Space) GlideOffset(e ecs.Entity, axes spatial.Axes, to spatial.Offset) {
	offset := (*spatial.Transform)(s.offsets.Get(e))
	if offset == nil {
		return
	}
	if s.colliders.Read(e) != nil || s.children.Get(e) != nil {
		s.offsetGlides.add(s.world, e, axes, *offset, spatial.Transform(to))
	}
	writeAxes(axes, offset, spatial.Transform(to))
}

// glide is what one entity was asked to do in this tick. Only the fields that axes picks count.
type glide struct {
	entity   ecs.Entity
	axes     spatial.Axes
	from, to spatial.Transform
}

// glideList holds the glides of one tick, until Movement has made them.
type glideList struct {
	all   []glide
	index []int32 // by entity index; an entry counts only if its glide agrees
	tick  uint64
}

func (l *glideList) add(w *ecs.World, e ecs.Entity, axes spatial.Axes, from, to spatial.Transform) {
	if w.Turn() == 0 {
		return
	}
	l.keepOnly(w.Now())
	g := l.find(e)
	if g == nil {
		for e.Index() >= len(l.index) {
			l.index = append(l.index, 0)
		}
		l.index[e.Index()], l.all = int32(len(l.all)), append(l.all, glide{entity: e})
		g = &l.all[len(l.all)-1]
	}
	writeAxes(axes&^g.axes, &g.from, from)
	writeAxes(axes, &g.to, to)
	g.axes |= axes
}

// keepOnly drops the glides that were asked for too late in an earlier tick.
func (l *glideList) keepOnly(tick uint64) {
	if l.tick != tick {
		l.all, l.tick = l.all[:0], tick
	}
}

func (l *glideList) find(e ecs.Entity) *glide {
	if i := e.Index(); i < len(l.index) && int(l.index[i]) < len(l.all) && l.all[l.index[i]].entity == e {
		return &l.all[l.index[i]]
	}
	return nil
}

// rewind returns e's Transform or Offset as it was before its glide.
func (l *glideList) rewind(e ecs.Entity, now spatial.Transform) spatial.Transform {
	if g := l.find(e); g != nil {
		writeAxes(g.axes, &now, g.from)
	}
	return now
}

// applyGlides takes back what a Velocity has added on the axes that glide, and gives colliders their paths.
func (m *movement) applyGlides() {
	for i := range m.glides.all {
		g := &m.glides.all[i]
		place := m.transforms.Read(g.entity) // Glide has marked it as written.
		if place == nil {
			continue
		}
		writeAxes(g.axes&^spatial.AxisRotation, place, g.to)
		p, from := m.find(g.entity), vec(g.from.Position())
		if p == nil || !p.usable || !inRange(from) {
			continue
		}
		if at := vec(place.Position()); inRange(at) && g.axes&^spatial.AxisRotation != 0 {
			p.from, p.at = pick(g.axes, from, p.from), at
			p.markStale()
		}
		if p.solid && g.axes&spatial.AxisRotation != 0 {
			m.setTurn(p, place.Rotation-g.from.Rotation)
		}
	}
}
