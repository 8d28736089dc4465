package art

// A roofing is three inks, from dark to light.
type roofing string

const (
	thatch roofing = "ntT"
	slate  roofing = "Bbc"
	clay   roofing = "NRr"
)

// stages returns a building whole, alight, ablaze, saved and burnt down. Its roof ends at the row eaves.
func stages(whole picture, eaves int) picture {
	size := whole.Rect.Size()
	frames := []picture{whole, scorch(whole, 30, true), scorch(whole, 58, true), scorch(whole, 30, false), ruin(whole, eaves)}
	for i, p := range frames {
		frames[i] = p.outlined('k').shadowed(size.Y-4, size.X/2, 4)
	}
	return strip(frames...)
}

// scorch chars about a share of a building, in hundredths, and more of its top.
func scorch(whole picture, share int, glowing bool) picture {
	p := whole.clone()
	if glowing {
		p = whole.recolored("yw", "ry")
	}
	p.each(func(x, y int) {
		depth := share + 14 - y*2/3 - swell(x, y, 6, 4)
		switch {
		case !whole.has(x, y) || depth < 0:
		case depth < 4 && glowing:
			p.dot(x, y, "or"[depth/2])
		case depth < 9:
			p.dot(x, y, 'N')
		case x%5 == 0:
			p.dot(x, y, 'd')
		default:
			p.dot(x, y, 'k')
		}
	})
	return p
}

func ruin(whole picture, eaves int) picture {
	size := whole.Rect.Size()
	p := blank(size.X, size.Y)
	p.lump(size.X/2, size.Y-9, size.X/2-5, 6, "kdp")
	charred := whole.recolored("wTtnNyoRrBbclm", "ppddkkkkddddpd")
	p.each(func(x, y int) {
		top := eaves + swell(x, 0, 4, 5)*(size.Y-eaves)/110
		if whole.has(x, size.Y-6) && y < size.Y-3 {
			switch {
			case x%9 == 6 && y > eaves-3-noise(x, 0, 6)%9:
				p.box(x-1, y, 2, 1, 'N')
			case y > top && whole.has(x, y):
				p.SetNRGBA(x, y, charred.NRGBAAt(x, y))
			}
		}
		if p.has(x, y) && noise(x, y, 7)%37 == 0 {
			p.dot(x, y, "Rm"[x%2])
		}
	})
	return p
}

// roof draws rows of shingles that widen towards the eaves.
func (p picture) roof(top, eaves, inset int, inks roofing) {
	for y := top; y < eaves; y++ {
		left, course := 1+inset*(eaves-1-y)/(eaves-top), (y-top)/4
		for x := left; x < p.Rect.Dx()-left; x++ {
			shade := 1
			switch {
			case y == eaves-1, (y-top)%4 == 3 && (x+course*3)%6 != 2, (x+course*3)%6 == 5 && (y-top)%4 == 2:
				shade = 0
			case y == top, x == left, (y-top)%4 == 0 && noise((x+course*3)/6, course, 8)%3 == 0:
				shade = 2
			}
			p.dot(x, y, inks[shade])
		}
	}
}

func house(inks roofing) picture {
	p := blank(48, 48)
	p.box(5, 26, 38, 19, 'T')
	p.box(5, 26, 38, 3, 't')
	p.box(5, 42, 38, 3, 'm')
	for x := 6; x < 42; x += 4 {
		p.box(x, 42+x/4%2, 2, 1, 'l')
	}
	for _, x := range []int{5, 18, 29, 42} {
		p.box(x, 26, 1, 16, 'n')
	}
	for _, x := range []int{8, 32} {
		p.box(x, 30, 8, 8, 'N')
		p.box(x+1, 31, 6, 6, 'y')
		p.box(x+1, 31, 2, 2, 'w')
		p.box(x+4, 31, 1, 6, 'n')
		p.box(x+1, 34, 6, 1, 'n')
		p.box(x, 38, 8, 2, 'h')
		p.dot(x+2, 38, 'r')
		p.dot(x+5, 38, 'r')
	}
	p.box(20, 32, 8, 13, 'N')
	p.box(21, 31, 6, 1, 'N')
	p.box(21, 33, 6, 12, 'n')
	p.box(23, 33, 1, 12, 'N')
	p.dot(25, 39, 'y')
	p.roof(7, 27, 7, inks)
	p.box(33, 3, 5, 9, 'm')
	p.box(32, 2, 7, 2, 'l')
	p.box(36, 4, 2, 8, 'p')
	p.oval(24, 19, 4, 4, 'N')
	p.oval(24, 19, 2, 2, 'y')
	return stages(p, 27)
}

