package view

import (
	"fmt"

	"github.com/flintecs/flint/internal/asset/sheet"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/scenes"
)

// Panel draws a box of a colour, or a nine-slice image, behind its entity's children. With a Layout it has that size.
type Panel struct {
	Color  Color   `json:"color" doc:"Its colour, or the tint of its image. With neither it is dark, with a thin edge."`
	Image  string  `json:"image" ref:"image" doc:"A nine-slice image: its corners keep their size, and the rest is stretched."`
	Border int     `json:"border" validate:"gte=0" doc:"The pixels at each edge of the image that are not stretched. The default is the sheet's nine-slice, or else a third."`
	Width  float64 `json:"width" validate:"gte=0" doc:"In pixels. The default is that of the entity's Layout."`
	Height float64 `json:"height" validate:"gte=0" doc:"In pixels. The default is that of the entity's Layout."`
	Layer  int     `json:"layer" validate:"gte=-32768,lte=32767" doc:"Higher layers are drawn over lower ones."`
	Hidden bool    `json:"hidden" doc:"Not drawn. It still takes its room in a Layout."`
}

// Check reports a bad colour.
func (p *Panel) Check(report func(field, problem string)) { p.Color.check("color", report) }

func checkPanels(r *scenes.Review) {
	for at, p := range scenes.Each[Panel](r) {
		checkBorder(r, at, p.Image, p.Border)
	}
}

func checkBorder(r *scenes.Review, at scenes.Site, image string, border int) {
	asset := r.Asset(image)
	size, ok := imageSize(asset)
	if from, isSheet := asset.(*sheet.Sheet); isSheet && len(from.NineSlices) > 1 {
		at.Fault("image", image+" has several nine-slices; pick one, as in "+suggest.Quote(image+"#"+nameOf(from, from.NineSlices[0])))
	} else if f := from.NineSlice(); f != nil {
		size = f.Size
	}
	if ok && 2*border >= min(size.X, size.Y) {
		at.Fault("border", fmt.Sprintf("two borders of %d leave no middle in %s, which is %d by %d", border, image, size.X, size.Y))
	}
}
