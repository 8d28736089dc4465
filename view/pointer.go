package view

import (
	"cmp"
	"slices"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// dragThreshold is how far a press must move to be a drag and no click, in logical pixels.
const dragThreshold = 4

// OnPointer makes an entity react to the mouse or a finger, in the world or in the UI. Its area is its Collider, or
// else its Shape, Sprite or Panel. Of several under the pointer, the one that is drawn on top reacts.
type OnPointer struct {
	OnHover   ecs.Firings          `json:"onHover,omitzero" doc:"Fired when the pointer comes over it."`
	OnLeave   ecs.Firings          `json:"onLeave,omitzero" doc:"Fired when that ends."`
	OnPress   ecs.Firings          `json:"onPress,omitzero" doc:"Fired when the pointer goes down on it."`
	OnRelease ecs.Firings          `json:"onRelease,omitzero" doc:"Fired when that press ends, wherever and however."`
	OnClick   ecs.Firings          `json:"onClick,omitzero" doc:"Fired when the press ends on it, and was no drag."`
	Target    ecs.Entity           `json:"target,omitzero" doc:"The entity to fire on. The default is this one."`
	If        *condition.Condition `json:"if,omitzero" doc:"Unless this holds, it is not hovered over or pressed. It still covers what is beneath."`

	Drag   string      `json:"drag,omitzero" validate:"omitempty,oneof=free x y" doc:"It follows the pointer while it is held: freely, or along one axis."`
	OnDrag ecs.Firings `json:"onDrag,omitzero" doc:"Fired when a drag begins."`
	OnDrop ecs.Firings `json:"onDrop,omitzero" doc:"Fired when it is let go over an entity that accepts it, which is other."`
	OnMiss ecs.Firings `json:"onMiss,omitzero" doc:"Fired when its drag ends anywhere else."`

	Accepts   *condition.Condition `json:"accepts,omitzero" scene:"other" doc:"What is dragged, which is other, may be dropped on it if this holds."`
	OnReceive ecs.Firings          `json:"onReceive,omitzero" doc:"Fired when something, which is other, is dropped on it."`

	Hovered  bool        `json:"hovered,omitzero" scene:"state" doc:"The pointer is over it."`
	Held     bool        `json:"held,omitzero" scene:"state" doc:"A press that began on it has not ended."`
	Dragging bool        `json:"dragging,omitzero" scene:"state" doc:"It is being dragged."`
	From     spatial.Vec `json:"from,omitzero" scene:"state" doc:"Its Transform, or a child's Offset, when it was last pressed."`

	// pressedAt is on the screen. grip is the entity's place as seen from the pointer.
	pressedAt, grip spatial.Vec
}

// Check refuses firings that could never happen.
func (p *OnPointer) Check(report func(field, problem string)) {
	if p.Drag == "" && len(p.OnDrag)+len(p.OnDrop)+len(p.OnMiss) > 0 {
		report("", `onDrag, onDrop and onMiss need "drag": "free", "x" or "y"`)
	}
	if p.Accepts == nil && len(p.OnReceive) > 0 {
		report("onReceive", `it needs "accepts" beside it; "true" accepts everything`)
	}
}

func installPointer(w *ecs.World) {
	scenes.Register(w, OnPointer{}, scenes.Doc("Fires single-fire components when the entity is hovered over, pressed or dragged, by mouse or finger."))
	scenes.AddCheck(w, func(r *scenes.Review) {
		for at := range scenes.Each[OnPointer](r) {
			if _, inScene := at.Transform(); inScene && !slices.ContainsFunc([]string{"Collider", "Shape", "Sprite", "Panel", "Layout"}, at.Has) {
				at.Fault("", "the pointer cannot find it: it needs a Collider, a Shape, a Sprite or a Panel")
			}
		}
	})
}

// Pointers returns the system that serves [OnPointer]. A drag is motion, so it belongs ahead of movement, and after the tweens, which it overrules.
func Pointers(_ internal.Token, w *ecs.World) ecs.System {
	Install(w)
	s := &pointers{areas: areas{Of(w).menus, ecs.Of[collision.Collider](w)}, space: collision.SpaceOf(w)}
	return ecs.System{Name: "view.Pointers", When: s.pointees.Any, Update: s.update}
}

type pointers struct {
	areas
	space *collision.Space
}

// carried reports whether the pointer has taken an entity from its place.
func (m *menus) carried(e ecs.Entity) bool {
	p := m.onPointers.Read(e)
	return p != nil && p.Dragging
}

// carrying reports whether the pointer holds something that it may drag, and so must not scroll a list.
func (m *menus) carrying() bool {
	for _, p := range m.pointees.All() {
		if p.Held && p.Drag != "" {
			return true
		}
	}
	return false
}

// pointee is an entity with its OnPointer. The zero value is none.
type pointee struct {
	entity ecs.Entity
	*OnPointer
}

func (s *pointers) update() {
	top := s.topmost(pointee{})
	if top.OnPointer != nil && !condition.HoldsIn(s.w, top.If, condition.Context{Self: top.entity}) {
		top = pointee{}
	}
	for e, p := range s.pointees.All() {
		if p.Held {
			s.hold(pointee{e, p}, e == top.entity)
		}
		if p.Dragging {
			top = pointee{e, p}
		}
	}
	for e, p := range s.pointees.All() {
		if p.Hovered && e != top.entity {
			p.Hovered = false
			s.fire(pointee{e, p}, ecs.Entity{}, p.OnLeave)
		}
	}
	if top.OnPointer == nil {
		return
	}
	if !top.Hovered {
		top.Hovered = true
		s.fire(top, ecs.Entity{}, top.OnHover)
	}
	if s.in.PointerPressed() {
		at := s.positionOf(top.entity)
		top.Held, top.From, top.pressedAt, top.grip = true, at, s.in.Pointer(), at.Sub(s.pointerIn(s.Layout(top.entity)))
		if offset := s.offsets.Read(top.entity); offset != nil {
			top.From = spatial.Transform(*offset).Position()
		}
		s.fire(top, ecs.Entity{}, top.OnPress)
	}
}

// hold carries on a press, or ends it.
func (s *pointers) hold(p pointee, under bool) {
	// A press that ended under an overlay or before a load, or that the browser took away, is cancelled.
	let := s.in.PointerReleased() && s.in.Pointer().X != input.Nowhere
	goesOn := s.in.PointerDown() && !s.in.PointerPressed()
	if p.Drag != "" && (goesOn || let && !s.in.PointerPressed()) {
		if !p.Dragging && s.in.Pointer().Sub(p.pressedAt).Length() >= dragThreshold {
			p.Dragging = true
			s.fire(p, ecs.Entity{}, p.OnDrag)
		}
		if p.Dragging {
			s.follow(p)
		}
	}
	if goesOn {
		return
	}
	s.fire(p, ecs.Entity{}, p.OnRelease)
	var taker pointee
	if let && p.Dragging {
		taker = s.topmost(p)
	}
	switch {
	case taker.OnPointer != nil:
		s.fire(p, taker.entity, p.OnDrop)
		s.fire(taker, p.entity, taker.OnReceive)
	case p.Dragging:
		s.fire(p, ecs.Entity{}, p.OnMiss)
	case let && under && s.menu.drag.kind == undecided: // It has not scrolled a list.
		s.fire(p, ecs.Entity{}, p.OnClick)
	}
	p.Held, p.Dragging = false, false
}

func (s *pointers) follow(p pointee) {
	to, axes := s.pointerIn(s.Layout(p.entity)).Add(p.grip), spatial.AxisX|spatial.AxisY
	switch p.Drag {
	case "x":
		axes = spatial.AxisX
	case "y":
		axes = spatial.AxisY
	}
	// Or gravity would build up a speed while it is held.
	if v := ecs.Of[spatial.Velocity](s.w).Get(p.entity); v != nil {
		*v = spatial.Velocity(axes.Pick(spatial.Vec{}, spatial.Vec(*v)))
	}
	if parent := s.parents.Read(p.entity); parent != nil && s.offsets.Read(p.entity) != nil {
		if above := s.transforms.Read(parent.Entity); above != nil {
			to = spatial.MirrorsOf(s.w).Of(parent.Entity).ToLocal(*above, to)
			s.space.GlideOffset(p.entity, axes, spatial.Offset{X: to.X, Y: to.Y})
			return
		}
	}
	s.space.Glide(p.entity, axes, spatial.Transform{X: to.X, Y: to.Y})
}

// topmost finds what is under the pointer or, given one that is dragged, what accepts it there.
func (s *pointers) topmost(dragged pointee) (top pointee) {
	if s.in.Pointer().X == input.Nowhere {
		return top
	}
	var highest [5]float64
	onScreen, inWorld := s.in.Pointer(), s.Pointer()
	for e, p := range s.pointees.All() {
		if dragged.OnPointer != nil && (p.Accepts == nil || s.within(e, dragged.entity)) {
			continue
		}
		layout, point := s.Layout(e), inWorld
		if layout.OnScreen {
			point = onScreen
		}
		if !s.covers(e, layout, point) || s.clippedAt(e, onScreen) && !p.Dragging ||
			dragged.OnPointer != nil && !condition.HoldsIn(s.w, p.Accepts, condition.Context{Self: e, Other: dragged.entity}) {
			continue
		}
		if order := s.drawOrder(e, layout.OnScreen); top.OnPointer == nil || slices.Compare(order[:], highest[:]) > 0 {
			top, highest = pointee{e, p}, order
		}
	}
	if top.OnPointer != nil && dragged.OnPointer == nil {
		if control := s.controlAt(onScreen); !control.IsZero() && !s.within(top.entity, control) {
			return pointee{}
		}
	}
	return top
}

// within reports whether e is root or one of its descendants.
func (s *pointers) within(e, root ecs.Entity) bool {
	for e != root {
		parent := s.parents.Read(e)
		if parent == nil {
			return false
		}
		e = parent.Entity
	}
	return true
}

func (s *pointers) pointerIn(layout Layout) spatial.Vec {
	if layout.OnScreen {
		return s.in.Pointer()
	}
	return s.Pointer()
}

func (s *pointers) fire(p pointee, other ecs.Entity, firings ecs.Firings) {
	receiver := cmp.Or(p.Target, p.entity)
	condition.Fire(s.w, condition.Context{Self: p.entity, Other: cmp.Or(other, receiver)}, p.entity, receiver, firings)
}
