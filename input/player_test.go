package input_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/replay"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// wantReports requires one report for each of the texts, and claims them.
func wantReports(t *testing.T, g *onescene.Running, texts ...string) {
	t.Helper()
	if !slices.EqualFunc(g.Reports, texts, func(err error, text string) bool { return strings.Contains(err.Error(), text) }) {
		t.Errorf("reported %q, want %q", g.Reports, texts)
	}
	g.Reports = nil
}

// wantReplay plays what was recorded in another game, which must come out the same.
func wantReplay(t *testing.T, recorder *replay.Recorder, other *onescene.Running) {
	t.Helper()
	file, err := recorder.Encode()
	if err != nil {
		t.Fatal(err)
	}
	recording, err := replay.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	player, err := recording.Play(other.Game)
	if err != nil {
		t.Fatal(err)
	}
	if err := player.Run(t.Context(), recording.Ticks()); err != nil {
		t.Fatal(err)
	}
	player.Stop()
	if verdict := player.Verdict(t.Context()); !verdict.Matches() {
		t.Error(verdict)
	}
}

func heroes() onescene.Game {
	hero := func(name, more string) string {
		return `{"name": "` + name + `", "components": {"Transform": {}, "TopDown": {"speed": 60}, ` + more + `
			"Vars": {"jumps": 0}, "OnAction": {"action": "jump", "onPress": {"Set": {"self.jumps": "self.jumps + 1"}}}},
			"children": [{"name": "gun", "components": {"Transform": {}, "Weapon": {"prefab": "shot", "aim": "pointer", "cooldown": 9},
				"Health": {}, "Bind": {"self.Health.max": "(down('action') ? 1 : 0) + (axis('moveY') > 0 ? 2 : 0)"}}}]}`
	}
	return onescene.Game{
		Prefabs: `"shot": {"components": {"Transform": {}, "Velocity": {}}}`,
		Scenes:  onescene.Main(hero("one", `"Player": {},`) + "," + hero("four", `"Player": {"number": 4},`) + "," + hero("any", "")),
	}
}

func TestEachEntityHearsItsPlayer(t *testing.T) {
	g := heroes().Start(t)
	in := input.Of(g.World)
	in.Point(320, 0)
	in.Press("right")
	in.Player(4).Press("down")
	in.Player(4).Press("action")
	in.Player(4).SetAxis("aimX", -1)
	in.Player(4).Tap("fire")
	g.Run(10)
	for name, want := range map[string]struct {
		at    spatial.Vec
		bound float64
	}{"one": {spatial.Vec{X: 10}, 0}, "four": {spatial.Vec{Y: 10}, 3}, "any": {spatial.Vec{X: 10 / math.Sqrt2, Y: 10 / math.Sqrt2}, 3}} {
		at, bound := onescene.Get[spatial.Transform](g, name).Position(), onescene.Get[gameplay.Health](g, name+"/gun").Max
		if at.Sub(want.at).Length() > 1e-9 || bound != want.bound {
			t.Errorf("%s is at %v, and its child's Bind gives %v", name, at, bound)
		}
	}
	if shots := ecs.NewQuery(g.World, ecs.All[ecs.PrefabRef]()).Count(); shots != 2 {
		t.Errorf("%d shots, want those of four and any", shots)
	}
	in.Player(4).Leave()
	g.Run(1)
	one, four := onescene.Get[gameplay.Weapon](g, "one/gun").Heading, onescene.Get[gameplay.Weapon](g, "four/gun").Heading
	if one.X <= 0 || four != (spatial.Vec{X: -1}) {
		t.Errorf("one aims %v, by the pointer, and four %v, by the stick", one, four)
	}
}

func TestAPlatformerHearsItsPlayer(t *testing.T) {
	g, in := start(t, "", `{"name": "hero", "components": {"Transform": {}, "Platformer": {"speed": 60}, "Player": {"number": 2}}}`)
	in.Press("left")
	in.Player(2).Press("right")
	if g.Run(5); onescene.Get[spatial.Transform](g, "hero").X != 5 {
		t.Errorf("it is at %v", onescene.Get[spatial.Transform](g, "hero"))
	}
}

func TestEveryPlayersPressIsHeardAndReleased(t *testing.T) {
	g, in := start(t, "", "")
	for i, step := range []struct {
		do                      func(string)
		down, pressed, released bool
	}{
		{in.Player(1).Press, true, true, false},
		{in.Player(3).Press, true, true, true},
		{in.Player(3).Release, true, false, false},
		{in.Player(1).Release, false, false, true},
	} {
		step.do("jump")
		g.Run(1)
		if in.Down("jump") != step.down || in.Pressed("jump") != step.pressed || in.Released("jump") != step.released {
			t.Errorf("step %d: down %v, pressed %v, released %v", i, in.Down("jump"), in.Pressed("jump"), in.Released("jump"))
		}
	}
}

func TestJoiningAndLeaving(t *testing.T) {
	g, in := start(t, `"counters": {"here": {}}, "input": {"players": [{}, {}]}`, `{"components": {"Bind": {"here": "(joined(1) ? 1 : 0) + (joined(2) ? 2 : 0)"}}}`)
	for i, step := range []struct {
		do   func()
		want float64
	}{{func() {}, 0}, {in.Player(2).Join, 2}, {func() { in.Tap("jump") }, 3}, {in.Player(2).Leave, 1}} {
		step.do()
		if g.Run(2); gameplay.CountersOf(g.World).Get("here") != step.want || in.Joined() != (step.want > 0) {
			t.Errorf("step %d: here is %v", i, gameplay.CountersOf(g.World).Get("here"))
		}
	}
	if _, alone := start(t, "", ""); !alone.Player(1).Joined() || alone.Player(2).Joined() {
		t.Error("with no players in the config, only player 1 is there from the start")
	}
}

