package collision

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/flintecs/flint/spatial"
)

// pose is a collider's figure, with what it was made for.
type pose struct {
	figure  figure
	poseKey poseKey
	polygon *polygonShape
	users   int
}

// poseKey is all that a figure is made from, but for a polygon's points. The layer is here so that its change is noticed too.
type poseKey struct {
	shape                           Shape
	layer                           string
	width, height, radius, rotation float64
	offset                          spatial.Vec
}

// differs is 0 if two numbers have the same bits. Several such results are tested in one branch.
func differs(a, b float64) uint64 { return math.Float64bits(a) ^ math.Float64bits(b) }

func (r *poseKey) sizesDiffer(c *Collider) uint64 {
	return differs(r.width, c.Width) | differs(r.height, c.Height) | differs(r.radius, c.Radius)
}

func (r *poseKey) placementDiffers(c *Collider, t *spatial.Transform) uint64 {
	return differs(r.rotation, t.Rotation) | differs(r.offset.X, c.Offset.X) | differs(r.offset.Y, c.Offset.Y)
}

// polygonShape keeps a polygon's pieces, so that only a change of its points splits it again.
type polygonShape struct {
	points [][2]float64
	split  [][]side
	fault  error
	mesh   mesh
}

// poseCache makes poses. Upright boxes and circles that are alike, as a prefab's are, share one, which
// then stays in the processor's cache.
type poseCache struct {
	recent [256]*pose // by a hash of the sizes; each may since have been freed or made anew
	free   []*pose
	splits splitCache
}

// pose gives p the figure of its components.
func (r *poseCache) pose(p *proxy) error {
	c, t := p.collider, p.transform
	if err := checkPose(c, t); err != nil {
		return err
	}
	if t.Rotation != 0 || c.Shape == Polygon {
		return r.own(p).make(c, t.Rotation, &r.splits)
	}
	recent := &r.recent[(math.Float64bits(c.Width+3*c.Height+7*c.Radius)+hashOf(c.Layer))*0x9e3779b97f4a7c15>>56]
	if o := *recent; o != nil && o.users > 0 && o.poseKey.shape == c.Shape && o.poseKey.layer == c.Layer &&
		o.poseKey.sizesDiffer(c)|o.poseKey.placementDiffers(c, t) == 0 {
		o.users++
		r.release(p)
		p.pose, c.Shape, c.Layer = o, o.poseKey.shape, o.poseKey.layer // equal strings, for cheap.SameString
		return nil
	}
	*recent = r.own(p)
	return p.make(c, t.Rotation, &r.splits)
}

func hashOf(layer string) (hash uint64) {
	for i := range len(layer) {
		hash = hash*31 + uint64(layer[i])
	}
	return hash
}

// own gives p a pose that no other proxy has.
func (r *poseCache) own(p *proxy) *pose {
	r.release(p) // If p was the only user, it gets the same one back, with its polygon.
	if last := len(r.free) - 1; last >= 0 {
		p.pose, r.free = r.free[last], r.free[:last]
	} else {
		p.pose = &pose{}
	}
	p.users = 1
	return p.pose
}

func (r *poseCache) release(p *proxy) {
	if p.pose == nil {
		return
	}
	if p.users--; p.users == 0 {
		r.free = append(r.free, p.pose)
	}
	p.pose = nil
}

func isSize(x float64) bool { return x > 0 && x <= farthest }

// checkPose finds every fault but a polygon's.
func checkPose(c *Collider, t *spatial.Transform) error {
	switch {
	case !inRange(vec(t.Position())) || math.IsNaN(t.Rotation) || math.IsInf(t.Rotation, 0):
		return fmt.Errorf("its Transform is x %v, y %v, rotation %v", t.X, t.Y, t.Rotation)
	case !inRange(vec(c.Offset)):
		return fmt.Errorf("its Collider's offset is (%v, %v)", c.Offset.X, c.Offset.Y)
	case c.Shape == Box && (!isSize(c.Width) || !isSize(c.Height)):
		return fmt.Errorf("its box is %v by %v, and sizes must exceed 0", c.Width, c.Height)
	case c.Shape == Circle && !isSize(c.Radius):
		return fmt.Errorf("its radius is %v, and sizes must exceed 0", c.Radius)
	case c.Shape != Box && c.Shape != Circle && c.Shape != Polygon:
		return fmt.Errorf("its shape is %q; use collision.Box, Circle or Polygon", c.Shape)
	}
	return nil
}

// make leaves the pose as it was if the polygon has a fault.
func (o *pose) make(c *Collider, rotation float64, splits *splitCache) error {
	turn := turnOf(rotation)
	centre := rotate(vec(c.Offset), turn)
	switch c.Shape {
	case Box:
		o.figure = newBox(centre, scale(vec{X: c.Width, Y: c.Height}, 0.5), turn)
	case Circle:
		o.figure = newCircle(centre, c.Radius)
	default:
		if o.polygon == nil {
			o.polygon = &polygonShape{fault: errors.New("its polygon has no points")}
		}
		shape := o.polygon
		same := slices.Equal(shape.points, c.Points)
		if !same {
			shape.points = append(shape.points[:0], c.Points...)
			shape.split, shape.fault = splits.split(c.Points)
		}
		if shape.fault != nil {
			return shape.fault
		}
		o.figure = newCompound(&shape.mesh, shape.split, centre, turn)
		shape.mesh.indexPieces(same)
	}
	o.figure.turn, o.poseKey = turn, poseKey{c.Shape, c.Layer, c.Width, c.Height, c.Radius, rotation, c.Offset}
	return nil
}

func turnOf(degrees float64) vec {
	if degrees == 0 {
		return vec{X: 1}
	}
	sin, cos := spatial.SinCos(degrees)
	return vec{X: cos, Y: sin}
}

// splitCache lets the instances of a prefab share the work of splitting its polygon.
type splitCache struct {
	recent [16]struct {
		points [][2]float64
		split  [][]side
	}
	next int
}

func (c *splitCache) split(points [][2]float64) ([][]side, error) {
	for i := range c.recent {
		if known := &c.recent[i]; known.split != nil && slices.Equal(known.points, points) {
			return known.split, nil
		}
	}
	split, err := splitPolygon(points)
	if err == nil {
		known := &c.recent[c.next%len(c.recent)]
		known.points, known.split = slices.Clone(points), split
		c.next++
	}
	return split, err
}
