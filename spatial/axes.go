package spatial

// Axes picks fields of a Transform, an Offset or a Velocity. Join them with |.
type Axes uint8

// The axes.
const (
	AxisX Axes = 1 << iota
	AxisY
	AxisRotation
)

// Pick takes the picked coordinates from one vector, and the rest from another.
func (a Axes) Pick(picked, rest Vec) Vec {
	if a&AxisX != 0 {
		rest.X = picked.X
	}
	if a&AxisY != 0 {
		rest.Y = picked.Y
	}
	return rest
}
