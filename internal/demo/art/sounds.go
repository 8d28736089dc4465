package art

import "strings"

func effects() map[string]track {
	return map[string]track{
		"spray":  silence(110).tone(hiss, 0, 110, 5000, 2500, 3).tone(hum, 0, 60, 500, 900, 1),
		"steam":  silence(280).tone(hiss, 0, 280, 9000, 4000, 3).tone(hum, 0, 120, 700, 160, 3),
		"hit":    silence(70).tone(reed, 0, 70, 420, 200, 2).tone(hiss, 0, 50, 6000, 3000, 1),
		"hurt":   silence(280).tone(reed, 0, 280, 380, 70, 3).tone(hiss, 0, 120, 2000, 500, 2),
		"boom":   silence(750).tone(hiss, 0, 750, 1100, 90, 4).tone(hum, 0, 400, 110, 35, 3),
		"flare":  silence(380).tone(hiss, 0, 380, 400, 3200, 3).tone(reed, 0, 200, 90, 180, 1),
		"warp":   silence(380).tone(hum, 0, 140, 200, 700, 2).tone(hum, 90, 140, 300, 1000, 2).tone(bell, 180, 200, 450, 1200, 2),
		"saved":  silence(560).play(bell, 80, 230, 2, "D5 F#5 A5 D6"),
		"pickup": silence(300).play(bell, 70, 150, 2, "A5 E6"),
		"locked": silence(240).play(reed, 100, 20, 2, "D3 A#2"),
		"select": silence(130).play(bell, 40, 40, 2, "D5 A5"),
		"lose":   silence(1500).play(reed, 220, 150, 2, "A4 G4 F4 D4 - -").play(hum, 220, 150, 2, "F3 - A#2 D3 - -"),
	}
}

func music() map[string]track {
	return map[string]track{"hearth": hearth(), "alarm": alarm(), "deep": deep()}
}

// hearth is a slow waltz for the menus.
func hearth() track {
	const step = 270
	return silence(48*step).
		play(bell, step, 300, 5, `A4 - D5 - F5 -   E5 - - D5 C5 -   D5 - A#4 - F4 -   A4 - - - . .
			A#4 - D5 - G5 -   F5 - - E5 D5 -   E5 - C#5 - A4 -   D5 - - - . .`).
		play(hum, step, 400, 3, `D3 A3 F4 A3 D4 A3   C3 G3 E4 G3 C4 G3   A#2 F3 D4 F3 A#3 F3   F3 A3 C4 A3 F4 C4
			G3 A#3 D4 A#3 G4 D4   D3 A3 F4 A3 D4 A3   A2 E3 C#4 E3 A3 E3   D3 A3 D4 F4 D4 A3`)
}

// alarm hurries the player round the village.
func alarm() track {
	const step = 190
	bar := func(root, fifth string) string { return strings.Repeat(root+" . "+fifth+" "+root+" ", 2) }
	return silence(64*step).
		play(reed, step, 60, 4, `D4 . F4 A4 D5 - A4 F4   G4 - E4 G4 C5 - G4 E4   F4 - D4 F4 A#4 - A4 G4   A4 - - E4 A4 G4 F4 E4
			D4 . F4 A4 D5 - E5 F5   E5 - C5 G4 C5 - D5 E5   D5 - A#4 G4 E4 G4 C#5 E5   D5 - A4 - D4 - . .`).
		play(bell, step, 30, 5, bar("D3", "A3")+bar("C3", "G3")+bar("A#2", "F3")+bar("A2", "E3")+
			bar("D3", "A3")+bar("C3", "G3")+"G3 . D3 G3 A2 . E3 A2 "+bar("D3", "A3")).
		drums(step, "x.t.x.tt")
}

// deep is for under the mountain.
func deep() track {
	const step = 200
	return silence(64*step).
		play(reed, step, 40, 4, strings.Repeat("D3 . D3 F3 . D3 G#3 G3 ", 4)+strings.Repeat("A#2 . A#2 D3 . A#2 F3 E3 ", 2)+strings.Repeat("A2 . A2 C#3 . A2 E3 G3 ", 2)).
		play(bell, step, 500, 4, `D5 - - . . . A4 .   G#4 - - . . . . .   D5 - - . F5 - E5 .   A4 - - . . . . .
			F5 - - . D5 - A#4 .   E5 - - . D5 - . .   C#5 - - . E5 - G5 .   A5 - - . . . . .`).
		drums(step, "x..x..t.")
}

// drums repeats a pattern to the end of the track: x is a thump, and t a tap.
func (t track) drums(step int, pattern string) track {
	for i := 0; i*step*sampleRate/1000 < len(t); i++ {
		switch pattern[i%len(pattern)] {
		case 'x':
			t.tone(hum, i*step, 110, 130, 45, 6)
		case 't':
			t.tone(hiss, i*step, 50, 7000, 5000, 2)
		}
	}
	return t
}
