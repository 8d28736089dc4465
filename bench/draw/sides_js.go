package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/render"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
	"github.com/hajimehoshi/ebiten/v2"
)

const (
	width, height = 640, 360
	sprites       = 50_000
	frameSize     = 8
	sheetFrames   = 16
	// fastest is in pixels a frame.
	fastest = 2
)

// crowd is the work. Places are whole pixels, so that every side must draw the
// same picture, and nothing leaves the screen, so that nothing is culled.
type crowd struct {
	Width, Height, FrameSize int
	// Sheet is a PNG file.
	Sheet   []byte
	Sprites []mover

	sheet *image.NRGBA
}

type mover struct {
	X, Y, DX, DY float64
	Frame        int
}

func newCrowd() *crowd {
	random := ecs.NewRand(1)
	c := &crowd{Width: width, Height: height, FrameSize: frameSize, sheet: image.NewNRGBA(image.Rect(0, 0, sheetFrames*frameSize, frameSize))}
	for y := range frameSize {
		for x := range sheetFrames * frameSize {
			if bits := random.Uint64(); bits%4 != 0 {
				c.sheet.SetNRGBA(x, y, color.NRGBA{uint8(bits >> 8), uint8(bits >> 16), uint8(bits >> 24), 255})
			}
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, c.sheet); err != nil {
		panic(err)
	}
	c.Sheet = file.Bytes()
	const margin = frameSize + fastest*frames
	between := func(low, high int) float64 { return float64(random.Int(low, high)) }
	for range sprites {
		c.Sprites = append(c.Sprites, mover{
			between(margin, width-margin), between(margin, height-margin), between(-fastest, fastest), between(-fastest, fastest),
			random.Int(0, sheetFrames-1),
		})
	}
	return c
}

// flintSide is a whole game with every stock system, driven as the stock player drives it.
type flintSide struct {
	crowd    *crowd
	game     *flint.Game
	renderer *render.Renderer
	entities []ecs.Entity
	all      *ecs.Query1[view.Sprite]
}

func newFlint(c *crowd) (*flintSide, error) {
	manifest := fmt.Sprintf(`{"start": "crowd", "scenes": {"crowd": "crowd.json"}, "preload": ["sheet.png"],
		"config": {"view": {"width": %d, "height": %d, "background": "black"}}}`, width, height)
	game, err := flint.New(context.Background(), flint.Options{Source: scenes.FromFS(fstest.MapFS{
		"game.json": {Data: []byte(manifest)}, "crowd.json": {Data: []byte(`{"entities": []}`)}, "sheet.png": {Data: c.Sheet},
	})})
	if err != nil {
		return nil, err
	}
	f := &flintSide{crowd: c, game: game, renderer: render.New(game.World), all: ecs.NewQuery1[view.Sprite](game.World)}
	for _, m := range c.Sprites {
		e, err := game.World.Create(spatial.Transform{}, spatial.Velocity{X: m.DX * ecs.TicksPerSecond, Y: m.DY * ecs.TicksPerSecond},
			view.Sprite{Image: "sheet.png", FrameWidth: frameSize, Frame: m.Frame})
		if err != nil {
			return nil, err
		}
		f.entities = append(f.entities, e)
	}
	return f, nil
}

func (f *flintSide) reset() {
	transforms := ecs.Of[spatial.Transform](f.game.World)
	for i, m := range f.crowd.Sprites {
		*transforms.Get(f.entities[i]) = spatial.Transform{X: m.X, Y: m.Y}
	}
}

func (f *flintSide) move() {
	f.game.Tick()
	f.renderer.AfterTick()
}

// spawningSide replaces some sprites in each frame.
type spawningSide struct {
	*flintSide
	next int
}

func (s *spawningSide) move() {
	w := s.game.World
	for range 10 {
		old := s.entities[s.next]
		made, err := w.Create(*ecs.Of[spatial.Transform](w).Read(old), *ecs.Of[spatial.Velocity](w).Read(old), *ecs.Of[view.Sprite](w).Read(old))
		if err != nil {
			panic(err)
		}
		if animator := ecs.Of[view.Animator](w).Read(old); animator != nil {
			w.Set(made, *animator)
		}
		w.Destroy(old)
		s.entities[s.next], s.next = made, (s.next+997)%sprites
	}
	s.flintSide.move()
}

// busySide also writes every Sprite in each frame, so that no triangle can be kept.
type busySide struct{ spawningSide }

func (b *busySide) move() {
	for chunk := range b.all.Chunks() {
		for i := range chunk.A {
			chunk.A[i].Frame = (chunk.A[i].Frame + 1) % sheetFrames
		}
	}
	b.spawningSide.move()
}

// animate gives each sprite a clip of ten frames a second. Their speeds differ, so that they do not all change in one tick.
func (f *flintSide) animate() {
	for i, e := range f.entities {
		first := f.crowd.Sprites[i].Frame / 4 * 4
		clips := map[string]view.Clip{"walk": {Frames: []int{first, first + 1, first + 2, first + 3}, FPS: 10}}
		f.game.World.Set(e, view.Animator{Clips: clips, Play: "walk", Speed: 0.75 + float64(i*37%100)/200})
	}
}

func (f *flintSide) draw(screen *ebiten.Image) { f.renderer.Draw(screen, 1) }

// drawImageSide makes its sub-images once and reuses its options, so that it allocates nothing.
type drawImageSide struct {
	crowd  *crowd
	movers []mover
	frames [sheetFrames]*ebiten.Image
}

func newDrawImage(c *crowd) *drawImageSide {
	d, sheet := &drawImageSide{crowd: c}, ebiten.NewImageFromImage(c.sheet)
	for i := range d.frames {
		d.frames[i] = sheet.SubImage(image.Rect(i*frameSize, 0, (i+1)*frameSize, frameSize)).(*ebiten.Image)
	}
	return d
}

func (d *drawImageSide) reset() { d.movers = slices.Clone(d.crowd.Sprites) }

func (d *drawImageSide) move() {
	for i := range d.movers {
		m := &d.movers[i]
		m.X, m.Y = m.X+m.DX, m.Y+m.DY
	}
}

func (d *drawImageSide) draw(screen *ebiten.Image) {
	screen.Fill(color.Black)
	var options ebiten.DrawImageOptions
	for i := range d.movers {
		m := &d.movers[i]
		options.GeoM.Reset()
		options.GeoM.Translate(m.X-frameSize/2, m.Y-frameSize/2)
		screen.DrawImage(d.frames[m.Frame], &options)
	}
}
