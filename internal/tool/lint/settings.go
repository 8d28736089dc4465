package lint

import (
	"slices"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/logic"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// needs lists the components that do nothing without another.
var needs = [][2]string{
	{"Animator", "Sprite"}, {"AnimateByVelocity", "Sprite"}, {"Bullet", "Collider"}, {"Platformer", "Collider"},
}

// needPlace lists those that do nothing on an entity that is nowhere.
var needPlace = []string{"Collider", "Velocity", "Body", "InView", "Light"}

// checkComponents finds components that can have no effect beside the others of their entity.
func checkComponents(r *scenes.Review, controllers []string) {
	for at := range r.Entities() {
		steers := slices.DeleteFunc(slices.Clone(controllers), func(name string) bool { return !at.Has(name) })
		if len(steers) > 1 {
			at.Component(steers[1]).Warn("", steers[0]+" and "+steers[1]+" both set this entity's Velocity, so one of them has no effect")
		}
		if parent, isChild := at.Parent(); isChild && placed(parent) {
			if v := scenes.Sibling[spatial.Velocity](at); v != nil && *v != (spatial.Velocity{}) {
				steers = append(steers, "Velocity")
			}
			if at.Has("Body") {
				steers = append(steers, "Body")
			}
			for _, name := range steers {
				at.Component(name).Warn("", "a child keeps its place by its parent, so its "+name+" does not move it")
			}
		}
		for _, pair := range needs {
			if at.Has(pair[0]) && !at.Has(pair[1]) && (pair[0] != "AnimateByVelocity" || !at.Has("Mirror")) {
				at.Component(pair[0]).Warn("", "this has no effect, since its entity has no "+pair[1])
			}
		}
		for _, name := range slices.Concat(needPlace, controllers) {
			if at.Has(name) && !placed(at) {
				at.Component(name).Warn("", "this has no effect, since its entity has no Transform")
			}
		}
	}
}

// placed reports whether an entity has a Transform, or gets one as it is spawned.
func placed(at scenes.Site) bool {
	_, ok := at.Transform()
	return ok || !at.InScene()
}

// warner returns the function that warns of a field which is set, but cannot work.
func warner(at scenes.Site) func(useless bool, field, reason string) {
	return func(useless bool, field, reason string) {
		if useless {
			at.Warn(field, "this has no effect, since "+reason)
		}
	}
}

// checkFields finds fields that can have no effect beside the others of their component.
func checkFields(r *scenes.Review) {
	for at, c := range scenes.Each[collision.Collider](r) {
		warn := warner(at)
		warn(c.Slippery && !c.Solid, "slippery", "the Collider is not solid")
		warn(c.Solid && len(c.BlockedBy) > 0, "blockedBy", "nothing blocks a solid")
		warn(c.Solid && c.Walks, "walks", "nothing blocks a solid")
		warn(c.Solid && c.DropThrough, "dropThrough", "nothing blocks a solid")
		warn(c.Solid && at.Has("Platformer"), "solid", "a Platformer that is solid falls through every floor")
	}
	checkBodies(r)
	checkPlayers(r)
	checkMenus(r)
	checkLoops(r)
	checkEffects(r)
	checkText(r)
	for at, s := range scenes.Each[gameplay.Spawner](r) {
		warner(at)(len(s.OnCleared) > 0 && s.MaxWaves == 0, "onCleared", "with no maxWaves there is no last wave")
	}
	for at, f := range scenes.Each[gameplay.Flammable](r) {
		warner(at)(len(f.OnPutOut) > 0 && f.Fuel == 0, "onPutOut", "it has no fuel to have left")
	}
	for at, c := range scenes.Each[view.Camera](r) {
		warner(at)(!c.Within.IsZero() && c.Bounds != view.Rect{}, "bounds", `"within" takes its place`)
	}
	for at, s := range scenes.Each[view.Sprite](r) {
		warner(at)(s.SortOffset != 0 && !s.YSort, "sortOffset", "ySort is not set")
	}
	for at, s := range scenes.Each[view.Shape](r) {
		warner(at)(s.SortOffset != 0 && !s.YSort, "sortOffset", "ySort is not set")
	}
	for at, a := range scenes.Each[view.AnimateByVelocity](r) {
		warner(at)(a.Idle+a.Walk+a.Up+a.Down+a.Jump+a.Fall != "" && !at.Has("Animator"), "", "its entity has no Animator to play the clips")
	}
	for at, a := range scenes.Each[input.OnAction](r) {
		warner(at)(len(a.OnPress)+len(a.OnRelease) == 0, "", "it has neither onPress nor onRelease")
	}
	for at, c := range scenes.Each[gameplay.OnCondition](r) {
		warner(at)(len(c.Fire)+len(c.Else) == 0, "", "it has nothing to fire")
	}
	for at, m := range scenes.Each[gameplay.OnMessage](r) {
		warner(at)(len(m.Fire) == 0, "", "it has nothing to fire")
	}
	for at, b := range scenes.Each[logic.Bind](r) {
		warner(at)(len(b.To) == 0, "", "it has no target")
	}
	for at, trigger := range scenes.Each[collision.Trigger](r) {
		if at.InScene() && !at.Has("Collider") {
			at.Warn("", "this trigger senses nothing, since its entity has no Collider")
		}
		warner(at)(trigger.Mask != nil && len(trigger.Mask) == 0, "mask", "an empty mask senses nothing; leave it out to sense all bodies")
	}
}
