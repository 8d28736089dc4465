package inspect_test

import (
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/runtime/inspect"
	"github.com/flintecs/flint/internal/testkit/allocs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/replay"
	"github.com/flintecs/flint/scenes"
)

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type letters struct{ Count int }

// twoRooms swaps to the hall on tick 92. There the keys steer a pawn, and a lock opens once there is a save.
func twoRooms() onescene.Game {
	game := onescene.Game{Scenes: onescene.Main(hero + zone("door", `"x": 100`, `"onEnter": {"LoadScene": {"scene": "hall"}}`) +
		`, {"components": {"Transform": {}, "Sprite": {"image": "yard.png"}}}`)}
	game.Scenes["hall"] = `{"entities": [{"components": {"Transform": {}, "TopDown": {}}}` +
		zone("lock", `"x": 110`, `"if": {"saved": "auto"}, "onEnter": {"ChangeCounter": {"counter": "opened"}}`) +
		zone("desk", `"x": 150`, `"onEnter": {"SaveGame": {}}`) + `]}`
	game.Art = map[string][]byte{"yard.png": testart.PNG("r")}
	game.Setup = func(w *ecs.World) {
		received := ecs.ShareValue(w, letters{})
		w.AddSystems(ecs.HandleInput, ecs.RequestSystem(w, "letters", "letter", func(m ecs.Message) { received.Count += len(m.Data) }))
	}
	return game
}

func TestEveryTickOfTheLastTenSecondsComesBackExactly(t *testing.T) {
	g := twoRooms().Start(t)
	in, w := inspect.New(g.Game), g.World
	in.Reach()
	hashes := map[uint64]uint64{}
	for tick := range 650 {
		switch tick {
		case 300:
			ok(t, in.Edit("hero", "spatial.Velocity", []byte(`{"x": 0}`)))
		case 400:
			g.Scenes.Load(scenes.Request{Data: []byte(pawnAlone), Path: "given.json"})
			ok(t, g.Scenes.Wait(t.Context()))
		}
		hashes[w.Now()] = w.Hash()
		if tick%7 == 0 {
			input.Of(w).Tap("down")
			ok(t, w.Send("letter", []byte(`"dear"`)))
		}
		g.Run(1)
	}
	hashes[650] = w.Hash()
	if reach := in.Reach(); reach != (inspect.Reach{Tick: 650, Oldest: 50, Newest: 650}) || !g.Saves.Has("auto") {
		t.Fatalf("%+v, saves %v", reach, g.Saves.Names())
	}
	ok(t, g.Saves.Delete("auto"))
	for i := range uint64(601) {
		tick := 50 + i*367%601
		ok(t, in.Seek(tick))
		if w.Now() != tick || w.Hash() != hashes[tick] {
			t.Fatalf("tick %d came back as another", tick)
		}
		if loaded := scenes.Asset(w, "yard.png") != nil; loaded != (tick < 92) {
			t.Fatalf("tick %d: the yard's art is loaded: %v", tick, loaded)
		}
	}
	if g.Saves.Has("auto") {
		t.Error("a rewind wrote a save again")
	}
	for _, tick := range []uint64{49, 651} {
		if err := in.Seek(tick); err == nil || !strings.Contains(err.Error(), "ticks 50 to 650") {
			t.Errorf("tick %d: %v", tick, err)
		}
	}

	ok(t, in.Seek(90))
	g.Run(5)
	if reach := in.Reach(); reach.Newest != 95 || g.Scenes.Scene() != "hall" {
		t.Errorf("after running on: %+v in %s", reach, g.Scenes.Scene())
	}
}

const pawnAlone = `{"entities": [{"components": {"Transform": {}, "TopDown": {}}}]}`

func TestAReloadOrARestoreStartsTheHistoryAgain(t *testing.T) {
	g := twoRooms().Start(t)
	in, start := inspect.New(g.Game), g.World.Snapshot()
	in.Reach()
	g.Run(20)
	g.Scenes.Reload()
	g.Run(5)
	if reach := in.Reach(); reach.Oldest != 20 || reach.Newest != 25 {
		t.Errorf("after a reload: %+v", reach)
	}
	ok(t, g.World.Restore(start))
	g.Run(3)
	if reach := in.Reach(); reach.Oldest != 0 || reach.Newest != 3 {
		t.Errorf("after a restore: %+v", reach)
	}
}