func TestARecordingHoldsEveryPlayer(t *testing.T) {
	g, other := heroes().Start(t), heroes().Start(t)
	in, recorder := input.Of(g.World), replay.Record(g.Game)
	recorder.Exact()
	for number := 1; number <= input.MaxPlayers; number++ {
		player := in.Player(number)
		player.SetAxis("moveY", -0.1*float64(number))
		for range 2 {
			player.Tap("jump")
			g.Run(1)
		}
	}
	in.Player(2).Leave()
	g.Run(3)
	wantReplay(t, recorder, other)
	if last := input.Of(other.World).Last(); last != in.Last() || last.Joined != 0b1100 {
		t.Errorf("the replay ends with %+v, and the run with %+v", last, in.Last())
	}
}

func TestReadingAPlayerAllocatesNothing(t *testing.T) {
	g := heroes().Start(t)
	in, gun := input.Of(g.World), g.World.Find("four/gun")
	g.Run(1)
	if n := testing.AllocsPerRun(20, func() { in.For(gun).Down("fire"); in.Axis("moveX"); in.Player(2).Tap("up"); g.World.Tick() }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// Player is a likely name for a game's own component.
type Player struct {
	Lives int `json:"lives"`
}

func TestAGamesOwnPlayerTypeKeepsItsName(t *testing.T) {
	g := onescene.Game{
		Setup:  func(w *ecs.World) { scenes.Register(w, Player{}) },
		Scenes: onescene.Main(`{"name": "hero", "components": {"Player": {"lives": 3}, "Bind": {"self.Player.lives": "self.Player.lives + 1"}}}`),
	}.Start(t)
	if g.Run(1); onescene.Get[Player](g, "hero").Lives != 5 || !strings.Contains(string(g.State()), `"Player":{"lives":5}`) {
		t.Errorf("%s", g.State())
	}
}

func TestBadPlayersAreRefused(t *testing.T) {
	for players, words := range map[string][]string{
		`{}, {"keys": {"jmup": ["K"]}}`:        {"players[1].keys.jmup", `did you mean "jump"`},
		`{"keys": {"jump": ["Spcae"]}}`:        {"players[0].keys.jump[0]", `did you mean "Space"`},
		`{"keys": {"jump": ["PadA"]}}`:         {"players[0].keys.jump[0]", "input.actions"},
		`{"pointer": true}, {"pointer": true}`: {"players[1].pointer", "player 1 already"},
		`{}, {}, {}, {}, {}`:                   {"input.players", "4"},
	} {
		onescene.Game{Config: `"input": {"players": [` + players + `]}`, Scenes: onescene.Main("")}.Refused(t, words...)
	}
	onescene.Game{Scenes: onescene.Main(`{"components": {"Player": {"number": 5}}}`)}.Refused(t, "Player.number")

	g, in := start(t, "", "")
	e, _ := g.World.Create(input.Player{})
	if in.For(e) != in || in.For(e).Number() != 0 {
		t.Error("a Player with no number is heard as a player")
	}
	wantReports(t, g, "its number is 0")
}

func TestAnUnknownActionIsReportedOnce(t *testing.T) {
	g := onescene.Game{Scenes: map[string]string{
		"main": `{"entities": []}`,
		"cave": `{"entities": [], "config": {"input": {"actions": {"jump2": ["R"]}, "axes": {"drill": {"positive": "jump2"}}}}}`,
	}, Setup: func(w *ecs.World) {
		in := input.Of(w)
		w.AddSystems(ecs.Regular, ecs.System{Name: "asks", Update: func() {
			if in.Down("jmup") || in.Player(2).Pressed("jmup") || in.Released("jump2") || in.Down("") || in.Axis("drill")+in.Axis("dril") != 0 {
				t.Error("an action that the scene lacks is held")
			}
		}})
	}}.Start(t)
	g.Run(5)
	wantReports(t, g, `action "jmup"; did you mean "jump"?`, `axis "dril"; did you mean "drill"?`)
}

// distant is a source that is not known to be quick, as a page's is not.
type distant struct{ scenes.Source }

func TestAnUnknownActionDoesNotWaitForADownload(t *testing.T) {
	dir := onescene.Game{Scenes: map[string]string{
		"main": `{"entities": []}`, "cave": `{"entities": [], "config": {"input": {"actions": {"dig": ["R"]}}}}`,
	}}.Dir(t)
	game, err := flint.New(t.Context(), flint.Options{Source: distant{scenes.FromDir(dir)}})
	if err != nil {
		t.Fatal(err)
	}
	defer game.Close()
	var reports []string
	game.World.OnError(func(err error) { reports = append(reports, err.Error()) })
	in := input.Of(game.World)
	for deadline := time.Now().Add(time.Minute); len(reports) == 0 && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if game.Tick(); in.Down("dig") || in.Down("digg") {
			t.Fatal("it is held")
		}
	}
	if len(reports) != 1 || !strings.Contains(reports[0], `"digg"; did you mean "dig"`) {
		t.Errorf("reported %q", reports)
	}
}
