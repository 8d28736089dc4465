package art

import (
	_ "embed"
	"strings"
)

//go:embed sprites.txt
var spriteText string

type figures map[string]picture

func readFigures() figures {
	all := figures{}
	for block := range strings.SplitSeq(strings.ReplaceAll(spriteText, "\r", ""), "\n\n") {
		lines := strings.Fields(block)
		rows := lines[1:]
		p := blank(len(rows[0]), len(rows))
		p.each(func(x, y int) { p.dot(x, y, rows[y][x]) })
		all[lines[0]] = p
	}
	return all
}

// A pose is how far the body sinks, and where each foot is from its place at rest.
type pose struct{ sink, leftX, leftY, rightX, rightY int }

func standing() []pose { return []pose{{}, {sink: 1}} }
func striding() []pose {
	return []pose{{1, -2, 0, 2, -1}, {0, 0, -1, 0, 0}, {1, 2, 0, -2, -1}, {0, 0, 0, 0, -1}}
}
func marching() []pose {
	return []pose{{1, 0, 0, 0, -1}, {0, 0, 0, 0, -2}, {1, 0, -1, 0, 0}, {0, 0, -2, 0, 0}}
}

// walk gives a body legs, in frames of 16 by 18.
func walk(body picture, legs ink, poses []pose) (frames []picture) {
	for _, at := range poses {
		p := blank(16, 18)
		p.box(5+at.leftX, 12+at.leftY, 2, 3, legs)
		p.box(9+at.rightX, 12+at.rightY, 2, 3, legs)
		frames = append(frames, p.stamp(body, 0, 1+at.sink).outlined('k').shadowed(15, 6, 2))
	}
	return frames
}

// hero has frames 0-1 standing, 2-5 walking right, 6-9 down, 10-13 up, 14 hurt and 15 fallen.
func hero(f figures) picture {
	frames := walk(f["side"], 'n', append(standing(), striding()...))
	frames = append(frames, walk(f["front"], 'n', marching())...)
	frames = append(frames, walk(f["back"], 'n', marching())...)
	fallen := blank(16, 18)
	f["front"].each(func(x, y int) { fallen.SetNRGBA(2+y, x+3, f["front"].NRGBAAt(x, y)) })
	return strip(append(frames, flash(frames[1]), fallen.outlined('k'))...)
}

func flash(p picture) picture { return p.recolored("bcCBNntsRroy", "wwwwwwwwwwww") }

// villagers has three people, each standing, sunk, and then in two frames with their arms up.
func villagers(f figures) picture {
	var frames []picture
	for _, colors := range []string{"nrRs", "lhgs", "kmpt"} {
		calm, waving := f["villager"].clone(), f["villager"].clone()
		for _, x := range []int{4, 11} {
			calm.box(x, 8, 1, 2, 's')
			waving.dot(x, 7, 'r')
		}
		waving.box(3, 4, 1, 3, 's')
		waving.box(12, 4, 1, 3, 's')
		frames = append(frames, walk(calm.recolored("nrRs", colors), 'N', standing())...)
		frames = append(frames, walk(waving.recolored("nrRs", colors), 'N', marching()[1:3])...)
	}
	return strip(frames...)
}

// imp has frames 0-3 running and 4 hurt.
func imp(f figures) picture {
	frames := walk(f["imp"], 'R', striding())
	return strip(append(frames, flash(frames[1]))...)
}

// tongue draws a flame that stands on the bottom of an area. Its frames loop after six.
func (p picture) tongue(left, top, width, height, frame int, inks string) {
	sway := [6]int{0, 2, 3, 0, -2, -3}
	for y := range height {
		rise := 100 * (height - 1 - y) / height
		half := min(55+2*rise, (100-rise)*135/100, 100) * width / 2
		lean := sway[(frame+y/3)%6] * rise * width / 20
		for x := range width {
			heat := half - abs(100*x+50-50*width-lean) - noise(x/2, (y/2+2*frame)%12, 2)%(40+rise*width/5)
			if heat > 0 {
				p.dot(left+x, top+y, inks[min(len(inks)-1, heat*len(inks)*2/(100*width+rise*width/2))])
			}
		}
	}
}

