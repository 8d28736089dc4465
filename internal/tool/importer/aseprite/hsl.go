package aseprite

// rgb has channels from 0 to 1.
type rgb [3]float64

func rgbOf(p pixel) rgb { return rgb{float64(p[0]) / 255, float64(p[1]) / 255, float64(p[2]) / 255} }

// mixColors serves the modes that take hue, saturation and luminosity from different pixels.
func mixColors(mode int, under, top pixel) (mixed pixel) {
	u, t := rgbOf(under), rgbOf(top)
	var c rgb
	switch mode {
	case hue:
		c = t.withSaturation(u.saturation()).withLuminosity(u.luminosity())
	case saturation:
		c = u.withSaturation(t.saturation()).withLuminosity(u.luminosity())
	case color:
		c = t.withLuminosity(u.luminosity())
	default:
		c = u.withLuminosity(t.luminosity())
	}
	for i, channel := range c {
		mixed[i] = max(0, min(255, int(255*channel)))
	}
	return mixed
}

func (c rgb) luminosity() float64 { return float64(0.3*c[0]) + float64(0.59*c[1]) + float64(0.11*c[2]) }
func (c rgb) saturation() float64 { return max(c[0], c[1], c[2]) - min(c[0], c[1], c[2]) }

func (c rgb) withLuminosity(wanted float64) rgb {
	shift := wanted - c.luminosity()
	c = rgb{c[0] + shift, c[1] + shift, c[2] + shift}
	l, low, high := c.luminosity(), min(c[0], c[1], c[2]), max(c[0], c[1], c[2])
	for i := range c {
		if low < 0 {
			c[i] = l + (c[i]-l)*l/(l-low)
		}
		if high > 1 {
			c[i] = l + (c[i]-l)*(1-l)/(high-l)
		}
	}
	return c
}

// withSaturation ranks equal channels as Aseprite does, which may give one channel two ranks and leave another as
// it is. The artist has seen those colours, so they are kept.
func (c rgb) withSaturation(wanted float64) rgb {
	low, middle, high := 2, 1, 2
	for _, i := range [...]int{1, 0} {
		if c[i] < c[low] {
			low = i
		}
		if c[i] > c[high] {
			high = i
		}
	}
	if falls := c[0] > c[1]; falls != (c[1] > c[2]) {
		if middle = 0; falls && c[0] > c[2] || !falls && c[2] > c[0] {
			middle = 2
		}
	}
	if c[high] > c[low] {
		c[middle] = (c[middle] - c[low]) * wanted / (c[high] - c[low])
		c[high] = wanted
	} else {
		c[middle], c[high] = 0, 0
	}
	c[low] = 0
	return c
}
