package main

import (
	"cmp"
	"encoding/json"
	"slices"
	"syscall/js"
	"time"

	"github.com/flintecs/flint/bench/harness"
	"github.com/hajimehoshi/ebiten/v2"
)

const frames = 10

// All but the first run only if they are asked for.
const (
	workload = "sprites-50k"
	spawning = "sprites-spawning"
	animated = "sprites-animated"
	busy     = "sprites-busy"
	floor    = "sprites-floor"
)

// contender is a side that draws with Ebitengine.
type contender interface {
	reset()
	move()
	draw(screen *ebiten.Image)
}

// stage is the one ebiten.Game that a page may have. The contenders take turns on it.
type stage struct {
	current contender
	// due counts the round's frames, so that one that Ebitengine adds for a resize moves nothing.
	due int
}

func (s *stage) Update() error {
	if s.due > 0 {
		s.due--
		s.current.move()
	}
	return nil
}

func (s *stage) Draw(screen *ebiten.Image) {
	if s.current != nil {
		s.current.draw(screen)
	}
}

func (s *stage) Layout(int, int) (int, int) { return width, height }

func run(b *harness.Bench) error {
	if !b.Wants(workload) && !slices.Contains([]string{spawning, animated, busy, floor}, b.Only) {
		return nil
	}
	page, crowd := js.Global().Get("drawPage"), newCrowd()
	flint, err := newFlint(crowd)
	if err != nil {
		return err
	}
	s := &stage{}
	ebiten.SetTPS(ebiten.SyncWithFPS)
	go func() { panic(ebiten.RunGame(s)) }()
	encoded, err := json.Marshal(crowd)
	if err != nil {
		return err
	}
	if _, err := harness.Await(page.Call("start", string(encoded))); err != nil {
		return err
	}
	b.Notef("the main thread's CPU time for a frame, movement included; in %s, each side's picture equals Flint's, pixel for pixel", workload)

	side := func(name, engine string, prepare func()) harness.Side {
		var picture float64
		return harness.Side{Name: name, Prepare: prepare, Check: func() float64 { return picture }, Measure: func() time.Duration {
			round, err := harness.Await(page.Call("round", engine, frames))
			if err != nil {
				panic(err)
			}
			picture = round.Get("picture").Float()
			return time.Duration(round.Get("milliseconds").Float() * float64(time.Millisecond))
		}}
	}
	onStage := func(name string, c contender) harness.Side {
		return side(name, "ebitengine", func() {
			c.reset()
			s.current, s.due = c, frames
		})
	}
	sides := []harness.Side{
		onStage("flint", flint), onStage("drawimage", newDrawImage(crowd)), side("phaser", "phaser", func() { page.Call("resetPhaser") }),
		side("pixi", "pixi", func() { page.Call("resetPixi") }),
	}
	name := cmp.Or(b.Only, workload)
	switch name {
	case spawning, animated, busy:
		var other *flintSide
		if other, err = newFlint(crowd); err != nil {
			return err
		}
		var changing contender = &spawningSide{flintSide: other}
		switch name {
		case busy:
			changing = &busySide{spawningSide{flintSide: other}}
		case animated:
			other.animate()
		}
		sides = []harness.Side{onStage("flint", changing), onStage("unchanged", flint)}
	case floor:
		bare, failed := newFloor(crowd)
		sides, err = []harness.Side{sides[0], onStage("ebitengine", bare), sides[3]}, failed
	}
	if err != nil {
		return err
	}
	for i := 0; name != workload && i < len(sides); i++ {
		sides[i].Check = nil // They draw other pictures.
	}
	// A first round grows buffers, compiles shaders and runs unoptimised code, so it does not count.
	for _, side := range sides {
		side.Prepare()
		side.Measure()
	}
	return b.Compare(name, frames, sides[0], sides[1:]...)
}
