package spatial

import "math"

// MaxMagnitude bounds the size of any coordinate, length or speed in a scene.
const MaxMagnitude = 10_000_000

// Vec is a point or a direction. Each product in its methods is converted,
// which keeps the compiler from fusing it with an addition.
type Vec struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Add is v + o.
func (v Vec) Add(o Vec) Vec { return Vec{v.X + o.X, v.Y + o.Y} }

// Sub is v − o.
func (v Vec) Sub(o Vec) Vec { return Vec{v.X - o.X, v.Y - o.Y} }

// Scale is v times s.
func (v Vec) Scale(s float64) Vec { return Vec{float64(v.X * s), float64(v.Y * s)} }

// Dot is the dot product.
func (v Vec) Dot(o Vec) float64 { return float64(v.X*o.X) + float64(v.Y*o.Y) }

// Cross is positive if o points clockwise of v on screen.
func (v Vec) Cross(o Vec) float64 { return float64(v.X*o.Y) - float64(v.Y*o.X) }

// Length is the distance from the origin.
func (v Vec) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Unit is v at length 1, or the zero Vec if v is.
func (v Vec) Unit() Vec {
	if length := v.Length(); length > 0 {
		return Vec{v.X / length, v.Y / length}
	}
	return Vec{}
}

// Rotate turns v clockwise on screen.
func (v Vec) Rotate(degrees float64) Vec {
	if degrees == 0 {
		return v
	}
	sin, cos := SinCos(degrees)
	return Vec{float64(v.X*cos) - float64(v.Y*sin), float64(v.X*sin) + float64(v.Y*cos)}
}

// Angle is the rotation that points the x axis along v, from −180 to 180.
func (v Vec) Angle() float64 { return Atan2(v.Y, v.X) }
