package view

import (
	"cmp"
	"math"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// sizeOf returns an entity's declared size, from the first of its components that has one.
func (m *menus) sizeOf(e ecs.Entity) (size spatial.Vec, ok bool) {
	if l := m.layouts.Read(e); l != nil {
		return l.Size, true
	} else if size, ok = m.drawnSize(e); ok {
		return size, true
	} else if t := m.texts.Read(e); t != nil {
		return m.textSize(t), true
	}
	return size, false
}

// frameSize returns the size of an entity's control or Panel, which a Layout on it fills.
func (m *menus) frameSize(e ecs.Entity) spatial.Vec {
	if c, ok := m.Control(e); ok {
		return spatial.Vec{X: c.Width, Y: c.Height}
	} else if p := m.panels.Read(e); p != nil {
		return spatial.Vec{X: p.Width, Y: p.Height}
	}
	return spatial.Vec{}
}

func (m *menus) drawnSize(e ecs.Entity) (spatial.Vec, bool) {
	if size := m.frameSize(e); size != (spatial.Vec{}) {
		return size, true
	} else if b := m.bars.Read(e); b != nil {
		return spatial.Vec{X: b.Width, Y: b.Height}, true
	} else if s := m.shapes.Read(e); s != nil && s.sized() {
		box := s.bounds()
		return spatial.Vec{X: box.Width, Y: box.Height}, true
	} else if s := m.sprites.Read(e); s != nil {
		return m.spriteSize(s.Complete()), true
	}
	return spatial.Vec{}, false
}

// bounds returns a polygon's box from its Transform, and of another shape only the size.
func (s *Shape) bounds() Rect {
	if len(s.Points) == 0 {
		return Rect{Width: cmp.Or(s.Radius+s.Radius, s.Width), Height: cmp.Or(s.Radius+s.Radius, s.Height)}
	}
	low, high := s.Points[0], s.Points[0]
	for _, p := range s.Points {
		low, high = [2]float64{min(low[0], p[0]), min(low[1], p[1])}, [2]float64{max(high[0], p[0]), max(high[1], p[1])}
	}
	return Rect{low[0], low[1], high[0] - low[0], high[1] - low[1]}
}

// spriteFrame returns the size of a Sprite's frame, unscaled, and the pivot that its sheet gives it.
func (m *menus) spriteFrame(s *Sprite) (size, pivot spatial.Vec) {
	if from := sheetOf(m.w, s); from != nil {
		if f := from.Find(s.Name, s.Frame); f != nil {
			return spatial.Vec{X: float64(f.Size.X), Y: float64(f.Size.Y)}, spatial.Vec{X: f.Pivot[0], Y: f.Pivot[1]}
		}
		return size, pivot
	}
	width, height := cmp.Or(float64(s.FrameWidth), s.Source.Width), cmp.Or(float64(s.FrameHeight), s.Source.Height)
	if width == 0 || height == 0 {
		whole, _ := imageSize(scenes.Asset(m.w, s.Image))
		width, height = cmp.Or(width, float64(whole.X)), cmp.Or(height, float64(whole.Y))
	}
	return spatial.Vec{X: width, Y: height}, pivot
}

func (m *menus) spriteSize(s Sprite) spatial.Vec {
	frame, _ := m.spriteFrame(&s)
	return spatial.Vec{X: math.Abs(float64(frame.X * s.Scale * s.ScaleX)), Y: math.Abs(float64(frame.Y * s.Scale * s.ScaleY))}
}

// textSize measures no glyph, so that neither the language nor what the text shows can move anything.
func (m *menus) textSize(t *Text) spatial.Vec {
	line := m.LineHeight(t.Font)
	return spatial.Vec{X: t.Width, Y: cmp.Or(t.Height, float64(line*cmp.Or(t.Scale, 1)*float64(1+strings.Count(t.Text, "\n"))))}
}

// boxAt returns the box of an entity's declared size, were its Transform at a point.
func (m *menus) boxAt(e ecs.Entity, at spatial.Vec) (Rect, bool) {
	size, ok := m.sizeOf(e)
	place := m.Layout(e)
	if s := m.shapes.Read(e); s != nil && len(s.Points) > 0 && m.layouts.Read(e) == nil && m.frameSize(e) == (spatial.Vec{}) {
		box := s.bounds()
		place.Pivot, at = spatial.Vec{}, at.Add(spatial.Vec{X: box.X, Y: box.Y})
	}
	return place.Box(at, size.X, size.Y), ok
}

// Box returns the box of an entity's declared size, on the screen or in the world.
func (m *menus) Box(e ecs.Entity) (Rect, bool) { return m.boxAt(e, m.positionOf(e)) }

// ScreenBox is [menus.Box] on the screen.
func (m *menus) ScreenBox(e ecs.Entity) Rect {
	box, _ := m.Box(e)
	return m.onScreen(e, box)
}

// onScreen maps a box from an entity's space to the screen.
func (m *menus) onScreen(e ecs.Entity, box Rect) Rect {
	if m.Layout(e).OnScreen {
		return box
	}
	corner, zoom := m.ToScreen(spatial.Vec{X: box.X, Y: box.Y}), m.Viewport().Zoom
	return Rect{corner.X, corner.Y, float64(box.Width * zoom), float64(box.Height * zoom)}
}

// TextSlot returns the room that a Layout gives an entity's Text, and where its lines lie in that, from 0 at the left
// to 1. It is false if no Layout places the Text.
func (m *menus) TextSlot(e ecs.Entity) (size spatial.Vec, align float64, ok bool) {
	t, list := m.texts.Read(e), m.placerOf(e)
	if t == nil || list.IsZero() || m.layouts.Read(e) != nil {
		return size, 0, false
	} else if _, drawn := m.drawnSize(e); drawn {
		return size, 0, false
	}
	if l := m.layouts.Read(list); l.Direction != "row" {
		align = m.alignOf(list, l)
	}
	return m.textSize(t), share(t.Align, align), true
}

// share turns a word for an alignment into a number from 0 to 1.
func share(word string, otherwise float64) float64 {
	switch word {
	case "start", "left":
		return 0
	case "center":
		return 0.5
	case "end", "right":
		return 1
	}
	return otherwise
}

// Extent is for the editor. It returns about the box that an entity is drawn in, from its Transform and unturned.
func (v *View) Extent(_ internal.Token, e ecs.Entity) Rect {
	m, layout := v.menus, v.Layout(e)
	box, _ := m.boxAt(e, layout.Origin.Scale(-1))
	if t := m.texts.Read(e); t != nil && box.Width == 0 {
		box.Width = m.LineHeight(t.Font) * cmp.Or(t.Scale, 1) * float64(max(len([]rune(t.Text)), 4)) / 2
		box.X -= float64(box.Width * layout.Pivot.X)
	} else if s := m.sprites.Read(e); s != nil && !layout.OnScreen {
		_, pivot := m.spriteFrame(s)
		whole := s.Complete()
		origin := s.Origin.Add(pivot).Scale(whole.Scale)
		box.X, box.Y = box.X-float64(origin.X*whole.ScaleX), box.Y-float64(origin.Y*whole.ScaleY)
	}
	return box
}
