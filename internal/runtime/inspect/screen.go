package inspect

import (
	"image/color"
	"math"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

const (
	// mostOutlines keeps a crowd drawable. Those nearest the middle of the screen are drawn.
	mostOutlines = 3000
	// pickReach is how far from a click an entity may be, in logical pixels.
	pickReach = 12
	// contactReach is half the length of the mark of a contact between Bodies, likewise.
	contactReach = 3
)

// Canvas is one frame of the game.
type Canvas interface {
	// Transform is where an entity is drawn.
	Transform(ecs.Entity) spatial.Transform
	// Line joins two points of the world.
	Line(from, to spatial.Vec, c color.RGBA)
}

// Draws reports whether [Inspector.Draw] has anything to do.
func (in *Inspector) Draws() bool { return in.session != nil }

// Draw outlines the selected entity and, if they were asked for, the colliders and contacts on the screen.
func (in *Inspector) Draw(canvas Canvas) {
	w := in.game.World
	colliders := ecs.Of[collision.Collider](w)
	var corners []spatial.Vec
	outline := func(e ecs.Entity, c *collision.Collider, paint color.RGBA) {
		corners = collision.AppendOutline(corners[:0], c, canvas.Transform(e))
		for i, corner := range corners {
			canvas.Line(corner, corners[(i+1)%len(corners)], paint)
		}
	}
	port, space := view.Of(w).Viewport(), collision.SpaceOf(w)
	if in.query.Outlines {
		width, height := view.ScreenSize(w)
		size := spatial.Vec{X: float64(width), Y: float64(height)}.Scale(1 / port.Zoom)
		hits := space.OverlapBox(nil, port.Center, size, 0, collision.Filter{Everything: true})
		shown := map[ecs.Entity]bool{}
		for _, hit := range hits[:min(len(hits), mostOutlines)] {
			paint := color.RGBA{80, 220, 255, 255}
			if hit.Trigger {
				paint = color.RGBA{255, 190, 50, 255}
			} else if hit.Solid {
				paint = color.RGBA{170, 175, 190, 255}
			}
			shown[hit.Entity] = true
			outline(hit.Entity, colliders.Read(hit.Entity), paint)
		}
		var touched []collision.Hit
		for _, hit := range hits[:min(len(hits), mostOutlines)] {
			if ecs.Of[collision.Body](w).Get(hit.Entity) == nil || !inWorld(w, hit.Entity) {
				continue
			}
			// Each contact is a stroke along its normal, through the point where the two touch.
			touched = space.Touching(touched[:0], hit.Entity)
			drawn := canvas.Transform(hit.Entity).Position().Sub(ecs.Of[spatial.Transform](w).Read(hit.Entity).Position())
			for _, t := range touched {
				at, stroke := t.At.Add(drawn), t.Normal.Scale(contactReach/port.Zoom)
				canvas.Line(at.Sub(stroke), at.Add(stroke), color.RGBA{120, 255, 90, 255})
			}
		}
		for c := range space.Contacts() {
			if paint := (color.RGBA{255, 60, 130, 255}); c.Phase != collision.Exit && shown[c.Entity] && shown[c.Trigger] {
				outline(c.Entity, colliders.Read(c.Entity), paint)
				canvas.Line(canvas.Transform(c.Entity).Position(), canvas.Transform(c.Trigger).Position(), paint)
			}
		}
	}
	if e, white := in.selected, (color.RGBA{255, 255, 255, 255}); colliders.Stored(e) != nil {
		outline(e, colliders.Stored(e), white)
	} else if inWorld(w, e) {
		outline(e, &collision.Collider{Shape: collision.Circle, Radius: pickReach / 2 / port.Zoom}, white)
	}
}

func inWorld(w *ecs.World, e ecs.Entity) bool {
	return ecs.Of[spatial.Transform](w).Read(e) != nil && ecs.Of[scenes.UI](w).Stored(e) == nil && ecs.Of[view.Anchor](w).Stored(e) == nil
}

// Pick returns the entities at a click in a box of some size, which the game is fitted into. First come the
// colliders that hold the point, the nearest centre first, and then the nearest other entity within reach.
func (in *Inspector) Pick(click, box spatial.Vec) []Row {
	w := in.game.World
	width, height := view.ScreenSize(w)
	screen := spatial.Vec{X: float64(width), Y: float64(height)}
	scale := min(box.X/screen.X, box.Y/screen.Y)
	at := view.Of(w).ToWorld(click.Sub(box.Scale(0.5)).Scale(1 / scale).Add(screen.Scale(0.5)))

	rows, held := []Row{}, map[ecs.Entity]bool{}
	for _, hit := range collision.SpaceOf(w).OverlapPoint(nil, at, collision.Filter{Everything: true}) {
		rows, held[hit.Entity] = append(rows, rowOf(w, hit.Entity)), true
	}
	var nearest ecs.Entity
	reach, transforms := pickReach/view.Of(w).Viewport().Zoom, ecs.Of[spatial.Transform](w)
	for _, e := range everyone(w) {
		if place := transforms.Read(e); place != nil {
			if gap := max(math.Abs(place.X-at.X), math.Abs(place.Y-at.Y)); gap < reach && !held[e] && inWorld(w, e) {
				nearest, reach = e, gap
			}
		}
	}
	if !nearest.IsZero() {
		rows = append(rows, rowOf(w, nearest))
	}
	return rows
}
