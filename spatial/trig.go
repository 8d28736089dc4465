package spatial

import "math"

// SinCos returns the sine and cosine of an angle in degrees. They are exact at
// multiples of 90, so that a box turned by a quarter still only touches its neighbour.
func SinCos(degrees float64) (sin, cos float64) {
	degrees = math.Mod(degrees, 360)
	if math.IsNaN(degrees) {
		return degrees, degrees
	}
	quarters := math.Round(degrees / 90)
	x := float64((degrees - float64(quarters*90)) * (math.Pi / 180))

	// Taylor series in nested form; for |x| ≤ π/4 the next term is below 1e-19.
	square := float64(x * x)
	sin, cos = 1, 1
	for n := 18.0; n > 0; n -= 2 {
		sin = 1 - float64(sin*square)/(n*(n+1))
		cos = 1 - float64(cos*square)/(n*(n-1))
	}
	sin = float64(sin * x)

	// Subtracting from 0, unlike negating, gives no negative zero.
	switch int(quarters) & 3 {
	case 1:
		return cos, 0 - sin
	case 2:
		return 0 - sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Atan2 returns the angle of the direction (x, y) in degrees, from −180 to 180. It is 0 for (0, 0).
func Atan2(y, x float64) float64 {
	across, along := math.Abs(y), math.Abs(x)
	var angle float64
	switch {
	case across == 0 && along == 0:
		return 0
	case across == along:
		angle = 45
	case across < along:
		angle = atan(across / along)
	default:
		angle = 90 - atan(along/across)
	}
	if x < 0 {
		angle = 180 - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}

// atan is the arctangent in degrees of t from 0 to 1.
func atan(t float64) float64 {
	// Halving the angle twice brings t below 0.2, where the series is short.
	for range 2 {
		t /= 1 + math.Sqrt(1+float64(t*t))
	}
	square, sum := float64(t*t), 0.0
	for n := 25.0; n > 0; n -= 2 {
		sum = 1/n - float64(square*sum)
	}
	return float64(float64(t*sum) * (4 * 180 / math.Pi))
}
