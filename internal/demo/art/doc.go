// Package art draws the pictures and synthesises the sounds of the demo and the examples. After a change, run
//
//	go generate ./internal/demo/art
//
// Figures are drawn as text in sprites.txt, a letter for each colour of the palette; buildings, tiles and skies are
// drawn by code. All arithmetic is on integers, so every machine makes the same pixels and samples.
package art

import "image"

//go:generate go run ./generate ../../..

// demoPictures returns each picture by its path in the game's folder.
func demoPictures() map[string]*image.NRGBA {
	figures := readFigures()
	all := map[string]picture{
		"hero": hero(figures), "villagers": villagers(figures), "imp": imp(figures), "wisp": wisp(), "ember": oldEmber(),
		"items": items(figures), "hearts": heartPanel(figures), "flame": flames(), "splash": splash(), "speck": speck(),
		"house-thatch": house(thatch), "house-slate": house(slate), "house-tile": house(clay), "shed": shed(), "hay": hay(),
		"tree": tree(), "spring": spring(), "vent": vent(), "arch": arch(), "gate": gate(), "boulder": boulder(), "bumper": bumper(),
		"grass": ground('g', 'G', 'h'), "floor": ground('p', 'd', 'm'), "tiles": tiles(figures),
		"glow": glow(), "puff": puff(), "vignette": vignette(),
		"dusk": landscape("kdpRro", true), "dawn": landscape("BbclsT", false), "logo": logo("CINDERWICK"),
	}
	files := map[string]*image.NRGBA{}
	for name, p := range all {
		files["art/"+name+".png"] = p.NRGBA
	}
	return files
}

// demoSounds returns each WAV file by its path in the game's folder.
func demoSounds() map[string][]byte {
	files := map[string][]byte{}
	for _, group := range []map[string]track{effects(), music()} {
		for name, t := range group {
			files["sound/"+name+".wav"] = t.wav()
		}
	}
	return files
}
