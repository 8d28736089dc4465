package view_test

import (
	"fmt"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

func animated(more string) string {
	return `{"name": "it", "components": {"Transform": {}, "Velocity": {}, "Sprite": {"image": "sheet.png", "frameWidth": 2},
		"Animator": {"play": "idle", "clips": {
			"idle": {"frames": [0, 1], "fps": 30},
			"walk": {"frames": [1, 2, 3], "fps": 40},
			"jump": {"frames": [3]},
			"hit": {"frames": [2, 3], "fps": 30, "once": true, "onEnd": {"Transition": {"x": 9, "y": 9}}},
			"wave": {"frames": [3], "fps": 30, "next": "idle"},
			"die": {"frames": [2], "fps": 60, "hold": true}}}` + more + `}}`
}

// film returns the frame after each tick, with the name of each clip that is seen to end.
func film(g *onescene.Running, ticks int) (frames string) {
	for range ticks {
		g.Run(1)
		frames += fmt.Sprint(onescene.Get[view.Sprite](g, "it").Frame)
		for _, ended := range ecs.SingleFireOf[view.AnimationEnded](g.World).All() {
			frames += "(" + ended.Name + ")"
		}
	}
	return frames
}

func play(g *onescene.Running, name string) {
	ecs.SingleFireOf[view.PlayAnimation](g.World).Fire(g.World.Find("it"), view.PlayAnimation{Name: name})
}

func TestClips(t *testing.T) {
	for clip, want := range map[string]string{
		"idle": "0011001100", "walk": "1123312231", "hit": "223333(hit)3333", "wave": "3300(wave)110011", "unknown": "0011001100",
	} {
		g, _ := start(t, animated(""))
		play(g, clip)
		if got := film(g, 10); got != want {
			t.Errorf("%s: got %s, want %s", clip, got, want)
		}
		if moved := onescene.Get[spatial.Transform](g, "it").X == 9; moved != (clip == "hit") {
			t.Errorf("%s: onEnd fired: %v", clip, moved)
		}
	}
}

func TestAnEndedClipPlaysAgain(t *testing.T) {
	g, _ := start(t, animated(""))
	for range 2 {
		play(g, "hit")
		if got := film(g, 6); got != "223333(hit)" {
			t.Errorf("got %s", got)
		}
	}
}

func TestAnUnknownClipFromGoIsReportedOnce(t *testing.T) {
	g, _ := start(t, animated(""))
	onescene.Get[view.Animator](g, "it").Play = "wlak"
	g.Run(5)
	wantReport(t, g, `"it": Animator: unknown animation "wlak"; did you mean "walk"?`)
}

func TestAnimateByVelocity(t *testing.T) {
	g, _ := start(t, animated(`, "AnimateByVelocity": {"idle": "idle", "walk": "walk", "jump": "jump"}`))
	want := func(velocity spatial.Velocity, ticks int, clip string, flipped bool) {
		t.Helper()
		*onescene.Get[spatial.Velocity](g, "it") = velocity
		g.Run(ticks)
		if got, flip := onescene.Get[view.Animator](g, "it").Play, onescene.Get[view.Sprite](g, "it").FlipX; got != clip || flip != flipped {
			t.Errorf("at %v: %s, flipped %v", velocity, got, flip)
		}
	}
	want(spatial.Velocity{X: -50}, 1, "walk", true)
	want(spatial.Velocity{}, 1, "idle", true)
	want(spatial.Velocity{X: 50, Y: -9}, 1, "jump", false)
	play(g, "hit")
	want(spatial.Velocity{X: 50}, 4, "hit", false)
	want(spatial.Velocity{X: 50}, 2, "walk", false)
	play(g, "die")
	want(spatial.Velocity{}, 30, "die", false)
}
