// Command owncontext is a player that plays a sound of its own, through the context that package audio has made.
package main

import (
	"bytes"

	"github.com/hajimehoshi/ebiten/v2/audio"
	"github.com/hajimehoshi/ebiten/v2/audio/wav"

	"github.com/flintecs/flint/app"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

func main() {
	app.Main(func(w *ecs.World) {
		w.AddSystems(ecs.HandleInput, ecs.RequestSystem(w, "Beep", "beep", func(ecs.Message) {
			context := audio.CurrentContext()
			stream, err := wav.DecodeWithSampleRate(context.SampleRate(), bytes.NewReader(scenes.Asset(w, "beep.wav").([]byte)))
			if err != nil {
				panic(err)
			}
			player, err := context.NewPlayer(stream)
			if err != nil {
				panic(err)
			}
			player.Play()
		}))
	})
}
