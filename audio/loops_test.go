package audio

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

func withLoops(t *testing.T, entities string) (*onescene.Running, *Player, *desk) {
	t.Helper()
	g, p, d := listenTo(t, onescene.Game{
		Art: map[string][]byte{"a.ogg": testart.Ogg(), "b.wav": testart.Tone(220, 0.1)},
		Scenes: map[string]string{
			"main":  `{"preload": ["b.wav"], "entities": [` + entities + `]}`,
			"pause": `{"entities": [{"components": {"SoundLoop": {"sound": "b.wav", "volume": 0.125}}}]}`,
			"yard":  `{"entities": []}`,
		},
	})
	g.Run(1)
	return g, p, d
}

const torch = `{"name": "torch", "components": {"Transform": {"x": 160, "y": 180}, "SoundLoop": {"sound": "a.ogg", "range": 320}}}`

func TestALoopFollowsItsEntity(t *testing.T) {
	g, _, d := withLoops(t, torch)
	if got := d.channels[0]; got.levels != (levels{0.5, -0.5, 1}) || !got.loop {
		t.Errorf("at the left: %+v", got)
	}
	onescene.Get[spatial.Transform](g, "torch").X = 400
	onescene.Get[view.SoundLoop](g, "torch").Pitch = 2
	fire(g, view.SetVolume{Of: "effects", To: new(0.5)})
	if got := d.channels[0].levels; got != (levels{0.375, 0.25, 2}) {
		t.Errorf("at the right: %+v", got)
	}
	onescene.Get[spatial.Transform](g, "torch").X = 640
	g.Run(1)
	d.want(t, "-")
}

func TestALoopLastsAsLongAsItsEntityRuns(t *testing.T) {
	g, _, d := withLoops(t, torch)
	w, e := g.World, g.World.Find("torch")
	saved := w.Snapshot()
	restore := func() {
		if err := w.Restore(saved); err != nil {
			t.Fatal(err)
		}
	}
	for _, step := range []struct {
		do   func()
		want string
	}{
		{restore, "0.5"},
		{func() { fire(g, scenes.OpenOverlay{Scene: "pause"}) }, "- 0.125"},
		{func() { fire(g, scenes.CloseOverlay{}) }, "0.5 -"},
		{func() { w.SetEnabled(e, false) }, "- -"},
		{func() { w.SetEnabled(e, true) }, "- - 0.5"},
		{func() { w.Destroy(e) }, "- - -"},
		{restore, "- - - 0.5"},
		{func() { g.Scenes.Load(scenes.Request{Scene: "yard"}) }, "- - - -"},
	} {
		step.do()
		g.Run(2)
		d.want(t, step.want)
	}
}

func TestMusicOnAnEntity(t *testing.T) {
	g, _, d := withLoops(t, `{"name": "band", "components": {"Persistent": {}, "Transform": {},
		"SoundLoop": {"sound": "a.ogg", "music": true, "fade": 2}}}`)
	fire(g, view.SetVolume{Of: "music", To: new(0.5)}, scenes.OpenOverlay{Scene: "pause"})
	g.Run(2)
	d.want(t, "0.5 0.125")
	g.Scenes.Load(scenes.Request{Scene: "main"})
	g.Run(2)
	d.want(t, "0.5 -")
	onescene.Get[view.SoundLoop](g, "band").Sound = "b.wav"
	g.Run(1)
	if old, next := d.channels[0], d.channels[2]; old.pan != 0 || old.fadeOut != 2 || old.successor != 3 || next.fade != 2 {
		t.Errorf("from %+v to %+v", old, next)
	}
}

func TestOnlyTheLoudestLoopsPlay(t *testing.T) {
	loud := strings.Repeat(`, {"components": {"SoundLoop": {"sound": "a.ogg", "volume": 0.5}}}`, maxLoops)
	g, p, d := withLoops(t, `{"name": "quiet", "components": {"SoundLoop": {"sound": "a.ogg", "volume": 0.25}}}`+loud)
	all := strings.Repeat("0.5 ", maxLoops-1)
	for _, step := range []struct {
		volume float64
		want   string
	}{{0.25, all + "0.5"}, {0.55, all + "0.5"}, {1, all + "- 1"}} {
		onescene.Get[view.SoundLoop](g, "quiet").Volume = step.volume
		g.Run(1)
		d.want(t, step.want)
	}
	if first, second := d.channels[0].from, d.channels[1].from; first != 0 || second == 0 {
		t.Errorf("loops of one sound start at %v and %v", first, second)
	}
	at := onescene.Get[view.SoundLoop](g, "quiet")
	if n := testing.AllocsPerRun(20, func() { at.Pitch += 0.01; p.AfterTick() }); n != 0 {
		t.Errorf("a steady tick allocates %v times", n)
	}
	if got := fmt.Sprintf("%.2f", d.channels[maxLoops].pitch); got != "1.21" {
		t.Errorf("the pitch is %s", got)
	}
}
