package lint_test

import (
	"bytes"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/internal/tool/lint"
	"github.com/flintecs/flint/scenes"
)

func TestWarningsOfSound(t *testing.T) {
	mp3 := testart.Encoded("tone.mp3")
	files := fstest.MapFS{
		"game.json": {Data: []byte(`{"start": "a", "scenes": {"a": "a.json"}}`)},
		"good.mp3":  {Data: mp3},
		"bare.mp3":  {Data: bytes.Replace(mp3, []byte("Info"), make([]byte, 4), 1)},
		"long.opus": {Data: bytes.Repeat(testart.Encoded("tone.opus"), 1400)},
	}
	loop := func(fields string) string { return `"entities": [{"components": {"SoundLoop": {` + fields + `}}}]` }
	for scene, want := range map[string]string{
		loop(`"sound": "good.mp3"`):                                  "",
		loop(`"sound": "bare.mp3"`):                                  "SoundLoop.sound: bare.mp3 loops with a gap",
		loop(`"sound": "long.opus"`):                                 "more than 128 MiB",
		loop(`"sound": "good.mp3", "range": 9`):                      "SoundLoop.range: this has no effect",
		`"entities": [], "config": {"sound": {"music": "bare.mp3"}}`: "sound.music: bare.mp3 loops with a gap",
	} {
		files["a.json"] = &fstest.MapFile{Data: []byte("{" + scene + "}")}
		report := lint.Check(t.Context(), flint.NewWorld(1, nil), scenes.FromFS(files), "")
		if err := report.Err(); err != nil {
			t.Fatal(err)
		}
		if got := report.Warnings.Error(); !strings.Contains(got, want) || len(report.Warnings) != min(len(want), 1) {
			t.Errorf("got %q\nwant %q", got, want)
		}
	}
}
