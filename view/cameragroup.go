package view

import (
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

const defaultMargin = 48

// CameraGroup is the entities that a [Camera] keeps in view: those that it lists, and all that have [InView].
type CameraGroup struct {
	Entities []ecs.Entity `json:"entities" doc:"Its members, besides all that have InView. The dead and the disabled do not count."`
	Margin   *float64     `json:"margin" validate:"omitempty,gte=0" doc:"The room around their Transforms, in pixels of the world. The default is 48."`
	MinZoom  float64      `json:"minZoom" validate:"gte=0,lte=100" doc:"The camera zooms out no further than this."`
}

// InView puts its entity in every [CameraGroup]. It needs no name, so it suits players that are spawned.
type InView struct{}

// extent is the box around some points.
type extent struct {
	low, high spatial.Vec
	any       bool
}

func (x *extent) add(at spatial.Vec) {
	switch {
	case !finite(at.X + at.Y):
	case !x.any:
		*x = extent{at, at, true}
	default:
		x.low = spatial.Vec{X: min(x.low.X, at.X), Y: min(x.low.Y, at.Y)}
		x.high = spatial.Vec{X: max(x.high.X, at.X), Y: max(x.high.Y, at.Y)}
	}
}

// grown adds a margin, and cuts off what lies outside the bounds, which is never shown.
func (x extent) grown(margin float64, bounds Rect) extent {
	grow := func(low, high *float64, start, length float64) {
		if *low, *high = *low-margin, *high+margin; length > 0 {
			*low, *high = max(start, min(start+length, *low)), max(start, min(start+length, *high))
		}
	}
	grow(&x.low.X, &x.high.X, bounds.X, bounds.Width)
	grow(&x.low.Y, &x.high.Y, bounds.Y, bounds.Height)
	return x
}

// fit is the greatest zoom, up to most, at which a screen shows it all.
func (x extent) fit(screen spatial.Vec, most float64) float64 {
	size := x.high.Sub(x.low)
	return min(most, screen.X/size.X, screen.Y/size.Y)
}

// measure takes in the members that live and are enabled.
func (c *cameras) measure(members []ecs.Entity) (group extent) {
	for _, e := range members {
		if at := c.transforms.Read(e); at != nil && c.w.Enabled(e) {
			group.add(at.Position())
		}
	}
	for _, at := range c.marked.All() {
		group.add(at.Position())
	}
	return group
}

func (c *cameras) frameGroup(camera *Camera, closest float64) {
	port, screen, bounds := c.viewport, c.middle().Scale(2), c.boundsOf(camera)
	group := c.measure(camera.Group.Entities)
	if port.awaiting = port.awaiting || port.Cut; !group.any {
		// When the last member has gone, the view stays as it is.
		if center := c.Viewport().Center; port.Cut {
			if at := c.transforms.Read(port.camera); at != nil && finite(at.X+at.Y) {
				center = at.Position()
			}
			port.Zoom = closest
			c.lookAt(center, bounds)
		}
		return
	}
	port.Cut, port.awaiting = port.awaiting, false
	for e := range c.arrivals.Queued() {
		port.Cut = port.Cut || c.marked.Matches(e) || slices.Contains(camera.Group.Entities, e)
	}
	margin := float64(defaultMargin)
	if camera.Group.Margin != nil {
		margin = max(0, *camera.Group.Margin)
	}
	wanted, needed := group.grown(margin, bounds), group.grown(float64(margin/2), bounds)
	center, zoom := wanted.low.Add(wanted.high).Scale(0.5).Add(camera.Offset), wanted.fit(screen, closest)
	if share, now := camera.share(), c.Viewport(); !port.Cut {
		center.X = approach(now.Center.X, center.X, camera.DeadZone.X, share)
		center.Y = approach(now.Center.Y, center.Y, camera.DeadZone.Y, share)
		zoom = approach(now.Zoom, zoom, 0, share)
	}
	// Lag, the dead zone and the offset may use up half of the margin, and no more.
	port.Zoom = max(minZoom, min(closest, camera.Group.MinZoom), needed.fit(screen, zoom))
	half := c.middle().Scale(1 / port.Zoom)
	center.X = cover(center.X, half.X, needed.low.X, needed.high.X)
	center.Y = cover(center.Y, half.Y, needed.low.Y, needed.high.Y)
	c.lookAt(center, bounds)
}

// cover moves a view as little as it takes to show a span, or centres a span that is longer than it.
func cover(center, half, low, high float64) float64 {
	if high-low >= 2*half {
		return float64((low + high) / 2)
	}
	return max(high-half, min(low+half, center))
}
