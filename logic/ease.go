package logic

import (
	"math"
	"slices"
	"strings"

	"github.com/flintecs/flint/spatial"
)

// ease is a curve's number in curves, times three, plus one of in, out and inOut.
type ease uint8

var curves = [...]string{"", "Quad", "Cubic", "Quart", "Quint", "Sine", "Expo", "Circ", "Back", "Elastic", "Bounce"}

// easeOf returns linear for a name that it does not know.
func easeOf(name string) (e ease, known bool) {
	for way, prefix := range [...]string{"in", "out", "inOut"} {
		if curve, ok := strings.CutPrefix(name, prefix); ok && slices.Index(curves[:], curve) > 0 {
			return ease(3*slices.Index(curves[:], curve) + way), true
		}
	}
	return 0, name == "" || name == "linear"
}

// at gives how far along the way is, at a share t of the time. Products are rounded, so that none fuses with a sum.
func (e ease) at(t float64) float64 {
	curve, way := e/3, e%3
	if curve == 0 || t == 0 || t == 1 {
		return t
	}
	// Every ease is the curve that eases in, perhaps mirrored, perhaps at half its size.
	mirrored := way == 1 || way == 2 && t >= 0.5
	if mirrored {
		t = 1 - t
	}
	if way == 2 {
		t += t
	}
	y := float64(t * t)
	if curve > 1 {
		y = easeIn(curve, t, y)
	}
	if way == 2 {
		y = float64(y / 2)
	}
	if mirrored {
		return 1 - y
	}
	return y
}

func easeIn(curve ease, t, square float64) float64 {
	switch curve {
	case 2:
		return float64(square * t)
	case 3:
		return float64(square * square)
	case 4:
		return float64(square * square * t)
	case 5:
		_, cos := spatial.SinCos(float64(90 * t))
		return 1 - cos
	case 6:
		return exp2(float64(10*t) - 10)
	case 7:
		return 1 - math.Sqrt(1-square)
	case 8:
		const overshoot = 1.70158 // goes back a tenth of the way
		return float64(square * (float64((overshoot+1)*t) - overshoot))
	case 9:
		_, cos := spatial.SinCos(float64(1200 * (1 - t)))
		return float64(exp2(float64(10*t)-10) * cos)
	}
	return 1 - bounce(1-t)
}

// bounce is a fall and three hops, each a quarter as high as the one before.
func bounce(t float64) float64 {
	x := float64(2.75 * t)
	middle, height := 0.0, 1.0
	switch {
	case x >= 2.5:
		middle, height = 2.625, 1.0/64
	case x >= 2:
		middle, height = 2.25, 1.0/16
	case x >= 1:
		middle, height = 1.5, 1.0/4
	}
	return 1 - height + float64((x-middle)*(x-middle))
}

// exp2 is a series, since math.Exp2 may differ between machines.
func exp2(x float64) float64 {
	whole := math.Round(x)
	y, sum := float64((x-whole)*math.Ln2), 1.0
	for n := 13.0; n >= 1; n-- {
		sum = 1 + float64(sum*y)/n
	}
	return math.Ldexp(sum, int(whole))
}
