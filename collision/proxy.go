package collision

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// farthest bounds places and sizes at run time. Beyond it a float64 cannot tell pixels apart.
const farthest = 1e15

// proxy is what the Space knows of one collider. All of it but the path is derived from components.
type proxy struct {
	// These hold for as long as the Space's query keeps its version.
	collider  *Collider
	transform *spatial.Transform
	velocity  *spatial.Velocity // nil if it has none
	trigger   *Trigger          // likewise

	at, from         vec // where it is, and where its path in this tick began
	firstBend, bends int32

	figure   figure
	rotation float64 // that figure was made for
	offset   spatial.Vec
	polygon  *polygonShape

	entity ecs.Entity
	order  uint32
	linked uint32 // the last relink that found it

	solid, projectile             bool
	arrived                       bool
	masked, stays, spent          bool // of its Trigger, so that a pair need not look there
	usable                        bool // it has a figure and a place
	complained, complainedOfSpeed bool
}

// polygonShape keeps a polygon's pieces, so that only a change of its points splits it again.
type polygonShape struct {
	points [][2]float64
	split  [][]side
	fault  error
	mesh   mesh
}

// ordinary is what a trigger with no mask senses.
func (p *proxy) ordinary() bool { return !p.solid && p.trigger == nil && !p.projectile }

func inRange(v vec) bool { return math.Abs(v.X) <= farthest && math.Abs(v.Y) <= farthest }

func isSize(x float64) bool { return x > 0 && x <= farthest }

// pose makes the figure from the components.
func (p *proxy) pose(splits *splitCache) error {
	c, t := p.collider, p.transform
	p.rotation, p.offset = t.Rotation, c.Offset
	if !inRange(vec(t.Position())) || math.IsNaN(t.Rotation) || math.IsInf(t.Rotation, 0) {
		return fmt.Errorf("its Transform is x %v, y %v, rotation %v", t.X, t.Y, t.Rotation)
	}
	if !inRange(vec(c.Offset)) {
		return fmt.Errorf("its Collider's offset is (%v, %v)", c.Offset.X, c.Offset.Y)
	}
	turn := turnOf(t.Rotation)
	centre := rotate(vec(c.Offset), turn)
	switch c.Shape {
	case Box:
		if !isSize(c.Width) || !isSize(c.Height) {
			return fmt.Errorf("its box is %v by %v, and sizes must exceed 0", c.Width, c.Height)
		}
		p.figure = newBox(centre, scale(vec{X: c.Width, Y: c.Height}, 0.5), turn)
	case Circle:
		if !isSize(c.Radius) {
			return fmt.Errorf("its radius is %v, and sizes must exceed 0", c.Radius)
		}
		p.figure = newCircle(centre, c.Radius)
	case Polygon:
		if p.polygon == nil {
			p.polygon = &polygonShape{fault: errors.New("its polygon has no points")}
		}
		shape := p.polygon
		if !slices.Equal(shape.points, c.Points) {
			shape.points = append(shape.points[:0], c.Points...)
			shape.split, shape.fault = splits.split(c.Points)
		}
		if shape.fault != nil {
			return shape.fault
		}
		p.figure = newCompound(&shape.mesh, shape.split, centre, turn)
	default:
		return fmt.Errorf("its shape is %q; use collision.Box, Circle or Polygon", c.Shape)
	}
	p.figure.turn = turn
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
