package gameplay

import (
	"slices"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

// JournalEntry is the event that tells of a building that caught fire.
type JournalEntry struct {
	Tick            uint64
	Building, Event ecs.Entity
	Text            string
}

// Journal is the Messenger's collection of the scene's latest entries, oldest
// first. Their texts are on the board as "journal", one to a line.
type Journal []JournalEntry

// JournalConfig is the "journal" section of the config.
type JournalConfig struct {
	Length int    `json:"length" validate:"gte=1,lte=1000" doc:"How many entries are kept."`
	Text   string `json:"text" doc:"An entry's text, in which {building} and {event} stand for their names."`
}

func installJournal(w *ecs.World) {
	ecs.RegisterSingleFire(w, ecs.FireRules[JournalEntry]{Event: true, Quiet: true, Barrier: ecs.EndOfTick})
	ecs.ShareCollection(w, Journal{})
	scenes.RegisterConfig(w, "journal", JournalConfig{Length: 32, Text: "{building} is on fire"},
		scenes.Doc(`The list of buildings that caught fire, which is on the board as "journal".`))
}

func writeJournal(w *ecs.World, building, event ecs.Entity) {
	nameOf := func(e ecs.Entity) string {
		if name := ecs.Of[ecs.Name](w).Get(e); name != nil {
			return string(*name)
		}
		if ref := ecs.Of[ecs.PrefabRef](w).Get(e); ref != nil {
			return ref.Prefab
		}
		return "something"
	}
	text := strings.NewReplacer("{building}", nameOf(building), "{event}", nameOf(event)).Replace(ecs.ReadConfig[JournalConfig](w).Text)
	ecs.SingleFireOf[JournalEntry](w).Fire(building, JournalEntry{w.Now(), building, event, text})
	w.Trace(ecs.Note{Kind: ecs.NoteJournal, Entity: building, Other: event})
}

// Journals is the system that collects entries in the [Journal]. Just after the
// tick's last barrier, it has them in the tick that they were written.
func Journals(w *ecs.World) ecs.System {
	journal, entries := ecs.Shared[Journal](w), ecs.SingleFireOf[JournalEntry](w)
	var text []byte
	publish := func() {
		text = text[:0]
		for _, entry := range *journal {
			text = append(append(text, entry.Text...), '\n')
		}
		text = text[:max(len(text)-1, 0)]
		if shown, there := w.Board().Text("journal"); !there || shown != string(text) {
			w.Board().SetText("journal", string(text))
		}
	}
	w.OnRestore(publish)
	return ecs.System{Name: "gameplay.Journals", Reset: publish, When: entries.Any, Update: func() {
		for _, entry := range entries.All() {
			*journal = append(*journal, *entry)
		}
		*journal = slices.Delete(*journal, 0, max(len(*journal)-ecs.ReadConfig[JournalConfig](w).Length, 0))
		publish()
	}}
}
