package art

import "image"

// platformerPictures is demoPictures for examples/platformer.
func platformerPictures() map[string]*image.NRGBA {
	things, left := blank(20*16, 16), 0
	for _, p := range []picture{animate(6, chick), animate(4, coin), spikes(), animate(2, coil), animate(3, pennant), signpost(), nest(), animate(2, burr)} {
		things.stamp(p, left, 0)
		left += p.Rect.Dx()
	}
	return map[string]*image.NRGBA{
		"art/things.png": things.NRGBA, "art/land.png": land().NRGBA, "art/lift.png": lift().NRGBA,
		"art/day.png": sky("cCw").NRGBA, "art/dusk.png": sky("dpRro").NRGBA, "art/clouds.png": clouds().NRGBA,
		"art/hills.png": ridge(48, 'H', 'C').NRGBA, "art/crags.png": ridge(32, 'm', 'l').NRGBA,
	}
}

// platformerSounds is demoSounds for examples/platformer.
func platformerSounds() map[string][]byte {
	const step = 170
	stroll := silence(32*step).
		play(bell, step, 160, 4, "G4 . B4 D5 E5 - D5 . C5 . E5 C5 B4 - G4 . A4 . C5 E5 D5 - B4 G4 A4 B4 A4 F#4 G4 - . .").
		play(hum, 2*step, 0, 4, "G2 D3 G2 D3 C3 G3 G2 D3 A2 E3 G2 D3 D3 A2 G2 D3")
	return map[string][]byte{
		"sound/jump.wav":   silence(120).tone(hum, 0, 120, 320, 720, 2).wav(),
		"sound/coin.wav":   silence(240).play(bell, 55, 120, 2, "D6 G6").wav(),
		"sound/ouch.wav":   silence(300).tone(reed, 0, 300, 620, 110, 3).tone(hiss, 0, 90, 3000, 900, 2).wav(),
		"sound/boing.wav":  silence(300).tone(reed, 0, 300, 120, 760, 2).wav(),
		"sound/flag.wav":   silence(560).play(bell, 80, 230, 2, "G4 B4 D5 G5").wav(),
		"sound/stroll.wav": stroll.wav(),
	}
}

// chick's frames are: standing, blinking, two steps, rising and falling.
func chick(frame int) picture {
	p, bob := blank(16, 16), frame/3%2*(1-frame/4)
	p.lump(7, 9-bob, 6, 5, "oyy")
	p.box(6, 2-bob, 2, 2, 'r')
	p.box(12, 8-bob, 3, 2, 'r')
	p.box(10, 6-bob+frame%2*(1-min(frame/2, 1)), 1, 2, 'k')
	p.oval(5, [...]int{10, 10, 10, 9, 11, 7}[frame], 3, 2, 'o')
	p = p.outlined('k')
	for _, x := range [...][2]int{{4, 8}, {4, 8}, {2, 10}, {5, 7}, {3, 6}, {6, 10}}[frame] {
		p.box(x, 14, 1, 2, 'r')
		p.dot(x+1, 15, 'r')
	}
	return p
}

func coin(frame int) picture {
	p, radius := blank(16, 16), [...]int{4, 3, 1, 3}[frame]
	p.oval(8, 8, radius, 5, 'y')
	p.box(8, 6, 1, 4, 'o')
	p.box(8-radius+radius/3, 6, 1, 2, 'w')
	return p.outlined('n')
}

func spikes() picture {
	p := blank(16, 16)
	p.each(func(x, y int) {
		if abs(2*(x%8)-7) <= y-7 && y < 15 {
			p.dot(x, y, "wl"[x%8/4])
		}
	})
	return p.outlined('k')
}

func coil(frame int) picture {
	p, top := blank(16, 16), 8-6*frame
	for y := top; y < 15; y++ {
		p.box(4+y%2*2, y, 6, 1, "lm"[y%2])
	}
	p.box(2, top, 12, 3, 'r')
	p.box(3, top, 10, 1, 'o')
	return p.outlined('k')
}

// pennant's first frame is furled, and the others wave.
func pennant(frame int) picture {
	p := blank(16, 16)
	p.box(3, 1, 1, 15, 'w')
	for x := range 9 {
		if frame > 0 {
			p.box(4+x, 1+x/3+(x/2+frame)%2, 1, 7-x*2/3, 'r')
		} else if x < 4 {
			p.box(4+x, 7+x, 1, 6-x, 'l')
		}
	}
	return p.outlined('k')
}

func signpost() picture {
	p := blank(16, 16)
	p.box(6, 1, 2, 15, 'n')
	for y := range 7 {
		p.box(1, 2+y, 14-abs(y-3), 1, 'T')
		p.dot(11-abs(y-3), 2+y, 'r')
	}
	p.box(3, 5, 8, 1, 'r')
	return p.outlined('k')
}

