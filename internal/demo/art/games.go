package art

import "image"

// Assets is what is made for one game, by path in its folder.
type Assets struct {
	Pictures map[string]*image.NRGBA
	// Files has the sounds and the Aseprite files.
	Files map[string][]byte
}

// Games returns the assets of each game, by its folder in the module.
func Games() map[string]Assets {
	demo, platformer, figures := demoSounds(), platformerSounds(), readFigures()
	sounds := func(names ...string) map[string][]byte {
		files := map[string][]byte{}
		for _, name := range names {
			path := "sound/" + name + ".wav"
			if files[path] = demo[path]; files[path] == nil {
				files[path] = platformer[path]
			}
		}
		return files
	}
	quest := sounds("hit", "hurt", "spray", "coin", "saved", "locked", "select")
	quest["art/hero.aseprite"], quest["art/guard.aseprite"] = adventurer(figures), guard(figures)
	return map[string]Assets{
		"web/demo":            {demoPictures(), demo},
		"examples/platformer": {platformerPictures(), platformer},
		"examples/breakout":   {Files: sounds("hit", "select", "hurt", "saved")},
		"examples/pong":       {Files: sounds("hit", "pickup", "saved")},
		"examples/horde":      {Files: sounds("hit", "hurt", "boom", "saved")},
		"examples/quest":      {questPictures(figures), quest},
		"examples/flappy": {map[string]*image.NRGBA{
			"art/chick.png": animate(6, chick).NRGBA, "art/sky.png": sky("cCw").NRGBA,
			"art/clouds.png": clouds().NRGBA, "art/hills.png": ridge(48, 'H', 'C').NRGBA,
		}, sounds("jump", "coin", "ouch", "flag")},
	}
}
