package render

import (
	"image"
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/fonts/typeset"
	"github.com/flintecs/flint/internal/asset/tiles"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
	"github.com/hajimehoshi/ebiten/v2"
)

// Renderer draws one world.
type Renderer struct {
	w    *ecs.World
	view *view.View
	// config is that of the scene which the caches are for.
	config *view.Config

	batch     *batch
	list      drawList
	motion    motion
	sprites   spriteRun
	stills    stills
	particles particles
	styles    styles
	lighting  lighting
	passes    passes
	values    values
	hooks     *hooks
	frame     Frame

	textures     map[string]*texture
	programs     map[string]*program
	looks        []look
	polygons     map[ecs.Entity]*[2]triangulation
	grids        tiles.Source
	tilemaps     map[ecs.Entity]*tileArt
	builtinAtlas builtinAtlas
	fonts        map[fontKey]*font
	textLayout   textLayout
	shaper       shaper
	layouts      layouts
	scissors     scissors
	updates      *ecs.SingleFire[view.BatchesUpdated]
	// reported has the names that have been found wrong in this scene.
	reported map[string]bool

	// clock counts the ticks for which the level has run.
	clock int64
	// lag is how far the frame lies behind the last tick, in ticks.
	lag    float64
	camera spatial.Vec
	// world and screen map to the pixels of the target, and clip is the part of them that shows.
	world, screen mapping
	clip          box
	whole         *ebiten.Image
	shown         image.Rectangle
	editor        editorView
}

// mapping scales a point and then moves it.
type mapping struct{ scale, x, y float64 }

func (m *mapping) box(r view.Rect) box {
	return box{r.X*m.scale + m.x, r.Y*m.scale + m.y, (r.X+r.Width)*m.scale + m.x, (r.Y+r.Height)*m.scale + m.y}
}

// New returns a renderer for a world that has package view installed.
func New(w *ecs.World) *Renderer {
	r := &Renderer{
		w: w, view: view.Of(w), batch: newBatch(), hooks: hooksOf(w), grids: ecs.Passive[tiles.Source](w),
		textures: map[string]*texture{}, polygons: map[ecs.Entity]*[2]triangulation{}, tilemaps: map[ecs.Entity]*tileArt{},
		fonts: map[fontKey]*font{}, updates: ecs.SingleFireOf[view.BatchesUpdated](w),
	}
	r.frame.r, r.programs, r.reported = r, map[string]*program{}, map[string]bool{}
	r.styles.init(w)
	r.lighting.init(w)
	r.list.init(w)
	r.stills.init(w)
	r.motion.arrivals = ecs.SingleFireOf[spatial.Arrived](w)
	r.particles.init(w)
	r.values.init(w)
	r.layouts.init(w)
	r.shaper.browser = typeset.Find()
	scenes.OnRelease(w, func(path string) {
		r.textures[path].release()
		r.releaseProgram(path)
		r.stills.forget()
	})
	return r
}

func (r *Renderer) reportOnce(name string, problem func() error) {
	if !r.reported[name] {
		r.reported[name] = true
		r.w.Report(problem())
	}
}

// Layout returns the size for Ebitengine's screen in a window of some size, in
// device pixels. Pixel art gets a whole multiple of the logical screen, so that
// its pixels are all alike; Ebitengine stretches that by what little is left.
func (r *Renderer) Layout(windowWidth, windowHeight int) (width, height int) {
	if r.editor.span > 0 {
		return min(windowWidth, view.MaxImageSize), min(windowHeight, view.MaxImageSize*windowHeight/windowWidth)
	}
	c := r.view.Config()
	scale := min(float64(windowWidth)/float64(c.Width), float64(windowHeight)/float64(c.Height))
	if !c.Smooth {
		scale = r.shaper.wholeScale(scale)
	}
	scale = max(1, min(scale, float64(view.MaxImageSize/max(c.Width, c.Height))))
	return int(math.Round(float64(c.Width) * scale)), int(math.Round(float64(c.Height) * scale))
}

// SetValue gives a figure for the texts and bars that show a "host" value. The simulation never sees it.
func (r *Renderer) SetValue(name string, value float64) { r.values.host[name] = value }

// AfterTick notes what the tick did: how things moved, and the particles it made. Call it once after every tick.
func (r *Renderer) AfterTick() {
	r.followScene()
	if r.w.Overlays() == 0 {
		r.clock++
	}
	if r.updates.Any() {
		r.retryMissing()
		r.stills.forget()
		for e := range r.updates.All() {
			delete(r.polygons, e)
		}
	}
	r.emitParticles()
	r.refreshList()
	r.recordMotion()
	r.cutRearranged()
	r.cutMirrored()
}

// followScene drops what belongs to an earlier scene, or to the time before a snapshot was restored.
func (r *Renderer) followScene() {
	config := r.view.Config()
	if config == r.config {
		return
	}
	r.config, r.clock = config, 0
	r.motion.cut()
	r.list.clear()
	r.stills.forget()
	r.particles.clear()
	r.retryMissing()
	r.dropFonts()
	r.passes.clear()
	clear(r.reported)
	clear(r.polygons)
	clear(r.values.entities)
}

