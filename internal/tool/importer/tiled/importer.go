package tiled

import (
	"context"
	"path"
	"slices"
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
	if job.Standalone() && !slices.ContainsFunc(c.entities, func(e *entity) bool { return e.Components["Camera"] != nil }) {
		c.entities = append(c.entities, &entity{Name: c.newName("camera", 2), from: c.root, Components: job.Camera(c.bounds, c.cell)})
	}
	scene, err := c.scene()
	if err != nil {
		return nil, err
	}
	result := &importer.Result{Data: scene, Extension: ".json", Warnings: c.allWarnings()}
	for _, e := range c.entities {
		result.Origins = append(result.Origins, e.from.fault(""))
	}
	return result, nil
}
