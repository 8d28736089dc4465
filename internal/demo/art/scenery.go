package art

import "github.com/flintecs/flint/internal/asset/fonts/pixelfont"

const screenWidth, screenHeight = 400, 224

// ground is a texture that repeats, of tufts on a base.
func ground(base, dark, light ink) picture {
	p := blank(96, 96)
	p.box(0, 0, 96, 96, base)
	for i := range 64 {
		x, y, tuft := i%8*12+noise(i, 0, 12)%9, i/8*12+noise(i, 1, 12)%9, [3]ink{dark, light, dark}[i%3]
		if base != 'g' {
			p.box(x, y, 1+i%4, 1, tuft)
			continue
		}
		p.box(x, y, 1, 2, tuft)
		p.box(x+2, y+i%2, 1, 2-i%2, tuft)
	}
	return p
}

// A tile is 24 pixels square for a cell of 16. Its ragged rim overlaps its neighbours', so that a map needs no edge tiles.
const tileSize = 24

func patch(seed int, inkAt func(x, y int) ink) picture {
	p := blank(tileSize, tileSize)
	p.each(func(x, y int) {
		outX, outY := max(0, 4-x, x-19), max(0, 4-y, y-19)
		if outX+outY <= swell(x, y, 3, seed)/28 {
			p.dot(x, y, inkAt(x, y))
		}
	})
	return p
}

func speckled(seed int, inks string) picture {
	return patch(seed, func(x, y int) ink {
		if n := noise(x/2, y, seed) % 90; n < len(inks) {
			return inks[n]
		}
		return inks[0]
	})
}

// river has a bank on its left if side is -1, and on its right if it is 1.
func river(frame, side int) picture {
	p := blank(16, 16)
	p.each(func(x, y int) {
		shore := 16
		if side != 0 {
			shore = (15+side*(15-2*x))/2 - [8]int{1, 1, 2, 2, 2, 1, 0, 0}[y/2]
		}
		switch {
		case shore < 0:
		case shore < 3:
			p.dot(x, y, "hNB"[shore])
		case shore == 3+(y/4+frame)%4/3:
			p.dot(x, y, 'c')
		case noise(x, (y+16-4*frame)%16/3, 13+side)%23 == 0:
			p.dot(x, y, "cB"[x%2])
		default:
			p.dot(x, y, 'b')
		}
	})
	return centred(p, tileSize)
}

// crazing splits a cell into plates that repeat from cell to cell. It gives a pixel's plate, and 0 on a seam between two.
func crazing(x, y int) (plate, depth int) {
	nearest, second := 999, 999
	for i, seed := range [][2]int{{3, 2}, {11, 5}, {5, 10}, {13, 13}} {
		dx, dy := (x-seed[0]+24)%16-8, (y-seed[1]+24)%16-8
		if distance := dx*dx + dy*dy; distance < nearest {
			plate, nearest, second = i, distance, nearest
		} else {
			second = min(second, distance)
		}
	}
	return plate, (second - nearest) / 8
}

func lava(frame int) picture {
	return patch(14, func(x, y int) ink {
		plate, depth := crazing(x, y)
		if plate == frame {
			return "yor"[min(depth, 2)]
		}
		return "orrR"[min(depth, 3)]
	})
}

// cobbles is stones of one ink, with seams of another.
func cobbles(seed int, stone, seam ink) picture {
	return patch(seed, func(x, y int) ink {
		if _, depth := crazing(x, y); depth == 0 {
			return seam
		}
		return stone
	})
}

func rockFace() picture {
	p := blank(16, 18)
	p.box(0, 0, 16, 16, 'd')
	for _, at := range [][3]int{{4, 11, 5}, {12, 12, 4}, {0, 5, 4}, {16, 5, 4}, {8, 4, 5}} {
		p.lump(at[0], at[1], at[2], 4, "pml")
	}
	p = p.recolored("l", "m")
	p.box(0, 15, 16, 1, 'k')
	p.box(0, 16, 16, 2, 'd')
	return blank(tileSize, tileSize).stamp(p, 4, 4)
}

func forest(seed int) picture {
	p := blank(tileSize, tileSize)
	p.lump(12, 13, 11, 10, "dGg")
	p.lump(9+seed*5, 8, 6, 6, "Ggh")
	return p.outlined('k')
}