func TestARecordingStaysTrueThroughAnEditAndARewind(t *testing.T) {
	g := twoRooms().Start(t)
	in, recorder := inspect.New(g.Game), replay.Record(g.Game)
	in.Reach()
	g.Run(170)
	ok(t, in.Seek(80))
	ok(t, in.Edit("hero", "spatial.Velocity", []byte(`{"x": 90}`)))
	g.Run(100)
	file, err := recorder.Encode()
	ok(t, err)
	recording, err := replay.Read(file)
	ok(t, err)

	again := twoRooms().Start(t)
	player, err := recording.Play(again.Game)
	ok(t, err)
	for !player.Done() {
		if player.Ready() {
			again.Tick()
		}
		ok(t, again.Scenes.Wait(t.Context()))
	}
	if verdict := player.Verdict(t.Context()); !verdict.Matches() || again.World.Hash() != g.World.Hash() {
		t.Error(verdict)
	}
}

func crowd(t testing.TB, bodies int) *flint.Game {
	t.Helper()
	var entities strings.Builder
	entities.WriteString(hero)
	for i := range bodies {
		place := `"x": ` + strconv.Itoa(i%100*30) + `, "y": ` + strconv.Itoa(i/100*30)
		entities.WriteString(`, {"name": "Body` + strconv.Itoa(i) + `", "components": {"Transform": {` + place + `},
			"Patrol": {"points": [[20, 0]]}, "Health": {}, "Collider": {"shape": "circle", "radius": 4}}}`)
		if i%10 == 0 {
			entities.WriteString(zone("zone"+strconv.Itoa(i), place, `"onStay": {"Heal": {}}`))
		}
	}
	return onescene.Game{Scenes: onescene.Main(entities.String())}.Start(t).Game
}

func TestMemoryIsBoundedWhileOpenAndFreedOnClosing(t *testing.T) {
	g := crowd(t, 150)
	heapAfter := func(ticks int) int64 {
		ok(t, g.Step(t.Context(), ticks))
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	in, closed := inspect.New(g), heapAfter(100)
	in.View(inspect.Query{Trigger: "zone0", Entity: "Body0"})
	full := heapAfter(6*inspect.Window) - closed // by when the list of events is full too
	if later := heapAfter(4*inspect.Window) - closed; later > full*11/10 {
		t.Errorf("it held %d bytes, and later %d", full, later)
	}
	in.Close()
	if left := heapAfter(0) - closed; left > full/10 {
		t.Errorf("%d of %d bytes are left", left, full)
	}
	runtime.KeepAlive(in)
}

func TestAClosedInspectorAllocatesNothingAndAnOpenOneChangesNothing(t *testing.T) {
	plain, inspected := crowd(t, 200), crowd(t, 200)
	in := inspect.New(inspected)
	for range 30 {
		in.View(inspect.Query{Tab: "entities", Trigger: "zone0", Entity: "Body0", Outlines: true})
		in.Draw(&canvas{world: inspected.World})
		ok(t, inspected.Step(t.Context(), 10))
	}
	ok(t, plain.Step(t.Context(), 300))
	if plain.World.Hash() != inspected.World.Hash() {
		t.Error("looking changed the game")
	}
	in.Close()
	run := func() {
		for range 300 {
			inspected.Tick()
		}
	}
	run()
	if places := allocs.During(run); len(places) > 0 || inspected.World.Tracing() || in.Draws() {
		t.Errorf("allocations: %q", places)
	}
}

// BenchmarkTick compares a game with no inspector, one whose inspector has been closed, and one whose is open.
func BenchmarkTick(b *testing.B) {
	for _, state := range []string{"none", "closed", "open"} {
		b.Run(state, func(b *testing.B) {
			g := crowd(b, 10_000)
			if state == "none" {
				g.World.RemoveSystem("collision.TraceMasked")
			} else {
				in := inspect.New(g)
				if in.Reach(); state == "closed" {
					in.Close()
				}
			}
			ok(b, g.Step(b.Context(), 120))
			b.ReportAllocs()
			for b.Loop() {
				g.Tick()
			}
		})
	}
}
