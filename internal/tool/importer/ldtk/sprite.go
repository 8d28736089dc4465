package ldtk

import (
	"image"
	"maps"

	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/spatial"
)

// mostPieces bounds the Sprites of one repeated or nine-slice tile. Each counts as pieceCost cells.
const mostPieces, pieceCost = 1024, 256

// piece is a part of an image, stretched over a rectangle.
type piece struct {
	source   image.Rectangle
	at, size spatial.Vec
}

func (p piece) middle() spatial.Vec { return p.at.Add(p.size.Scale(0.5)) }

// fill sets a Sprite's source and scale.
func (p piece) fill(sprite fields) {
	sprite["source"] = rectangle(p.source)
	levels.SetIf(sprite, "scaleX", levels.Tidy(p.size.X/float64(p.source.Dx())), 1)
	levels.SetIf(sprite, "scaleY", levels.Tidy(p.size.Y/float64(p.source.Dy())), 1)
}

// addSprite draws an entity's tile, unless that only stands in for a look that its prefab or its fields give it.
func (c *converter) addSprite(a *actor, def node, e *levels.Entity, base importer.Prefab, look fields) {
	sprite := levels.Stacked(look, base["Sprite"], "layer", "hidden", "opacity")
	if base["Sprite"]["image"] != nil || e.Field("Sprite", "image") != nil {
		e.Fill("Sprite", sprite)
		return
	}
	given, set := e.Components["Sprite"]
	wanted := base["Sprite"] != nil || given != nil
	if set && given == nil || !wanted && (base["Shape"] != nil || e.Components["Shape"] != nil || c.Job.Game.HasChildren(e.Prefab)) {
		return
	}
	path, pieces := c.piecesOf(a, def)
	if len(pieces) == 0 {
		return
	}
	if len(pieces) > mostPieces || len(pieces) > 1 && wanted {
		c.warn(a.node, "a repeated or nine-slice tile is stretched instead, where it takes more than %d pieces or the entity has a Sprite of its own", mostPieces)
		pieces = []piece{{source: c.tileRect(a.get("__tile")), size: a.size}}
	}
	sprite["image"] = c.Job.Link(path)
	if len(pieces) == 1 {
		p := pieces[0]
		p.fill(sprite)
		origin := times(a.size.Scale(0.5).Sub(p.middle()), spatial.Vec{X: float64(p.source.Dx()) / p.size.X, Y: float64(p.source.Dy()) / p.size.Y})
		levels.SetIf(sprite, "origin", levels.Pair(origin), [2]float64{})
		e.Fill("Sprite", sprite)
		return
	}
	if !c.spend(a.node, image.Rect(0, 0, pieceCost, len(pieces))) {
		return
	}
	for _, p := range pieces {
		own := maps.Clone(sprite)
		p.fill(own)
		e.Children = append(e.Children, &levels.Entity{Components: fields{"Transform": levels.Transform(p.middle().Sub(a.size.Scale(0.5)), 0), "Sprite": own}})
	}
}

// piecesOf returns an entity's tile as the editor fits it in, measured from the entity's top left corner.
func (c *converter) piecesOf(a *actor, def node) (path string, pieces []piece) {
	shown := a.get("__tile")
	if !shown.given() {
		return "", nil
	}
	set, _ := c.tileset(shown, "tilesetUid") // a built-in icon only marks the entity in the editor
	if set == nil {
		return "", nil
	}
	source := c.tileRect(shown).Intersect(image.Rectangle{Max: set.size})
	if source.Empty() || set.animated {
		c.warn(a.node, "an entity's tile is not drawn if it lies outside its image, or is from an Aseprite file of several frames")
		return "", nil
	}
	whole := vec(source.Size())
	scaleX, scaleY := a.size.X/whole.X, a.size.Y/whole.Y
	about := func(part, size spatial.Vec) []piece {
		cut := wholePixels(vec(source.Min).Add(times(whole.Sub(part), a.pivot)), part).Intersect(source)
		if cut.Empty() {
			cut = source
		}
		return []piece{{cut, times(a.size.Sub(size), a.pivot), size}}
	}
	switch c.text(def, "tileRenderMode") {
	case "Stretch":
		return set.path, about(whole, a.size)
	case "Cover":
		return set.path, about(a.size.Scale(1/max(scaleX, scaleY)), a.size)
	case "FullSizeCropped", "Crop":
		part := spatial.Vec{X: min(a.size.X, whole.X), Y: min(a.size.Y, whole.Y)}
		return set.path, about(part, part)
	case "FullSizeUncropped":
		return set.path, about(whole, whole)
	case "Repeat":
		return set.path, nineSlice(source, round(a.size), [4]float64{})
	case "NineSlice":
		var borders [4]float64
		c.numbers(def, "nineSliceBorders", borders[:])
		return set.path, nineSlice(source, round(a.size), borders)
	}
	return set.path, about(whole, whole.Scale(min(scaleX, scaleY)))
}

func (c *converter) tileRect(n node) image.Rectangle {
	if n.get("srcRect").given() { // before LDtk 1.0
		var r [4]float64
		c.numbers(n, "srcRect", r[:])
		return wholePixels(spatial.Vec{X: r[0], Y: r[1]}, spatial.Vec{X: r[2], Y: r[3]})
	}
	corner := image.Pt(c.whole(n, "x", -largest, largest), c.whole(n, "y", -largest, largest))
	return image.Rect(0, 0, c.whole(n, "w", 0, largest), c.whole(n, "h", 0, largest)).Add(corner)
}

// nineSlice keeps the corners of a source and repeats the rest. The borders go clockwise from the top. It stops one
// past mostPieces.
func nineSlice(source image.Rectangle, size image.Point, borders [4]float64) (pieces []piece) {
	columns := spans(source.Dx(), size.X, int(borders[3]), int(borders[1]))
	for _, y := range spans(source.Dy(), size.Y, int(borders[0]), int(borders[2])) {
		for _, x := range columns {
			part := image.Rect(0, 0, x.length, y.length)
			pieces = append(pieces, piece{part.Add(source.Min).Add(image.Pt(x.from, y.from)), vec(image.Pt(x.to, y.to)), vec(part.Max)})
			if len(pieces) > mostPieces {
				return pieces
			}
		}
	}
	return pieces
}

// span is a run of pixels along one axis.
type span struct{ from, to, length int }

func spans(have, want, before, after int) (list []span) {
	if have == want {
		return []span{{0, 0, have}}
	}
	before = max(0, min(before, have-1, want))
	after = max(0, min(after, have-1-before, want-before))
	if before > 0 {
		list = append(list, span{0, 0, before})
	}
	for at, middle := before, have-before-after; at < want-after && len(list) <= mostPieces; at += middle {
		list = append(list, span{before, at, min(middle, want-after-at)})
	}
	if after > 0 {
		list = append(list, span{have - after, want - after, after})
	}
	return list
}
