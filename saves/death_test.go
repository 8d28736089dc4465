package saves_test

import (
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/saves"
)

func TestADeathNeverOverwritesAGoodSave(t *testing.T) {
	const hurt, save = `{"Damage": {}}`, `{"SaveGame": {}}`
	// after fires on the entity "it" so that the firing appears in that tick.
	after := func(tick int, fire string) string {
		return `{"components": {"Timer": {"seconds": ` + []string{3: "0.03", "0.05", "0.06"}[tick] + `, "target": "it", "fire": ` + fire + `}}},`
	}
	it := func(components string) string { return `{"name": "it", "components": {` + components + `}}` }
	own := func(fire string) string { return `"Timer": {"seconds": 0.05, "fire": ` + fire + `}` }
	for name, c := range map[string]struct {
		entities string
		written  bool
	}{
		"in the tick of death":       {after(4, hurt) + after(4, save) + it(`"Health": {}`), false},
		"fired in the tick of death": {after(4, hurt) + after(5, save) + it(`"Health": {}`), false},
		"its own, as it dies":        {after(4, hurt) + it(`"Health": {}, `+own(save)), false},
		"its own, as it is dying":    {after(3, hurt) + it(`"Health": {}, `+own(save)), false},
		"destroyed by another":       {after(4, `{"Destroy": {}, "SaveGame": {}}`) + it(``), false},
		"on another, as a death loads": {
			after(4, hurt) + it(`"Health": {"onDeath": {"LoadGame": {}}}`) + `, {"components": {` + own(save) + `}}`, false,
		},
		"on another, after a death that loads": {
			after(3, hurt) + it(`"Health": {"onDeath": {"LoadGame": {}}}`) + `, {"components": {` + own(save) + `}}`, false,
		},
		"a tick before the death":  {after(4, hurt) + after(3, save) + it(`"Health": {}`), true},
		"a boss's onDeath":         {after(3, hurt) + it(`"Health": {"onDeath": `+save+`}`), true},
		"relayed from an onDeath":  {after(3, hurt) + it(`"Health": {"onDeath": {"Relay": {"fire": `+save+`}}}`), true},
		"a checkpoint that leaves": {it(own(`{"Destroy": {}, "SaveGame": {}}`)), true},
	} {
		game, storage := onescene.Game{Scenes: onescene.Main(c.entities)}.Start(t), saves.Memory{}
		game.Saves.SetStorage(storage)
		game.SetTrace(true)
		ok(t, game.Saves.Save("auto"))
		good := string(storage["auto"])
		game.Run(7)
		dropped := false
		for _, e := range game.Events() {
			dropped = dropped || e.Type == ecs.NoteDrop && e.Component == "SaveGame"
		}
		if written := string(storage["auto"]) != good; written != c.written || dropped == written {
			t.Errorf("%s: written %t, dropped %t: %v", name, written, dropped, game.Events())
		}
	}
}

func TestAHostCannotSaveAGameThatIsAboutToLoadTheSlot(t *testing.T) {
	game := onescene.Game{Scenes: onescene.Main(`{"name": "hero", "components": {"Health": {"onDeath": {"LoadGame": {}}}}}`)}.Start(t)
	game.World.Fire(ecs.Entity{}, game.World.Find("hero"), gameplay.Damage{Amount: 1})
	game.Run(1)
	refused(t, game.Saves.Save("auto"), "load itself")
	ok(t, game.Saves.Save("other"))
}
