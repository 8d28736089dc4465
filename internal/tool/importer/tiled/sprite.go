package tiled

import (
	"image"
	"maps"
	"math"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// longestClip bounds the frames that stand for one tile's animation.
const longestClip = 3600

// pose is how a tile object's picture lies on its Transform.
type pose struct {
	// scale is negative where the picture is mirrored.
	scale spatial.Vec
	// rotation comes after the scale. It is 90 degrees for a diagonal flip, but on a hexagonal map.
	rotation float64
	// shift is from the Transform to the middle of the picture, along the object's own axes.
	shift spatial.Vec
}

func (o *object) pose(hexagonal bool) pose {
	size := vec(o.set.sizeOf(o.tileID))
	p := pose{scale: spatial.Vec{X: o.size.X / size.X, Y: o.size.Y / size.Y}}
	if o.set.at.word("fillmode") == "preserve-aspect-fit" {
		p.scale.X = min(p.scale.X, p.scale.Y)
		p.scale.Y = p.scale.X
	}
	p.shift = stretch(vec(o.set.offset), p.scale)
	flipX, flipY := view.Tile(o.gid)&view.FlipX != 0, view.Tile(o.gid)&view.FlipY != 0
	if flips := view.Tile(o.gid); hexagonal {
		p.rotation = float64(60*(flips/view.FlipDiagonal&1) + 120*(flips/view.Turn120&1))
	} else if flips&view.FlipDiagonal != 0 {
		// As in a tile layer, the turned picture keeps its bottom left corner.
		swap := (o.size.Y - o.size.X) / 2
		p.rotation, p.shift, flipX, flipY = 90, p.shift.Add(spatial.Vec{X: swap, Y: swap}), flipY, !flipX
	}
	if flipX {
		p.scale.X = -p.scale.X
	}
	if flipY {
		p.scale.Y = -p.scale.Y
	}
	return p
}

// addSprite draws an object's tile. If its prefab or its properties give a picture, the tile only stands in for that in the editor.
func (c *converter) addSprite(o *object, l *layer, base importer.Prefab, look fields) {
	e := o.entity
	ownImage := base["Sprite"]["image"] != nil || e.Field("Sprite", "image") != nil
	if o.set == nil && !ownImage {
		return
	}
	sprite := levels.Stacked(look, base["Sprite"], "layer", "hidden", "opacity", "tint", "ySort")
	p := pose{scale: spatial.Vec{X: 1, Y: 1}}
	if o.set != nil {
		p = o.pose(c.grid.hexagonal)
	}
	levels.SetIf(sprite, "flipX", p.scale.X < 0, false)
	levels.SetIf(sprite, "flipY", p.scale.Y < 0, false)
	levels.SetIf(sprite, "rotation", p.rotation, 0)
	levels.SetIf(sprite, "drift", levels.Pair(l.drift()), [2]float64{})
	if ownImage {
		p.scale, p.shift = spatial.Vec{X: math.Copysign(1, p.scale.X), Y: math.Copysign(1, p.scale.Y)}, spatial.Vec{}
	} else {
		c.showTile(o, sprite)
		levels.SetIf(sprite, "scaleX", levels.Tidy(math.Abs(p.scale.X)), 1)
		levels.SetIf(sprite, "scaleY", levels.Tidy(math.Abs(p.scale.Y)), 1)
		if l.ySort || e.Field("Sprite", "ySort") == true {
			sprite["sortOffset"] = levels.Tidy(o.size.Y/2 + l.lift)
		}
	}
	// The Transform stays at the object's center, so it is the picture that makes up for the map's parallax origin.
	shift := p.shift.Sub(stretch(c.origin, l.drift()).Rotate(-o.rotation)).Rotate(-p.rotation)
	levels.SetIf(sprite, "origin", levels.Pair(spatial.Vec{X: -shift.X / p.scale.X, Y: -shift.Y / p.scale.Y}), [2]float64{})
	e.Fill("Sprite", sprite)
}

func (c *converter) showTile(o *object, sprite fields) {
	set, id := o.set, o.tileID
	if t := set.tiles[id]; t != nil && len(t.frames) > 0 {
		switch id = t.frames[0].id; {
		case t.frames[0].milliseconds == 0:
		case set.animatesInSheet(t):
			clip := clipOf(t.frames)
			c.spent += len(clip["frames"].([]int))
			o.entity.Fill("Animator", fields{"play": "tile", "clips": fields{"tile": clip}})
		default:
			c.warn(o.at, "the animation of a tile object is carried over only from a sheet, not from a collection of images")
		}
	}
	if t := set.tiles[id]; t != nil && t.picture != nil {
		if sprite["image"] = c.Job.Link(t.picture.path); t.source != (image.Rectangle{Max: t.picture.size}) {
			sprite["source"] = rectangle(t.source)
		}
		return
	}
	sprite["image"], sprite["frameWidth"], sprite["frameHeight"] = c.Job.Link(set.sheet.path), set.size.X, set.size.Y
	levels.SetIf(sprite, "frame", id, 0)
	levels.SetIf(sprite, "spacing", set.spacing, 0)
	if set.margin > 0 {
		sprite["source"] = rectangle(image.Rectangle{Min: image.Pt(set.margin, set.margin), Max: set.sheet.size})
	}
}

// clipOf repeats frames, since those of a clip all last as long.
func clipOf(frames []frame) fields {
	common, total := 0, 0.0
	for _, f := range frames {
		total += float64(f.milliseconds)
		for rest := f.milliseconds; rest > 0; {
			common, rest = rest, common%rest
		}
	}
	step := max(float64(common), 1000.0/ecs.TicksPerSecond, total/longestClip)
	var list []int
	elapsed := 0.0
	for _, f := range frames {
		elapsed += float64(f.milliseconds)
		list = append(list, slices.Repeat([]int{f.id}, max(1, int(math.Round(elapsed/step))-len(list)))...)
	}
	clip := fields{"frames": list, "fps": levels.Tidy(1000 / step)}
	levels.SetIf(clip, "once", frames[len(frames)-1].milliseconds == 0, false)
	return clip
}

// addTileColliders gives a tile object its tile's collision shapes, unless its prefab has a shape.
func (c *converter) addTileColliders(o *object, base importer.Prefab) {
	e := o.entity
	if base["Collider"]["shape"] != nil {
		return
	}
	// Scenery is solid, as it would be in a tile layer. Anything with behaviour says for itself.
	scenery := e.Prefab == ""
	for component := range e.Components {
		scenery = scenery && (component == "Sprite" || component == "Collider" || component == "Vars")
	}
	p, middle := o.pose(c.grid.hexagonal), vec(o.set.sizeOf(o.tileID)).Scale(-0.5)
	var shapes []tileShape
	for _, s := range o.set.shapesOf(o.tileID) {
		if own := s.trigger[len(o.set.tiles[o.tileID].trigger):]; len(own) > 0 {
			c.Warn(own[0].At, "the property %s of a collision shape is carried over only in a tile layer", quote(own[0].Name))
		}
		surface := maps.Clone(s.surface)
		if scenery && surface["solid"] == nil {
			surface["solid"] = true
		}
		shapes = append(shapes, tileShape{shape: s.placed(middle, 0).scaled(p.scale).placed(p.shift, p.rotation), surface: surface})
		c.spent += defCost * (1 + len(s.points))
	}
	own, given := e.Components["Collider"].(fields)
	needed := given && (own["solid"] == true || !onlySurface(own)) || e.Components["Trigger"] != nil || base["Collider"] != nil || base["Trigger"] != nil
	if shapes == nil && needed {
		shapes = []tileShape{{shape: shape{size: middle.Scale(-2)}.scaled(p.scale).placed(p.shift, p.rotation)}}
	}
	collide(e, shapes)
}
