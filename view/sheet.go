package view

import (
	"maps"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/sheet"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/scenes"
)

// cutsGrid reports whether the Sprite cuts its own frames, as it may from a sheet of one picture.
func (s *Sprite) cutsGrid() bool { return s.FrameWidth|s.FrameHeight != 0 || s.Source.Width != 0 }

// sheetIn returns the Sprite's image if that is a sheet which gives it its frames, and otherwise nil.
func (s *Sprite) sheetIn(asset any) *sheet.Sheet {
	if from, ok := asset.(*sheet.Sheet); ok && !s.cutsGrid() {
		return from
	}
	return nil
}

func sheetOf(w *ecs.World, s *Sprite) *sheet.Sheet {
	if s.cutsGrid() {
		return nil
	}
	return s.sheetIn(scenes.Asset(w, s.Image))
}

// sheetUnder is sheetOf in a check, for a Sprite that may be nil.
func sheetUnder(r *scenes.Review, s *Sprite) *sheet.Sheet {
	if s == nil {
		return nil
	}
	return s.sheetIn(r.Asset(s.Image))
}

// unread reports a sheet that did not load. That is the fault, and not each use of its tags.
func unread(r *scenes.Review, s *Sprite) bool {
	return s != nil && sheet.FileOf(s.Image) != s.Image && r.Asset(s.Image) == nil
}

// orTag gives a clip that has no frames those of a sheet's tag.
func (c Clip) orTag(from *sheet.Sheet, name string) Clip {
	if from != nil && c.length() == 0 {
		tag := from.Clips[name]
		c.Frames, c.Once = tag.Frames, c.Once || tag.Once
	}
	return c
}

// withTags returns an Animator that has the names of all the clips that a can play.
func (a *Animator) withTags(from *sheet.Sheet) *Animator {
	if from == nil {
		return a
	}
	clips := map[string]Clip{}
	for name := range from.Clips {
		clips[name] = Clip{}
	}
	maps.Copy(clips, a.Clips)
	return &Animator{Clips: clips}
}

func nameOf(from *sheet.Sheet, frame int) string {
	for name, i := range from.Names {
		if i == frame {
			return name
		}
	}
	return ""
}

// checkSheet reports whether the Sprite's numbered frame is still to be checked.
func checkSheet(at scenes.Site, s *Sprite, asset any) bool {
	if from, ok := asset.(*sheet.Sheet); ok && s.cutsGrid() && (from.Numbered > 1 || s.Name != "") {
		at.Fault("image", s.Image+` gives the frames; leave out "frameWidth", "frameHeight" and "source"`)
		return false
	} else if s.Name == "" {
		return true
	}
	if checkFrameName(at, "name", s.Name, s, s.sheetIn(asset)); s.Frame != 0 {
		at.Warn("frame", `"name" takes its place`)
	}
	return false
}

func checkFrameName(at scenes.Site, field, name string, s *Sprite, from *sheet.Sheet) {
	if from == nil || len(from.Names) == 0 {
		at.Fault(field, s.Image+" has no named frames; those of a sheet's JSON and an Aseprite file's slices have names")
	} else if _, found := from.Names[name]; !found {
		at.Fault(field, s.Image+" has no frame "+suggest.Quote(name)+suggest.Hint(name, slices.Collect(maps.Keys(from.Names))))
	}
}
