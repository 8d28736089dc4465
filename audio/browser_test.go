//go:build !js

package audio_test

import (
	"fmt"
	"testing"

	"github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
)

// listen taps whatever is connected to the speakers. heard() gives the loudest frequency, or 0 for silence.
const listen = `{
	let analyser;
	const connect = AudioNode.prototype.connect;
	AudioNode.prototype.connect = function (to) {
		if (to instanceof AudioDestinationNode) connect.call(this, analyser = new AnalyserNode(to.context, {smoothingTimeConstant: 0}));
		return connect.call(this, to);
	};
	globalThis.heard = () => {
		if (!analyser) return 0;
		const levels = new Float32Array(analyser.frequencyBinCount);
		analyser.getFloatFrequencyData(levels);
		const loudest = Math.max(...levels);
		return loudest < -60 ? 0 : levels.indexOf(loudest) * analyser.context.sampleRate / analyser.fftSize;
	};
}`

func open(t *testing.T, script string) *browsertest.Page {
	t.Helper()
	game := onescene.Game{
		Config: `"sound": {"music": "music.ogg", "musicVolume": 0.2}`,
		Art:    map[string][]byte{"music.ogg": testart.Ogg(), "beep.wav": testart.Tone(1500, 2)},
		Scenes: onescene.Main(`{"components": {"OnAction": {"action": "jump", "onPress": {"PlaySound": {"sound": "beep.wav"}}}}},
			{"components": {"OnAction": {"action": "action", "onPress": {"SetVolume": {"mute": "toggle"}}}}}`),
	}
	page := browsertest.NewPage(t)
	page.BeforeScripts(script)
	page.Open(browsertest.Host(t, browsertest.Embed(browsertest.Serve(t, browsertest.Site(t, game.Dir(t), "")), "")))
	page.Do("game.ready")
	page.Wait("game.state().then(s => s.tick > 10)")
	return page
}

func TestSoundStartsAndStops(t *testing.T) {
	page := open(t, listen)
	hear := func(hertz int) { page.WaitInFrame(fmt.Sprintf("Math.abs(heard() - %d) < 30", hertz)) }
	hide := func(hidden bool) {
		browsertest.EvalInFrame[bool](page, fmt.Sprintf(`Object.defineProperty(document, "hidden", {value: %v, configurable: true}),
			document.dispatchEvent(new Event("visibilitychange", {bubbles: true}))`, hidden))
	}
	page.ClickOn("game")
	hear(440)
	page.Press("Space")
	hear(1500)
	hear(440)
	for _, step := range [][2]func(){
		{func() { page.Do("game.pause()") }, func() { page.Do("game.resume()") }},
		{func() { hide(true) }, func() { hide(false) }},
		{func() { page.Do(`game.style.display = "none"`) }, func() { page.Do(`game.style.display = ""`) }},
		{func() { page.Do(`game.style.marginTop = "500vh"`) }, func() { page.Do(`game.style.marginTop = ""`) }},
		{func() { page.ClickOn("game"); page.Press("KeyE") }, func() { page.Press("KeyE") }},
	} {
		step[0]()
		// A busy machine also makes gaps, but not such long ones.
		page.WaitInFrame(`(async () => {
			for (let i = 0; i < 10; i++) if (await new Promise(r => setTimeout(() => r(heard()), 50))) return false;
			return true;
		})()`)
		step[1]()
		hear(440)
	}
}

func TestAGamePlaysWithNoAudioDevice(t *testing.T) {
	page := open(t, `globalThis.AudioContext = function () { throw new DOMException("no device", "NotSupportedError"); }`)
	page.ClickOn("game")
	page.Press("Space")
	page.Wait(fmt.Sprintf("game.state().then(s => s.tick > %d)", page.State().Tick+10))
	if n := browsertest.Eval[int](page, `events.filter(e => e.type === "flint-error").length`); n != 0 {
		t.Errorf("%d errors: %v", n, page.Console())
	}
}
