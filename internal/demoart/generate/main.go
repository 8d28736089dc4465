// Generate writes the demo's pictures and sounds into the game folder that it is given.
package main

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"path/filepath"

	"github.com/flintecs/flint/internal/demoart"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: generate GAME")
		os.Exit(2)
	}
	if err := write(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func write(dir string) error {
	files, encoder := demoart.Sounds(), png.Encoder{CompressionLevel: png.BestCompression}
	for name, picture := range demoart.Pictures() {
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