// tiles is numbered from 1, as a Tilemap's legend counts.
func tiles(f figures) picture {
	sheet := []picture{
		speckled(16, "tTn"), forest(0), forest(1), centred(f["flowers"], tileSize), // 1 path, 2-3 forest, 4 flowers
		centred(f["fence"], tileSize), speckled(17, "Nn").stamp(f["cabbages"], 5, 6).stamp(f["cabbages"], 5, 14), // 5 fence, 6 garden
		cobbles(18, 'k', 'd'), rockFace(), centred(f["crystal"], tileSize).outlined('k'), // 7 rock, 8 its face, 9 crystal
		centred(f["mushrooms"], tileSize).outlined('d'), cobbles(19, 'm', 'd'), // 10 mushrooms, 11 paving
	}
	for _, side := range []int{-1, 0, 1} { // 12-15, 16-19 and 20-23 river
		for frame := range 4 {
			sheet = append(sheet, river(frame, side))
		}
	}
	for frame := range 4 { // 24-27 lava
		sheet = append(sheet, lava(frame))
	}
	return strip(sheet...)
}

// glow is white, for a tint to colour.
func glow() picture {
	p := blank(96, 96)
	p.each(func(x, y int) {
		p.SetNRGBA(x, y, faint('w', (100-reach(x, y, 48, 48, 48, 48)+dither(x, y)/2-7)/20*20))
	})
	return p
}

func puff() picture {
	p := blank(8, 8)
	p.oval(4, 4, 4, 4, 'w')
	return p
}

func vignette() picture {
	p := blank(screenWidth, screenHeight)
	p.each(func(x, y int) {
		p.SetNRGBA(x, y, faint('k', (reach(x, y, screenWidth/2, screenHeight/2, 230, 150)-40+dither(x, y))/16*24))
	})
	return p
}

// landscape is the mountain and the meadow under a sky whose inks run from the top down.
func landscape(sky string, erupting bool) picture {
	const peakX, peakY, meadow = 322, 78, 178
	p, grass := blank(screenWidth, screenHeight), ground('g', 'G', 'h')
	p.each(func(x, y int) {
		slope := peakY + max(0, abs(x-peakX)-13)*3/4 + swell(x, 0, 7, 20)/18
		pines := meadow - 17 + abs(x%9-4)*2 + noise(x/9, 0, 21)%8
		switch {
		case y >= meadow+swell(x, 0, 16, 22)/30:
			p.SetNRGBA(x, y, grass.NRGBAAt(x%96, y%96))
		case y >= pines:
			p.dot(x, y, 'G')
		case y >= 134+swell(x, 0, 44, 23)/4:
			p.dot(x, y, 'd')
		case y >= slope:
			crack := abs(x-peakX+3) == (y-peakY)/3+swell(0, y, 6, 24+x/peakX)/12
			switch {
			case erupting && (crack || y < slope+2 && abs(x-peakX) < 16):
				p.dot(x, y, "yor"[min(2, (y-peakY)/12)])
			case x < peakX-12+swell(0, y, 5, 26)/6-(y-peakY)/3:
				p.dot(x, y, 'm')
			default:
				p.dot(x, y, 'p')
			}
		case erupting && y < 80 && noise(x, y, 27)%330 == 0:
			p.dot(x, y, "lmw"[x%3])
		case !erupting && reach(x, y, 70, 138, 24, 24) < 100:
			p.dot(x, y, 'w')
		default:
			band := (y*y/75+y)*len(sky)/26 + swell(x/6, y, 5, 28)/12
			p.dot(x, y, sky[min(len(sky)-1, (band+dither(x, y)/2)/17)])
		}
	})
	return p
}

// logo sets a word in the built-in font, enlarged, emboldened and coloured like hot iron.
func logo(word string) picture {
	const scale, margin = 4, 3
	atlas, glyphs := pixelfont.Atlas()
	p, pen := blank(screenWidth, pixelfont.CapHeight*scale+2*margin+2), margin
	for _, char := range word {
		for _, g := range glyphs {
			if g.Rune != char {
				continue
			}
			blank(g.Width*scale, pixelfont.CapHeight*scale).each(func(x, y int) {
				if atlas.RGBAAt(g.X+x/scale, g.Y+pixelfont.Headroom+y/scale).A > 0 {
					p.box(pen+x, margin+y, 3, 2, "wyyyooor"[min(7, (y*4+dither(0, y)/2)/15)])
				}
			})
			pen += g.Width*scale + 5
		}
	}
	depth := p.recolored("wyor", "RRRR")
	return blank(pen+1, p.Rect.Dy()+1).stamp(depth, 0, 2).stamp(p, 0, 0).outlined('k').outlined('k')
}