func nest() picture {
	p := blank(16, 16)
	p.lump(5, 8, 3, 4, "cCw")
	p.lump(10, 8, 3, 4, "cCw")
	p.lump(8, 13, 7, 4, "ntT")
	return p.outlined('k')
}

func burr(frame int) picture {
	p := blank(16, 16)
	for _, tip := range [2][4][2]int{{{7, 1}, {7, 13}, {1, 7}, {13, 7}}, {{3, 3}, {11, 3}, {3, 11}, {11, 11}}}[frame] {
		p.box(tip[0], tip[1], 2, 2, 'w')
	}
	p.lump(8, 8, 5, 5, "RRr")
	p.box(5, 7, 2, 2, 'y')
	p.box(9, 7, 2, 2, 'y')
	return p.outlined('k')
}

func lift() picture {
	p := blank(48, 10)
	p.box(1, 1, 46, 5, 't')
	p.box(1, 1, 46, 1, 'T')
	for x := 4; x < 48; x += 12 {
		p.box(x, 1, 3, 8, 'm')
		p.dot(x+1, 3, 'w')
	}
	return p.outlined('k')
}

// land has a row of turf, a row of snow, and a row of odds and ends. In the first two, a tile's column says which of
// its sides are open: 1 for the top, 2 for the left and 4 for the right.
func land() picture {
	sheet := blank(128, 48)
	for row, inks := range []string{"NntGhH", "dpmlCw"} {
		sheet.stamp(animate(8, func(open int) picture { return soil(open, inks) }), 0, 16*row)
	}
	odds := blank(128, 16)
	odds.box(0, 0, 16, 5, 'N') // a plank
	odds.box(0, 1, 15, 3, 't')
	odds.box(0, 1, 15, 1, 'T')
	for x := 19; x < 30; x += 2 { // a tuft
		odds.box(x, 11+noise(x, 0, 3)%4, 1, 5, 'G')
	}
	odds.box(39, 10, 1, 6, 'G') // a flower
	odds.oval(39, 9, 3, 3, 'w')
	odds.box(38, 8, 2, 2, 'o')
	odds.lump(56, 14, 8, 8, "gGh") // a bush
	odds.lump(72, 15, 6, 5, "mlw") // a stone
	for y := range 14 {            // a fir
		odds.box(87-y%5-y/4, y, 2+2*(y%5+y/4), 1, "wGGgg"[y%5])
	}
	odds.box(87, 14, 2, 2, 'N')
	return sheet.stamp(odds, 0, 32)
}

// soil takes three inks for the earth and three for what covers it, each from dark to light.
func soil(open int, inks string) picture {
	p, top := blank(16, 16), open&1 != 0
	p.each(func(x, y int) {
		edge, cover := 16, 4+noise(x/2, 0, 5)%3
		if open&2 != 0 {
			edge = x
		}
		if open&4 != 0 {
			edge = min(edge, 15-x)
		}
		switch grain := noise(x/2, y/2, 7) % 19; {
		case top && edge+y < 2:
		case top && y < cover:
			p.dot(x, y, inks[5-min(2, (y+1)/3+y/(cover-1))])
		case edge == 0 || top && y == cover || grain == 0:
			p.dot(x, y, inks[0])
		case grain == 1:
			p.dot(x, y, inks[2])
		default:
			p.dot(x, y, inks[1])
		}
	})
	return p
}

func sky(inks string) picture {
	p := blank(16, 180)
	p.each(func(x, y int) { p.dot(x, y, inks[min(len(inks)-1, (y*y*16*(len(inks)-1)/(180*180)+dither(x, y))/16)]) })
	return p
}

func clouds() picture {
	p := blank(320, 80)
	for n := range 4 {
		cloud := blank(48, 14)
		cloud.oval(12, 13, 11, 6, 'w')
		cloud.oval(23+n, 11, 10, 8+n%3, 'w')
		cloud.oval(36, 14, 11, 6, 'w')
		p.stamp(cloud, 80*n+n*n*3, 8+noise(n, 0, 4)%56)
	}
	return p
}

// ridge is a skyline whose ends meet, with peaks about size pixels apart.
func ridge(size int, body, rim ink) picture {
	p := blank(384, 200)
	for x := range 384 {
		top := (swell(x+384, 0, size, 2)*(384-x) + swell(x, 0, size, 2)*x) / 384 * 2 / 3
		p.box(x, top+10, 1, 200, rim)
		p.box(x, top+13, 1, 200, body)
	}
	return p
}
