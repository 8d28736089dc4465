// Generate writes the pictures and sounds of the demo and the platformer, given the top folder of the module.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"

	"github.com/flintecs/flint/internal/demo/art"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: generate ROOT")
		os.Exit(2)
	}
	err := errors.Join(
		write(filepath.Join(os.Args[1], "web/demo"), art.Pictures(), art.Sounds()),
		write(filepath.Join(os.Args[1], "examples/platformer"), art.PlatformerPictures(), art.PlatformerSounds()))
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func write(dir string, pictures map[string]*image.NRGBA, files map[string][]byte) error {
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	for name, picture := range pictures {
		var data bytes.Buffer
		if err := encoder.Encode(&data, picture); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		files[name] = data.Bytes()
	}
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
