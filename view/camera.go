package view

import (
	"cmp"
	"image"
	"math"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

const minZoom, maxZoom = 0.01, 100

// Camera keeps an entity in the middle of the screen, or a group of them in view. Of several, the newest is used.
type Camera struct {
	Follow    ecs.Entity   `json:"follow" doc:"The entity to follow. The default is this one."`
	Offset    spatial.Vec  `json:"offset" doc:"Where it looks, from that entity."`
	Zoom      float64      `json:"zoom" validate:"gte=0.01,lte=100" doc:"Screen pixels for each pixel of the world."`
	Smoothing float64      `json:"smoothing" validate:"gte=0" doc:"About how many seconds it lags behind."`
	DeadZone  spatial.Vec  `json:"deadZone" doc:"How far the entity may stray from the middle before the camera moves."`
	Bounds    Rect         `json:"bounds" doc:"The part of the world that the view stays within."`
	Within    ecs.Entity   `json:"within,omitzero" doc:"An entity with a Tilemap, whose edges take the place of bounds."`
	Group     *CameraGroup `json:"group,omitzero" since:"1" doc:"Entities to keep in view, in place of follow. It zooms out from zoom as they part."`
}

// Shake is the single-fire component that shakes the camera, whoever receives it.
// It changes the picture only: the pointer maps to the world as if all were still.
type Shake struct {
	Strength float64 `json:"strength" validate:"gt=0" doc:"The greatest displacement, in screen pixels. It dies away steadily."`
	Seconds  float64 `json:"seconds" validate:"gt=0" doc:"For how long."`
}

// Viewport is what the screen shows of the world. It is on the Messenger; read it by [View.Viewport].
type Viewport struct {
	// Center is the point of the world in the middle of the screen.
	Center spatial.Vec `json:"center"`
	Zoom   float64     `json:"zoom"`
	// Jolt is this tick's shake, in screen pixels.
	Jolt spatial.Vec `json:"jolt"`
	// Cut says that the view jumped here in this tick, and did not travel.
	Cut bool `json:"cut"`

	camera       ecs.Entity
	shake, decay float64
	// awaiting says that the camera has yet to see a member of its group, and will cut to the first.
	awaiting bool `since:"1"`
}

// Viewport returns what the screen shows. With no camera, the world's origin is its top left corner.
func (v *View) Viewport() Viewport {
	viewport := *v.viewport
	if viewport.Zoom == 0 {
		viewport.Center, viewport.Zoom = v.middle(), 1
	}
	return viewport
}

func (v *View) middle() spatial.Vec {
	return spatial.Vec{X: float64(v.current.Width), Y: float64(v.current.Height)}.Scale(0.5)
}

// ToWorld maps a point of the logical screen to the world.
func (v *View) ToWorld(onScreen spatial.Vec) spatial.Vec {
	viewport := v.Viewport()
	return onScreen.Sub(v.middle()).Scale(1 / viewport.Zoom).Add(viewport.Center)
}

// ToScreen maps a point of the world to the logical screen.
func (v *View) ToScreen(inWorld spatial.Vec) spatial.Vec {
	viewport := v.Viewport()
	return inWorld.Sub(viewport.Center).Scale(viewport.Zoom).Add(v.middle())
}

// Pointer returns the point of the world under the mouse or finger.
func (v *View) Pointer() spatial.Vec { return v.ToWorld(v.in.Pointer()) }

// Cameras returns the system that serves [Camera] and [Shake]. It belongs after all that moves things.
func Cameras(w *ecs.World) ecs.System {
	Install(w)
	c := cameras{
		View: Of(w), all: ecs.NewQuery1[Camera](w), shakes: ecs.SingleFireOf[Shake](w), arrivals: ecs.SingleFireOf[spatial.Arrived](w),
		marked:    ecs.NewQuery1[spatial.Transform](w, ecs.All[InView](), ecs.ReadOnly()),
		colliders: ecs.NewQuery2[spatial.Transform, collision.Collider](w, ecs.ReadOnly()),
	}
	return ecs.System{Name: "view.Cameras", Update: c.update, Reset: func() {
		if !c.follow() && !c.HasArt() {
			c.frameColliders()
		}
	}}
}

type cameras struct {
	*View
	all       *ecs.Query1[Camera]
	colliders *ecs.Query2[spatial.Transform, collision.Collider]
	marked    *ecs.Query1[spatial.Transform]
	shakes    *ecs.SingleFire[Shake]
	arrivals  *ecs.SingleFire[spatial.Arrived]
}

func (c *cameras) update() {
	port := c.viewport
	port.Cut, port.Jolt = false, spatial.Vec{}
	for e, shake := range c.shakes.All() {
		if shake.Strength >= port.shake && shake.Seconds > 0 {
			port.shake, port.decay = shake.Strength, shake.Strength/(shake.Seconds*ecs.TicksPerSecond)
		} else {
			c.drop(e, "Shake", "a stronger shake is under way, or it lasts no time")
		}
	}
	if port.shake > 0 {
		// A source of its own, so that adding a shake to a game changes no other draw.
		noise := ecs.NewRand(c.w.Now())
		port.Jolt = spatial.Vec{X: noise.Float(-port.shake, port.shake), Y: noise.Float(-port.shake, port.shake)}
		port.shake = max(0, port.shake-port.decay)
	}
	c.follow()
}

// follow moves the viewport, and reports whether there is a camera.
func (c *cameras) follow() bool {
	var owner ecs.Entity
	var camera *Camera
	for e, candidate := range c.all.All() {
		if c.w.Order(e) > c.w.Order(owner) || camera == nil {
			owner, camera = e, candidate
		}
	}
	if camera == nil {
		return false
	}
	port, target := c.viewport, cmp.Or(camera.Follow, owner)
	port.Cut, port.camera = port.camera != owner, owner
	zoom := max(minZoom, min(maxZoom, cmp.Or(camera.Zoom, 1)))
	if camera.Group != nil {
		c.frameGroup(camera, zoom)
		return true
	}
	for e := range c.arrivals.Queued() {
		port.Cut = port.Cut || e == target
	}
	center := c.Viewport().Center
	if at := c.transforms.Read(target); at != nil && finite(at.X+at.Y) {
		goal := at.Position().Add(camera.Offset)
		if port.Cut {
			center = goal
		} else {
			share := camera.share()
			center.X = approach(center.X, goal.X, camera.DeadZone.X, share)
			center.Y = approach(center.Y, goal.Y, camera.DeadZone.Y, share)
		}
	}
	port.Zoom = zoom
	c.lookAt(center, c.boundsOf(camera))
	return true
}

// share is how much of the way to its goal the camera goes in a tick.
func (camera *Camera) share() float64 {
	return 1 / (1 + float64(max(0, camera.Smoothing)*ecs.TicksPerSecond))
}

func (c *cameras) lookAt(center spatial.Vec, bounds Rect) {
	port := c.viewport
	half := c.middle().Scale(1 / port.Zoom)
	port.Center.X = clampToBounds(center.X, half.X, bounds.X, bounds.Width)
	port.Center.Y = clampToBounds(center.Y, half.Y, bounds.Y, bounds.Height)
}

func (c *cameras) boundsOf(camera *Camera) Rect {
	m := c.tilemaps.Read(camera.Within)
	if m == nil {
		return camera.Bounds
	}
	area := image.Rect(0, 0, m.columns, m.rows).Add(image.Pt(m.Left, m.Top))
	if !m.decoded || area.Empty() {
		area = c.grid(camera.Within).Area()
	}
	lattice := m.lattice()
	at, box := c.positionOf(camera.Within), lattice.Bounds(area)
	return Rect{X: at.X + box.Left, Y: at.Y + box.Top, Width: box.Right - box.Left, Height: box.Bottom - box.Top}
}

func checkCameras(r *scenes.Review) {
	for at, camera := range scenes.Each[Camera](r) {
		if target, ok := at.Target(camera.Within); ok && !target.Has("Tilemap") {
			at.Fault("within", "this entity has no Tilemap to stay within")
		}
		if camera.Group != nil && !camera.Follow.IsZero() {
			at.Fault("group", `a camera has either "follow" or "group"; put that entity in the group`)
		}
	}
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func approach(from, goal, slack, share float64) float64 {
	slack = math.Abs(slack)
	goal = max(goal-slack, min(goal+slack, from))
	return goal + float64((from-goal)*(1-share))
}

// clampToBounds keeps a view within bounds, or centres bounds that are smaller than it.
func clampToBounds(center, half, start, length float64) float64 {
	switch {
	case length <= 0:
		return center
	case length <= 2*half:
		return start + float64(length/2)
	}
	return max(start+half, min(start+length-half, center))
}

// frameColliders shows the whole of a scene that is nothing but colliders yet, if the screen does not.
func (c *cameras) frameColliders() {
	const margin, closest = 24, 2
	low, high := spatial.Vec{X: math.Inf(1), Y: math.Inf(1)}, spatial.Vec{X: math.Inf(-1), Y: math.Inf(-1)}
	for _, r := range c.colliders.All() {
		reach := spatial.Vec{X: r.B.Width, Y: r.B.Height}.Scale(0.5).Add(spatial.Vec{X: r.B.Radius, Y: r.B.Radius})
		for _, point := range r.B.Points {
			reach = spatial.Vec{X: max(reach.X, math.Abs(point[0])), Y: max(reach.Y, math.Abs(point[1]))}
		}
		low = spatial.Vec{X: min(low.X, r.A.X-reach.X), Y: min(low.Y, r.A.Y-reach.Y)}
		high = spatial.Vec{X: max(high.X, r.A.X+reach.X), Y: max(high.Y, r.A.Y+reach.Y)}
	}
	screen, size := c.middle().Scale(2), high.Sub(low)
	if !finite(size.X+size.Y) || low.X >= 0 && low.Y >= 0 && high.X <= screen.X && high.Y <= screen.Y {
		return
	}
	c.viewport.Center = low.Add(size.Scale(0.5))
	c.viewport.Zoom = max(minZoom, min(closest, screen.X/(size.X+2*margin), screen.Y/(size.Y+2*margin)))
}
