package ecs_test

import (
	"testing"

	"github.com/flintecs/flint/ecs"
)

func TestWhatAReactionMakesBelongsToItsReceiversOverlay(t *testing.T) {
	type drop struct{}
	type gem struct{}
	w := ecs.NewWorld(1)
	w.DefinePrefab("pair", func(e ecs.Entity) error {
		child, err := w.Create()
		w.SetParent(child, e)
		return err
	})
	drops, gems := ecs.RegisterSingleFire(w, ecs.FireRules[drop]{Event: true}), ecs.NewArchetype1[gem](w)
	var menu ecs.Entity
	w.AddSystems(ecs.Basic, ecs.System{Name: "open", When: func() bool { return w.Now() == 1 }, Update: func() {
		w.Freeze(func() { menu, _ = w.Create() })
		drops.Fire(menu, drop{})
	}})
	made := map[ecs.Entity][]ecs.Entity{}
	w.AddSystems(ecs.Regular, ecs.SingleFireSystem(w, "drops", func(e ecs.Entity, _ *drop) {
		created, _ := w.Create()
		typed, _ := gems.Create(gem{})
		spawned, _ := w.Spawn("pair")
		made[e] = []ecs.Entity{created, typed, spawned}
	}))
	living, _ := w.Create()
	dead, _ := w.Create()
	drops.Fire(living, drop{})
	drops.Fire(dead, drop{})
	w.Destroy(dead)
	w.Tick()

	for receiver, want := range map[ecs.Entity]int{living: 0, dead: 0, menu: 1} {
		for _, e := range made[receiver] {
			if !w.Alive(e) || w.OverlayOf(e) != want {
				t.Errorf("%v, made for %v, is in overlay %d, want %d", e, receiver, w.OverlayOf(e), want)
			}
		}
	}
	late, _ := w.Spawn("pair")
	w.Thaw()
	w.Tick()
	if w.Alive(late) || w.Len() != 1+2*4 {
		t.Errorf("after the overlay there are %d entities, want 9", w.Len())
	}
}
