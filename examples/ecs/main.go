// This program uses package ecs alone: no scenes, no drawing and no browser. A ball falls, and each time that it hits
// the floor it gets a single-fire Bounce.
package main

import (
	"fmt"

	"github.com/flintecs/flint/ecs"
)

type (
	// Height is the distance above the floor.
	Height struct{ Metres float64 }
	// Rise is the speed upward.
	Rise struct{ Speed float64 }
	// Bounce is seen once by every system, and then vanishes.
	Bounce struct{ Speed float64 }
)

const gravity = 10

func main() {
	w := ecs.NewWorld(1)
	defer w.Close()

	bounces, rises := ecs.SingleFireOf[Bounce](w), ecs.Of[Rise](w)
	fall := func(ball ecs.Entity, height *Height, rise *Rise) {
		rise.Speed -= gravity * ecs.TickSeconds
		height.Metres += float64(rise.Speed * ecs.TickSeconds)
		if height.Metres < 0 {
			bounces.Fire(ball, Bounce{Speed: -rise.Speed / 2})
			height.Metres, rise.Speed = 0, 0
		}
	}
	bounce := func(ball ecs.Entity, b *Bounce) {
		if b.Speed < 1 {
			fmt.Println("at rest")
			w.Destroy(ball)
			return
		}
		fmt.Printf("bounces at %.1f m/s\n", b.Speed)
		rises.Get(ball).Speed = b.Speed
	}
	w.AddSystems(ecs.Regular,
		ecs.SingleFireSystem(w, "bounce", bounce),
		ecs.NewQuery2[Height, Rise](w).System("fall", fall),
	)

	ball, err := ecs.NewArchetype2[Height, Rise](w).Create(Height{Metres: 5}, Rise{})
	if err != nil {
		panic(err)
	}
	for w.Alive(ball) {
		w.Tick()
	}
}
