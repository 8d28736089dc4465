package bot

import (
	"cmp"
	"math"
	"slices"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/spatial"
)

// hoseReach is a little less than the water flies.
const hoseReach = 80

// Next returns the input for the next tick of a world that runs the demo. From the title it starts a game, after a
// defeat it tries again, and at the ending it rests. It does not close the pause menu.
func Next(w *ecs.World) input.Sample {
	b := bot{w: w, hero: w.Find("hero"), counters: gameplay.CountersOf(w)}
	switch scene := w.Status().Scene; {
	case scene == "title" || scene == "lost":
		if w.Now()%30 == 29 {
			b.hold("confirm")
		}
	case w.Alive(b.hero) && w.Overlays() == 0:
		b.at = b.placeOf(b.hero)
		b.survey()
		b.play(scene)
	}
	return b.sample
}

type bot struct {
	w        *ecs.World
	counters *gameplay.Counters
	hero     ecs.Entity
	at       spatial.Vec
	sample   input.Sample

	ground ground
	// Each list has the nearest first.
	foes, fires, hearts, springs, vents []ecs.Entity
}

func (b *bot) play(scene string) {
	ember := b.w.Find("Old Ember")
	if b.w.Alive(ember) && b.placeOf(ember).Sub(b.at).Length() < 62 {
		b.walk(func(p spatial.Vec) bool { return p.Y > b.placeOf(ember).Y+70 })
		return
	}
	if len(b.foes) > 0 && b.spray(b.foes[0]) {
		return
	}
	hurt := ecs.Of[gameplay.Health](b.w).Get(b.hero).Points < 5
	switch {
	case hurt && len(b.hearts) > 0 && b.goTo(b.hearts[0]):
	case scene == "village":
		b.playVillage()
	case scene == "cave":
		b.playCave()
	case b.w.Alive(ember):
		b.attack(ember)
	}
}

func (b *bot) playVillage() {
	if slices.ContainsFunc(b.fires, b.attack) {
		return
	}
	safe := b.counters.Get("raid") >= 5
	if safe && len(b.fires) == 0 && b.goTo(b.w.Find("cave mouth")) {
		return
	}
	// Whatever is left to do is over the river. The boulder takes a tick to go, so the east bank waits for it.
	if len(b.fires) > 0 || safe && !b.w.Alive(b.w.Find("boulder")) {
		for _, spring := range b.springs {
			if b.goTo(spring) {
				return
			}
		}
	}
}

func (b *bot) playCave() {
	// In a save of the released demo it is called "key".
	switch key := cmp.Or(b.w.Find("gate key"), b.w.Find("key")); {
	case len(b.vents) > 0:
		// Waits for the waves at a safe distance.
		vent := b.placeOf(b.vents[0])
		b.walk(func(p spatial.Vec) bool { return p.Sub(vent).Length() < 110 })
	case b.w.Active(key):
		b.goTo(key)
	case b.w.Alive(b.w.Find("gate")) && b.counters.Get("key") > 0:
		b.goTo(b.w.Find("gate/lock"))
	case b.counters.Get("key") > 0:
		b.goTo(b.w.Find("way down"))
	}
}

// attack sprays a target, or walks to where it can, and reports whether either is possible.
func (b *bot) attack(target ecs.Entity) bool {
	area := b.areaOf(target)
	return b.spray(target) || b.walk(func(p spatial.Vec) bool {
		// The hero stops anywhere within a cell, so the place must be good with room to spare.
		_, ok := b.ground.aim(p, area.grown(-cellSize/2-1), hoseReach-2*cellSize, target)
		return ok && !area.grown(20).holds(p)
	})
}

// spray turns to a target and fires, if water would reach it from here.
func (b *bot) spray(target ecs.Entity) bool {
	way, ok := b.ground.aim(b.at, b.areaOf(target).grown(1), hoseReach, target)
	if ok {
		b.hold("fire")
		if ecs.Of[gameplay.Weapon](b.w).Get(b.hero).Heading.Dot(way.Unit()) < 0.99 {
			b.steer(way)
		}
	}
	return ok
}

// goTo walks into a trigger. One that the hero has arrived in must be left first.
func (b *bot) goTo(trigger ecs.Entity) bool {
	area, goal := b.areaOf(trigger), b.placeOf(trigger)
	for contact := range collision.SpaceOf(b.w).Contacts() {
		if contact.Trigger == trigger && contact.Phase == collision.Stay {
			return b.walk(func(p spatial.Vec) bool { return !area.grown(3 * cellSize).holds(p) })
		}
	}
	if b.at.Sub(goal).Length() < 24 {
		b.steer(goal.Sub(b.at))
		return true
	}
	return b.walk(func(p spatial.Vec) bool { return p.Sub(goal).Length() < 20 })
}

// walk takes a step towards the nearest place that will do, and reports whether there is one.
func (b *bot) walk(suits func(spatial.Vec) bool) bool {
	next, ok := b.ground.towards(b.at, suits)
	if ok {
		b.steer(next.Sub(b.at))
	}
	return ok
}

func (b *bot) steer(way spatial.Vec) {
	slack := max(0.9, 0.4*max(math.Abs(way.X), math.Abs(way.Y)))
	for i, along := range [...]float64{way.X, -way.X, way.Y, -way.Y} {
		if along > slack {
			b.hold([...]string{"right", "left", "down", "up"}[i])
		}
	}
}

func (b *bot) hold(action string) {
	b.sample.Down |= 1 << slices.IndexFunc(input.Of(b.w).Actions(), func(a input.NamedAction) bool { return a.Name == action })
}
