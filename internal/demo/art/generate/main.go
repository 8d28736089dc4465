// Generate writes the pictures and sounds of the demo and the examples, given the top folder of the module.
package main

import (
	"bytes"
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
	for dir, assets := range art.Games() {
		if err := write(filepath.Join(os.Args[1], dir), assets.Pictures, assets.Files); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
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
