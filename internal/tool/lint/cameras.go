package lint

import (
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

// checkCameraGroups finds groups with no members, and members with no group. Go code may supply either.
func checkCameraGroups(reviews []*scenes.Review, hasGo bool) {
	grouped, marked := hasGo, hasGo
	for _, r := range reviews {
		for _, c := range scenes.Each[view.Camera](r) {
			grouped = grouped || c.Group != nil
		}
		for range scenes.Each[view.InView](r) {
			marked = true
		}
	}
	for _, r := range reviews {
		for at := range scenes.Each[view.InView](r) {
			warner(at)(!grouped, "", `no Camera has a "group"`)
		}
		for at, c := range scenes.Each[view.Camera](r) {
			if c.Group == nil {
				continue
			}
			warn := warner(at)
			warn(len(c.Group.Entities) == 0 && !marked, "group", "it lists no entities, and none has InView")
			warn(c.Group.MinZoom > c.Zoom, "group.minZoom", `it is greater than "zoom", which is the closest that the camera comes`)
			for _, e := range c.Group.Entities {
				if member, ok := at.Target(e); ok && !placed(member) {
					at.Warn("group.entities", "one of these has no Transform, so it cannot be kept in view")
				}
			}
		}
	}
}
