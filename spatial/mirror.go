package spatial

import "github.com/flintecs/flint/ecs"

// Mirror mirrors an entity's picture, and its descendants' places and pictures, about its Transform.
//
// Mirroring left to right is a half turn and a flip from top to bottom. The half turn goes into a child's
// Transform, so that a gun which pointed right then points left. The child inherits the flip.
type Mirror struct {
	X bool `json:"x" doc:"Left to right. AnimateByVelocity sets this, in place of the Sprite's flipX."`
	Y bool `json:"y" doc:"Top to bottom."`
}

func (m Mirror) flips() bool { return m.X != m.Y }

// Apply is [Transform.Apply] for a parent that is mirrored by m.
func (m Mirror) Apply(parent Transform, offset Offset) Transform {
	if m.X {
		parent.Rotation += 180
	}
	if m.flips() {
		offset.Y, offset.Rotation = 0-offset.Y, 0-offset.Rotation
	}
	return parent.Apply(offset)
}

// ToLocal returns the x and y of the Offset that Apply takes to a point of the world.
func (m Mirror) ToLocal(parent Transform, point Vec) Vec {
	local := point.Sub(parent.Position()).Rotate(-parent.Rotation)
	if m.X {
		local.X = 0 - local.X
	}
	if m.Y {
		local.Y = 0 - local.Y
	}
	return local
}

// Mirrors tells how entities are mirrored.
type Mirrors struct {
	own     *ecs.Component[Mirror]
	holders *ecs.Query
	offsets *ecs.Component[Offset]
	parents *ecs.Component[ecs.Parent]
}

// MirrorsOf returns the world's Mirrors.
func MirrorsOf(w *ecs.World) *Mirrors { return &hierarchyOf(w).mirrors }

// Of returns e's own Mirror, together with the flip that it inherits.
func (m *Mirrors) Of(e ecs.Entity) (mirror Mirror) {
	if !m.holders.Any() {
		return mirror
	}
	if own := m.own.Read(e); own != nil {
		mirror = *own
	}
	for parent := m.parents.Read(e); parent != nil && m.offsets.Read(e) != nil; parent = m.parents.Read(e) {
		e = parent.Entity
		if above := m.own.Read(e); above != nil && above.flips() {
			mirror.Y = !mirror.Y
		}
	}
	return mirror
}
