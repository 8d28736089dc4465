package collision

import (
	"github.com/flintecs/flint/collision/internal/polygon"
	"github.com/flintecs/flint/spatial"
)

// Shape is the kind of a [Collider].
type Shape string

// The shapes.
const (
	Box     Shape = "box"
	Circle  Shape = "circle"
	Polygon Shape = "polygon"
)

// Collider gives an entity a shape, which moves and turns with its Transform. Any field may change at
// run time. An entity with a Velocity and a Collider that is not solid is a body.
type Collider struct {
	Shape  Shape        `json:"shape" validate:"oneof=box circle polygon" resets:"width,height,radius,points" doc:"Boxes and circles are centred on the Transform."`
	Width  float64      `json:"width,omitzero" validate:"omitempty,gt=0" doc:"Of a box."`
	Height float64      `json:"height,omitzero" validate:"omitempty,gt=0" doc:"Of a box."`
	Radius float64      `json:"radius,omitzero" validate:"omitempty,gt=0" doc:"Of a circle."`
	Points [][2]float64 `json:"points,omitzero" doc:"Of a polygon: [x, y] from the Transform, in either winding, convex or not."`
	Offset spatial.Vec  `json:"offset,omitzero" doc:"Moves the shape away from the Transform, along the entity's own axes."`
	Layer  string       `json:"layer,omitzero" doc:"Any name, for masks and blockedBy to list."`

	// BlockedBy is all layers if nil, and none if empty.
	BlockedBy   []string `json:"blockedBy,omitzero" doc:"The layers whose solids stop this body. Left out, all do."`
	Walks       bool     `json:"walks,omitzero" doc:"This body stands still on slopes of up to 50 degrees, follows them at full speed, and cannot climb steeper ones."`
	DropThrough bool     `json:"dropThrough,omitzero" doc:"This body ignores one-way solids."`

	Solid    bool `json:"solid,omitzero" doc:"Stops bodies. With a Velocity it pushes them, and carries those that stand on it."`
	OneWay   bool `json:"oneWay,omitzero" doc:"This solid stops only what lands on its top."`
	Slippery bool `json:"slippery,omitzero" doc:"This solid does not carry what stands on it."`
}

// Check requires the sizes that the shape needs, and a polygon that has area and does not cross itself.
func (c *Collider) Check(report func(field, problem string)) {
	need := func(field string, size float64) {
		if size == 0 {
			report(field, "a "+string(c.Shape)+" needs a "+field+" greater than 0")
		}
	}
	switch c.Shape {
	case Box:
		need("width", c.Width)
		need("height", c.Height)
	case Circle:
		need("radius", c.Radius)
	case Polygon:
		if _, err := polygon.Split(c.Points); err != nil {
			report("points", err.Error())
		}
	}
	if c.OneWay && !c.Solid {
		report("oneWay", `only a solid can be one-way; add "solid": true`)
	}
}
