package ldtk

import (
	"bytes"
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/flintecs/flint/internal/data/charset"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/levels"
)

// Importer converts a level of a project into a scene. The zero value is ready.
type Importer struct {
	mu sync.Mutex
	// recent saves parsing a project again for each of its levels.
	recent []*document
}

// Extensions implements [importer.Importer].
func (*Importer) Extensions() []string { return []string{".ldtk", ".ldtkl"} }

// Detect knows a project that was saved as .json.
func (*Importer) Detect(name string, data []byte) bool {
	const headerBytes = 512
	if !strings.EqualFold(path.Ext(name), ".json") {
		return false
	}
	header := charset.Decode(data[:min(len(data), headerBytes)])
	return strings.Contains(header, `"__header__"`) && strings.Contains(header, `"LDtk Project JSON"`)
}

// Parts lists the identifiers of the levels.
func (im *Importer) Parts(data []byte) (ids []string) {
	r := reader{&levels.Report{}}
	if p := r.project("", im.parse(data)); p != nil {
		for _, l := range p.levels {
			ids = append(ids, l.id)
		}
	}
	return ids
}

// Convert implements [importer.Importer].
func (im *Importer) Convert(ctx context.Context, job *importer.Job) (*importer.Result, error) {
	c := newConverter(ctx, job)
	c.settings = c.readSettings(job)
	if c.project = c.reader.project(job.File, im.parse(job.Data)); c.project != nil {
		c.convert()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return c.Result()
}

func (im *Importer) parse(data []byte) *document {
	const kept = 4
	im.mu.Lock()
	defer im.mu.Unlock()
	if i := slices.IndexFunc(im.recent, func(d *document) bool { return bytes.Equal(d.data, data) }); i >= 0 {
		return im.recent[i]
	}
	d := parse(data)
	im.recent = append([]*document{d}, im.recent[:min(len(im.recent), kept-1)]...)
	return d
}
