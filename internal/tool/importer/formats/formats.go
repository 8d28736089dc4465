// Package formats lists the editors' formats that the flint command reads.
package formats

import (
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/aseprite"
	"github.com/flintecs/flint/internal/tool/importer/atlas"
	"github.com/flintecs/flint/internal/tool/importer/bmfont"
	"github.com/flintecs/flint/internal/tool/importer/ldtk"
	"github.com/flintecs/flint/internal/tool/importer/tiled"
)

// All returns an importer for each format.
func All() importer.Formats {
	return importer.Formats{
		tiled.Importer{},
		&ldtk.Importer{},
		aseprite.Importer{},
		atlas.Importer{},
		bmfont.Importer{},
	}
}