// Draw draws the world, fitted into the middle of screen. alpha, from 0 to 1,
// says how far the display has come from the tick before the last to the last.
func (r *Renderer) Draw(screen *ebiten.Image, alpha float64) {
	r.followScene()
	r.lag = 1 - max(0, min(1, alpha))
	if !r.mapTarget(screen) {
		return
	}
	r.refreshList()
	r.stills.refresh(r.world.scale, &r.list.sprites)
	r.sortList()
	r.sprites.frame++
	r.gatherStyles()

	r.addTileLines()
	r.drawLayers()
	r.list.dropTileLines()
	if director := scenes.DirectorOf(r.w); director != nil && r.editor.span == 0 {
		r.fill(r.clip, paint{a: float32(director.Fade())})
	}
	r.batch.flush()
}

func (r *Renderer) drawItems(order []ranked) {
	for len(order) > 0 {
		if it := r.list.itemOf(order[0]); it.kind != spriteKind {
			r.drawFaded(it)
			order = order[1:]
		} else {
			order = order[r.drawSprites(order):]
		}
	}
}

// mapTarget works out where the screen and the world lie on the target, and reports whether any of it shows.
func (r *Renderer) mapTarget(screen *ebiten.Image) bool {
	bounds, width, height := screen.Bounds(), float64(r.config.Width), float64(r.config.Height)
	scale := min(float64(bounds.Dx())/width, float64(bounds.Dy())/height)
	size := image.Pt(int(math.Round(width*scale)), int(math.Round(height*scale)))
	corner := bounds.Min.Add(bounds.Size().Sub(size).Div(2))
	shown := image.Rectangle{Min: corner, Max: corner.Add(size)}
	if r.editor.span > 0 {
		shown = bounds
	}
	if shown.Empty() {
		return false
	}
	if r.whole != screen || r.batch.target.Bounds() != shown {
		if r.whole, r.batch.target = screen, screen; shown != bounds {
			r.batch.target = screen.SubImage(shown).(*ebiten.Image)
		}
	}
	r.batch.smooth, r.shown = r.config.Smooth, shown
	r.clip = box{float64(shown.Min.X), float64(shown.Min.Y), float64(shown.Max.X), float64(shown.Max.Y)}
	if r.editor.span > 0 {
		r.mapForEditor()
		return true
	}
	if scale != r.screen.scale {
		r.dropFonts()
	}
	r.screen = mapping{scale, r.clip.left, r.clip.top}

	port, step := r.view.Viewport(), r.motion.cameraStep
	r.camera = port.Center.Sub(step.Center.Scale(r.lag))
	zoom := max(port.Zoom-step.Zoom*r.lag, 0.001) * scale
	// The world moves by whole pixels, so that still things do not shift against each other.
	r.world = mapping{
		zoom,
		math.Ceil(r.clip.left + (width/2+port.Jolt.X)*scale - r.camera.X*zoom - 0.5),
		math.Ceil(r.clip.top + (height/2+port.Jolt.Y)*scale - r.camera.Y*zoom - 0.5),
	}
	return true
}

// placement is where an item is drawn.
type placement struct {
	mapping
	at     spatial.Transform
	layout view.Layout
}

func (r *Renderer) place(it *item) placement {
	p := placement{r.world, r.motion.place(it.entity, it.transform, r.lag), view.Layout{Pivot: spatial.Vec{X: 0.5, Y: 0.5}}}
	if it.onScreen {
		p.mapping, p.layout = r.screen, r.view.Layout(it.entity)
	}
	return p
}

// area returns the target's pixels that something of a size covers.
func (p *placement) area(width, height float64) box {
	return p.box(p.layout.Box(p.at.Position(), width, height))
}

// point returns the target's pixel at which the Transform lies.
func (p *placement) point() (x, y float64) {
	area := p.area(0, 0)
	return area.left, area.top
}

func (r *Renderer) shows(b box) bool { return b.meets(r.clip) }

func (r *Renderer) drawFaded(it *item) {
	switch opacity := r.styleOf(it.entity).opacity; {
	case opacity == 1 || it.kind >= lightKind:
		r.drawItem(it)
	case opacity > 0:
		r.batch.setOpacity(opacity)
		r.drawItem(it)
		r.batch.setOpacity(1)
	}
}

func (r *Renderer) drawItem(it *item) {
	switch l := &r.list; it.kind {
	case backdropKind:
		r.drawBackdrop(it, l.backdrops.Get(it.entity))
	case tilemapKind:
		r.drawTilemap(it, l.tilemaps.Get(it.entity))
	case shapeKind:
		r.drawShape(it, l.shapes.Get(it.entity))
	case barKind:
		r.drawBar(it, l.bars.Get(it.entity))
	case panelKind:
		r.drawPanel(it, l.panels.Get(it.entity))
	case scrollbarKind:
		r.drawScrollbars(it)
	case controlKind:
		r.drawControl(it)
	case textKind:
		r.drawText(it, l.texts.Get(it.entity))
	case ambientKind:
		r.drawAmbient(it, l.ambients.Get(it.entity))
	case shaderKind:
		r.shadeTarget(it, l.shaders.Get(it.entity))
	case colliderKind:
		r.drawCollider(it)
	case particleKind:
		r.drawParticles(r.particles.layers[it.index])
	case hookKind:
		r.runHook(&r.hooks.list[it.index])
	case spriteKind, lightKind: // Sprites are drawn in runs, and lights by the Ambient.
	}
}
