// Kagecheck compiles shaders for the flint command, which does not link Ebitengine. It needs no display.
//
// It reads a JSON list of sources, and writes a list of what the compiler said of each.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
)

func main() {
	var sources []string
	if err := json.NewDecoder(os.Stdin).Decode(&sources); err != nil {
		log.Fatal(err)
	}
	said := make([]string, len(sources))
	for i, source := range sources {
		if _, err := ebiten.NewShader([]byte(source)); err != nil {
			said[i] = err.Error()
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(said); err != nil {
		log.Fatal(err)
	}
}
