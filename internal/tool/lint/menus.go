package lint

import (
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/logic"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
	"github.com/flintecs/flint/view/layout"
)

// checkMenus finds the children that a Layout cannot place, and the fields of menus that can have no effect.
func checkMenus(r *scenes.Review) {
	for at, l := range scenes.Each[layout.Layout](r) {
		panel := scenes.Sibling[view.Panel](at)
		wide := checkChildren(at, l, 0) || l.Width > 0 || hasControl(at) || panel != nil && panel.Width > 0
		if !wide && (panel != nil || l.MaxHeight+l.Height > 0) && len(childrenOf(at)) > 0 {
			at.Warn("width", "nothing in this Layout has a width, since text is not measured; give it one")
		}
	}
	for at, p := range scenes.Each[view.Panel](r) {
		warner(at)((p.Width == 0 || p.Height == 0) && scenes.Sibling[layout.Layout](at) == nil, "", "it has neither a width and a height nor a Layout")
		checkSkin(at, p.Image, p.Border)
	}
	for at, b := range scenes.Each[view.Button](r) {
		checkSkin(at, b.Image+b.FocusImage, b.Border)
	}
	for at, s := range scenes.Each[view.Slider](r) {
		if checkSkin(at, s.Image+s.FocusImage, s.Border); s.Step > s.Max-s.Min && s.Max == 1 {
			at.Warn("step", `this is more than the whole range; give the Slider a "max"`)
		}
	}
	for at, t := range scenes.Each[view.Toggle](r) {
		checkSkin(at, t.Image+t.FocusImage, t.Border)
	}
	for at, f := range scenes.Each[view.TextField](r) {
		checkSkin(at, f.Image+f.FocusImage, f.Border)
	}
}

func checkSkin(at scenes.Site, images string, border int) {
	warner(at)(border > 0 && images == "", "border", "there is no image")
}

func childrenOf(at scenes.Site) []scenes.Site {
	prefab := ""
	if repeat := scenes.Sibling[logic.Repeat](at); repeat != nil {
		prefab = repeat.Prefab
	}
	return at.Children(internal.Token{}, prefab)
}

// checkChildren looks at what a Layout places, through its groups, and reports whether any of it has a width.
func checkChildren(parent scenes.Site, l *layout.Layout, depth int) (wide bool) {
	const deepest = 8 // A prefab may repeat itself.
	for _, at := range childrenOf(parent) {
		if place := scenes.Sibling[spatial.Transform](at); place != nil && place.Position() != (spatial.Vec{}) {
			at.Component("Transform").Warn("", "its x and y have no effect, since a Layout places this entity; "+
				"to keep them, give its parent a size, as with a hidden Panel")
		}
		switch text := scenes.Sibling[view.Text](at); {
		case hasSize(at), text != nil && text.Width > 0:
			wide = true
		case text != nil && (l.Direction == "row" || l.Wrap > 0):
			wide = true
			at.Component("Text").Warn("width", "a Layout does not measure text, so this has no size in a row or a grid; give it a width")
		case text != nil:
		case len(childrenOf(at)) == 0:
			at.Warn("", "this has no size, so its Layout gives it no room; add a Panel with a width and a height, or move it out")
		case depth < deepest:
			wide = checkChildren(at, l, depth+1) || wide
		}
	}
	return wide
}

func hasControl(at scenes.Site) bool {
	return scenes.Sibling[view.Button](at) != nil || scenes.Sibling[view.Slider](at) != nil ||
		scenes.Sibling[view.Toggle](at) != nil || scenes.Sibling[view.TextField](at) != nil
}

// hasSize leaves out a Text, whose size is only in part declared.
func hasSize(at scenes.Site) bool {
	shape := scenes.Sibling[view.Shape](at)
	return hasControl(at) || scenes.Sibling[layout.Layout](at) != nil || scenes.Sibling[view.Panel](at) != nil ||
		scenes.Sibling[view.Bar](at) != nil || scenes.Sibling[view.Sprite](at) != nil ||
		shape != nil && (shape.Width > 0 || shape.Radius > 0 || len(shape.Points) > 0)
}
