package aseprite

import "math"

// pixel is red, green, blue and alpha, from 0 to 255, not premultiplied.
type pixel [4]int

// The blend modes, by their numbers in a file. They follow the W3C's "Compositing and Blending", with the 8-bit
// rounding that gives Aseprite's own pixels.
const (
	normal = iota
	multiply
	screen
	overlay
	darken
	lighten
	colorDodge
	colorBurn
	hardLight
	softLight
	difference
	exclusion
	hue
	saturation
	color
	luminosity
	addition
	subtract
	divide
)

// scale is a times b over 255, rounded.
func scale(a, b int) int {
	n := a*b + 128
	return (n + n>>8) >> 8
}

// quotient is a over b times 255, rounded, up to 255.
func quotient(a, b int) int {
	if a == 0 {
		return 0
	} else if a >= b {
		return 255
	}
	return (a*255 + b/2) / b
}

func blend(mode int, under, top pixel, opacity int) pixel {
	alpha := scale(top[3], opacity)
	plain := over(under, top, alpha)
	if mode == normal || under[3] == 0 {
		return plain
	}
	if mode >= hue && mode <= luminosity {
		top = mixColors(mode, under, top)
	} else {
		for i := range 3 {
			top[i] = mixChannel(mode, under[i], top[i])
		}
	}
	// The mode counts only as far as there is something beneath.
	mixed := over(under, top, alpha)
	for _, share := range [...]int{under[3], scale(under[3], alpha)} {
		for i := range 3 {
			plain[i] += scale(mixed[i]-plain[i], share)
		}
	}
	return plain
}

// over lays a colour with some alpha on a pixel.
func over(under, top pixel, alpha int) pixel {
	result := pixel{3: alpha + under[3] - scale(under[3], alpha)}
	for i := 0; i < 3 && result[3] != 0; i++ {
		result[i] = under[i] + (top[i]-under[i])*alpha/result[3]
	}
	return result
}

func mixChannel(mode, under, top int) int {
	switch mode {
	case multiply:
		return scale(under, top)
	case screen:
		return under + top - scale(under, top)
	case overlay:
		return mixChannel(hardLight, top, under)
	case darken:
		return min(under, top)
	case lighten:
		return max(under, top)
	case colorDodge:
		return quotient(under, 255-top)
	case colorBurn:
		return 255 - quotient(255-under, top)
	case hardLight:
		if top < 128 {
			return mixChannel(multiply, under, 2*top)
		}
		return mixChannel(screen, under, 2*top-255)
	case softLight:
		return int(float64(soften(float64(under)/255, float64(top)/255)*255) + 0.5)
	case difference:
		return max(under-top, top-under)
	case exclusion:
		return under + top - 2*scale(under, top)
	case addition:
		return min(255, under+top)
	case subtract:
		return max(0, under-top)
	default:
		return quotient(under, top)
	}
}

// soften, like the functions on colours, rounds each product, so that no processor fuses it with a sum.
func soften(under, top float64) float64 {
	if top <= 0.5 {
		return under - float64((1-2*top)*under*(1-under))
	}
	lifted := math.Sqrt(under)
	if under <= 0.25 {
		lifted = float64((float64((16*under-12)*under) + 4) * under)
	}
	return under + float64((2*top-1)*(lifted-under))
}