func flames() picture {
	return animate(6, func(n int) picture {
		p := blank(16, 24)
		p.tongue(1, 0, 14, 24, n, "royw")
		return p
	})
}

// wisp has the frames of an imp.
func wisp() picture {
	return animate(5, func(n int) picture {
		p := blank(16, 18)
		p.tongue(2, 0, 12, 14, n*3/2, "oyww")
		p.box(6, 8, 1, 3, 'k')
		p.box(10, 8, 1, 3, 'k')
		if n == 4 {
			p = flash(p)
		}
		return p.outlined('R').shadowed(16, 4, 1)
	})
}

// oldEmber has frames 0-5 burning and 6 hurt.
func oldEmber() picture {
	return animate(7, func(n int) picture {
		p, body, bob := blank(48, 56), blank(48, 56), [7]int{0, 0, 1, 2, 2, 1, 1}[n]
		p.tongue(4, 8+bob, 18, 28, n+2, "royw")
		p.tongue(26, 8+bob, 18, 28, n+4, "royw")
		p.tongue(11, bob, 26, 32, n, "royw")
		body.lump(24, 35, 17, 14, "kNR")
		body.each(func(x, y int) {
			if body.has(x, y) && abs(swell(x, y, 6, 3)-50) < 3 {
				body.dot(x, y, 'r')
			}
		})
		for _, side := range []int{-1, 1} {
			body.lump(24+side*19, 42-bob, 4, 4, "NRr")
			body.oval(24+side*7, 32, 4, 3, 'y')
			body.box(23+side*6, 31, 2, 3, 'k')
			for i := range 9 {
				body.box(24+side*(3+i), 29-i/3, 1, 2, 'k')
			}
		}
		body.oval(24, 41, 9, 3+bob/2, 'o')
		body.oval(24, 42, 6, 2, 'y')
		for x := 17; x < 31; x += 4 {
			body.box(x, 37, 2, 3, 'k')
		}
		if n == 6 {
			body = body.recolored("NRr", "mlC")
		}
		return p.stamp(body.outlined('k'), 0, bob).shadowed(52, 16, 3)
	})
}

// items has a heart, a key, a drop and a fireball.
func items(f figures) picture {
	return strip(centred(f["heart"], 16).outlined('k'), centred(f["key"], 16).outlined('k'), centred(f["drop"], 16), centred(f["fireball"], 16).outlined('R'))
}

func centred(p picture, size int) picture {
	return blank(size, size).stamp(p, (size-p.Rect.Dx())/2, (size-p.Rect.Dy())/2)
}

// heartPanel has six holes in the shape of hearts, for a bar to show through.
func heartPanel(f figures) picture {
	p, heart := blank(60, 14), f["heart"]
	p.box(0, 1, 60, 12, 'k')
	p.box(1, 0, 58, 14, 'k')
	for i := range 6 {
		heart.each(func(x, y int) {
			if heart.has(x, y) {
				p.SetNRGBA(4+9*i+x, 4+y, faint('w', 0))
			}
		})
		p.SetNRGBA(5+9*i, 5, faint('w', 150))
	}
	return p
}

// splash is a ring of steam that opens and thins.
func splash() picture {
	return animate(4, func(n int) picture {
		p := blank(24, 24)
		p.each(func(x, y int) {
			if r := reach(x, y, 12, 12, 6+2*n, 6+2*n); r < 100 && r >= 25+n*16 && noise(x/2, y/2, n)%6 > n {
				p.dot(x, y, "Ccll"[n])
			}
		})
		return p
	})
}

// speck is a body of the swarm: a drop, a drop that has been touched, and a spark.
func speck() picture {
	return animate(3, func(n int) picture {
		p := blank(2, 2)
		p.box(0, 0, 2, 2, "bCo"[n])
		return p
	})
}
