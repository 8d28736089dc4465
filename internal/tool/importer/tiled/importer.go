package tiled

import (
	"context"
	"path"
	"strings"

	"github.com/flintecs/flint/internal/data/charset"
	"github.com/flintecs/flint/internal/tool/importer"
)

// Importer converts a map into a scene.
type Importer struct{}

// Extensions implements [importer.Importer].
func (Importer) Extensions() []string { return []string{".tmx", ".tmj"} }

// Detect knows a map that was saved as .json or .xml.
func (Importer) Detect(name string, data []byte) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".json":
		return isJSONMap(data)
	case ".xml":
		text := charset.Decode(data)
		return strings.Contains(text, "<map ") && strings.Contains(text, "tilewidth")
	}
	return false
}

// Parts returns nothing, since a map is one scene.
func (Importer) Parts([]byte) []string { return nil }

// Convert implements [importer.Importer].
func (Importer) Convert(ctx context.Context, job *importer.Job) (*importer.Result, error) {
	c := newConverter(ctx, job)
	if err := c.convert(); err != nil {
		return nil, err
	}
	c.AddCamera(c.root.place(), c.bounds, c.cell)
	return c.Result()
}