func shed() picture {
	p := blank(24, 28)
	p.box(3, 13, 18, 12, 't')
	for x := 3; x < 21; x += 3 {
		p.box(x, 13, 1, 12, 'n')
	}
	p.box(8, 16, 8, 9, 'N')
	for i := range 4 {
		p.box(9+i%2*3, 19+i/2*3, 2, 2, 'T')
	}
	p.roof(3, 15, 3, "Nnt")
	return stages(p, 15)
}

func hay() picture {
	p := blank(24, 28)
	p.box(11, 3, 1, 6, 'n')
	p.lump(12, 19, 10, 13, "tTy")
	p.box(0, 25, 24, 3, '.')
	p.each(func(x, y int) {
		if p.has(x, y) && (noise(x, y/3, 9)%7 == 0 || y == 17+abs(x-12)/-5 || y == 24) {
			p.dot(x, y, "tn"[y/16])
		}
	})
	return stages(p, 15)
}

func tree() picture {
	p := blank(32, 40)
	p.box(14, 24, 5, 12, 'n')
	p.box(17, 24, 2, 12, 'N')
	p.box(12, 35, 9, 1, 'N')
	for _, at := range [][3]int{{16, 10, 9}, {9, 18, 8}, {23, 18, 8}, {16, 21, 8}} {
		p.lump(at[0], at[1], at[2], at[2], "ghH")
	}
	for i := range 6 {
		p.box(7+noise(i, 0, 10)%18, 8+i*3, 2, 2, 'r')
	}
	return p.outlined('k').shadowed(36, 12, 3)
}

// spring is a ring of stones round a whirlpool.
func spring() picture {
	return animate(4, func(n int) picture {
		p := blank(32, 24)
		p.oval(16, 13, 14, 10, 'p')
		p.oval(16, 11, 14, 9, 'l')
		p.each(func(x, y int) {
			if r := reach(x, y, 16, 11, 11, 7); r < 100 {
				p.dot(x, y, "bcCc"[(r/14+n+(x/16+y/11*2))%4])
			} else if p.is(x, y, 'l') && (x+y/4*2)%5 == 0 {
				p.dot(x, y, 'm')
			}
		})
		p.oval(16, 11, 3, 2, 'B')
		return p.outlined('k')
	})
}

func vent() picture {
	p := blank(32, 24)
	p.lump(16, 13, 14, 9, "dml")
	p.oval(16, 11, 9, 5, 'N')
	p.oval(16, 12, 7, 3, 'k')
	return p.outlined('k')
}

// arch is a doorway of rough stones.
func arch() picture {
	p := blank(48, 40)
	p.oval(24, 30, 20, 26, 'd')
	for _, at := range [][2]int{{16, 8}, {32, 8}, {24, 6}, {10, 15}, {38, 15}, {7, 24}, {41, 24}, {7, 33}, {41, 33}} {
		p.lump(at[0], at[1], 6, 5, "pml")
	}
	p.oval(24, 32, 12, 20, 'k')
	return p.outlined('k')
}

func gate() picture {
	p := blank(28, 30)
	p.oval(14, 22, 13, 21, 'n')
	p.each(func(x, y int) {
		switch {
		case !p.has(x, y):
		case y == 9 || y == 24:
			p.dot(x, y, 'l')
		case y == 10 || y == 25:
			p.dot(x, y, 'm')
		case x%5 == 1:
			p.dot(x, y, 'N')
		}
	})
	p.box(10, 13, 8, 9, 'o')
	p.box(10, 13, 7, 8, 'y')
	p.box(12, 15, 3, 2, 'k')
	p.box(13, 17, 1, 3, 'k')
	return p.outlined('k')
}

func boulder() picture {
	p := blank(32, 32)
	p.lump(16, 17, 14, 13, "pml")
	p.each(func(x, y int) {
		if p.has(x, y) && abs(swell(x, y, 7, 11)-50) < 3 {
			p.dot(x, y, 'o')
		}
	})
	return p.outlined('k')
}

func bumper() picture {
	p := blank(32, 32)
	for i, radius := range []int{16, 15, 12, 11, 5} {
		p.oval(16, 16, radius, radius, "wlmdp"[i])
	}
	return p
}
