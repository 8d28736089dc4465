package art

import "image"

func questPictures(f figures) map[string]*image.NRGBA {
	cell := func(p picture) picture { return blank(16, 16).stamp(p, -4, -4) }
	grass := cell(ground('g', 'G', 'h'))
	bush := grass.clone()
	bush.lump(8, 8, 8, 8, "GhH")
	return map[string]*image.NRGBA{
		"art/tiles.png":  strip(grass, bush, cell(speckled(16, "tTn")), cell(cobbles(18, 'k', 'd')), cell(cobbles(19, 'm', 'd')), cell(cobbles(20, 'l', 'm'))).NRGBA,
		"art/things.png": strip(coin(0), centred(f["heart"], 16).outlined('k'), pot(), crate(), handBell(), centred(f["crystal"], 16).outlined('k')).NRGBA,
		"art/folk.png":   villagers(f).NRGBA, "art/imp.png": imp(f).NRGBA,
	}
}

func pot() picture {
	p := blank(16, 16)
	p.lump(8, 10, 6, 5, "ntT")
	p.box(5, 3, 6, 3, 't')
	p.box(6, 3, 4, 1, 'N')
	return p.outlined('k')
}

func crate() picture {
	p := blank(16, 16)
	p.box(1, 1, 14, 14, 't')
	p.box(3, 3, 10, 10, 'n')
	for i := range 10 {
		p.box(3+i, 3+i, 2, 1, 't')
	}
	return p.outlined('k')
}

func handBell() picture {
	p := blank(16, 16)
	p.lump(8, 8, 4, 6, "oyw")
	p.box(3, 11, 10, 2, 'y')
	p.box(7, 13, 2, 2, 'o')
	return p.outlined('k')
}

func adventurer(f figures) []byte {
	return aseprite(hero(f).recolored("bcB", "hHg"), clip{"stand", 0, 1}, clip{"walk", 2, 5}, clip{"down", 6, 9}, clip{"up", 10, 13})
}

func guard(f figures) []byte {
	return aseprite(hero(f).recolored("yobcB", "lmRrN"), clip{"stand", 0, 1}, clip{"walk", 2, 5})
}
