package view

import (
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/asset/fonts/glyphs"
	"github.com/flintecs/flint/internal/asset/sound"
	"github.com/flintecs/flint/internal/asset/tiles"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// BatchesUpdated is the single-fire component that has its receiver's drawn
// look built anew: a Tilemap's tiles and colliders, a polygon's triangles, and
// the image of a Sprite that was missing. Other fields are read afresh in each frame.
type BatchesUpdated struct{}

// View answers questions about the screen, for systems and for the host.
type View struct {
	w        *ecs.World
	in       *input.Input
	viewport *Viewport
	menu     *menu

	transforms *ecs.Component[spatial.Transform]
	offsets    *ecs.Component[spatial.Offset]
	parents    *ecs.Component[ecs.Parent]
	anchors    *ecs.Component[Anchor]
	ui         *ecs.Component[scenes.UI]
	tilemaps   *ecs.Component[Tilemap]
	art        *ecs.Query
	menus      *menus

	allTilemaps   *ecs.Query1[Tilemap]
	tileColliders *ecs.Component[tileCollider]
	tilePieces    *ecs.Component[tilePiece]
	triggers      *ecs.Component[collision.Trigger]

	current *Config
	// config and grids are caches.
	config *Config
	grids  map[ecs.Entity]*gridBuilder
}

// Of returns the world's view.
func Of(w *ecs.World) *View { return ecs.Passive[*View](w) }

// Install registers the package's types and services. Calling it again does nothing.
func Install(w *ecs.World) {
	if w.TypeOf(Viewport{}) != nil {
		return
	}
	input.Install(w)
	v := &View{
		w: w, in: input.Of(w), viewport: ecs.ShareValue(w, Viewport{}), menu: ecs.ShareValue(w, menu{}),
		transforms: ecs.Of[spatial.Transform](w), parents: ecs.Of[ecs.Parent](w), anchors: ecs.Of[Anchor](w),
		ui: ecs.Of[scenes.UI](w), tilemaps: ecs.Of[Tilemap](w),
		art: ecs.NewQuery(w, ecs.One[Sprite](), ecs.One[Shape](), ecs.One[Tilemap](), ecs.One[Backdrop](),
			ecs.Exclude[scenes.UI](), ecs.Exclude[Anchor](), ecs.IncludeFrozen(), ecs.IncludeDisabled()),
		grids: map[ecs.Entity]*gridBuilder{}, allTilemaps: ecs.NewQuery1[Tilemap](w, ecs.IncludeFrozen(), ecs.IncludeDisabled()),
	}
	installSettings(w)
	collision.SpaceOf(w).LocateCells(internal.Token{}, v.locateCell)
	v.tileColliders, v.offsets = ecs.Of[tileCollider](w), ecs.Of[spatial.Offset](w)
	v.tilePieces, v.triggers = ecs.Of[tilePiece](w), ecs.Of[collision.Trigger](w)
	v.tilemaps.OnRemove(v.forgetTiles)
	w.OnRestore(func() {
		v.config = nil
		clear(v.grids)
	})

	service, fonts := ecs.PassiveSystem("view.View", v), &glyphs.Decoder{}
	service.Reset = func() { v.config = nil }
	w.AddSystems(ecs.Basic, service, ecs.PassiveSystem("view.Grids", tiles.Source(v.grid)), ecs.PassiveSystem("view.Fonts", fonts))

	scenes.RegisterAsset(w, "image", decodeImage)
	scenes.RegisterAsset(w, "sound", func(_ string, data []byte) (any, error) { return sound.Parse(data) })
	scenes.RegisterAsset(w, "font", func(_ string, data []byte) (any, error) { return decodeFont(fonts, data) })
	v.registerSingleFires()
	registerComponents(w)
	v.current = ecs.ReadConfig[Config](w)
	registerEffects(w)
	installPointer(w)
	installMenus(v)
	for _, check := range []func(*scenes.Review){checkSprites, checkAnimations, checkTilemaps, checkSetTiles, checkCameras, checkFonts, checkValues} {
		scenes.AddCheck(w, check)
	}
}

func registerComponents(w *ecs.World) {
	scenes.RegisterConfig(w, "view", Config{Width: 640, Height: 360, Background: "#14151f", Colliders: "auto"},
		scenes.Doc("The screen."))
	scenes.RegisterConfig(w, "sound", SoundConfig{Volume: 1, MusicVolume: 1, MusicFade: 1}, scenes.Doc("Music and loudness."))

	scenes.Register(w, Sprite{}.Complete(), scenes.Doc("Draws an image, or one frame of a sheet."))
	scenes.Register(w, Shape{}, scenes.Doc("Draws a filled box, circle or polygon; by default that of the entity's Collider."))
	scenes.Register(w, Tilemap{TileWidth: 16, TileHeight: 16}.Complete(), scenes.Doc("Draws a layer of tiles, and makes colliders of the solid ones."))
	scenes.Register(w, Backdrop{}.Complete(), scenes.Doc("Draws an image that may repeat and scroll at its own pace."))
	scenes.Register(w, Animator{Speed: 1}, scenes.Doc("Steps the entity's Sprite through named clips."))
	scenes.Register(w, AnimateByVelocity{Face: "right"}, scenes.Doc("Picks the Animator's clip, and the way the Sprite faces, by the Velocity."))
	scenes.Register(w, Camera{Zoom: 1}, scenes.Doc("Keeps an entity in the middle of the screen, or a group of them in view."))
	scenes.Register(w, InView{}, scenes.Doc("Puts the entity in the group of any Camera that has one."))
	scenes.Register(w, Emitter{Rate: 10, Particles: defaultParticles()}, scenes.Doc("Gives off particles steadily."))
	scenes.Register(w, SoundLoop{Volume: 1, Pitch: 1, Pan: 1}, scenes.Doc("Repeats a sound at the entity's place."))
	scenes.Register(w, Anchor{To: "topLeft"}, scenes.Doc("Measures the Transform from a corner, an edge or the middle of the screen."))
	scenes.Register(w, Text{Scale: 1}.Complete(), scenes.Doc("Draws text, with values of the game in it."))
	scenes.Register(w, Bar{Width: 64, Height: 6, Max: 1, Color: "#e5484d", Background: "#000a"}, scenes.Doc("Shows a value as a bar."))
}

func (v *View) registerSingleFires() {
	w := v.w
	ecs.RegisterSingleFire(w, ecs.FireRules[PlayAnimation]{Merge: func(first *PlayAnimation, later PlayAnimation) { *first = later }})
	ecs.RegisterSingleFire(w, ecs.FireRules[Shake]{Event: true})
	ecs.RegisterSingleFire(w, ecs.FireRules[SetVolume]{Event: true})
	ecs.RegisterSingleFire(w, ecs.FireRules[Burst]{Event: true, Prepare: func(b *Burst, source, receiver ecs.Entity) {
		v.notePlace(&b.Place, &b.noted, source, receiver)
	}})
	ecs.RegisterSingleFire(w, ecs.FireRules[PlaySound]{Event: true, Prepare: func(s *PlaySound, source, receiver ecs.Entity) {
		v.notePlace(&s.Place, &s.noted, source, receiver)
	}})
	ecs.RegisterSingleFire(w, ecs.FireRules[SetTile]{Event: true, Prepare: v.prepareSetTile})
	ecs.SingleFireOf[AnimationEnded](w)
	ecs.SingleFireOf[ButtonPressed](w)

	scenes.RegisterSingleFire(w, BatchesUpdated{}, scenes.Doc("The entity's drawn look must be rebuilt."))
	scenes.RegisterSingleFire(w, SetTile{}, scenes.Doc("Changes a cell of a Tilemap; by default it empties the one that was hit. Every firing counts."))
	scenes.RegisterSingleFire(w, PlayAnimation{}, scenes.Doc("Switches the receiver's Animator to a clip. Of two at once, the later wins."))
	scenes.RegisterSingleFire(w, Shake{Strength: 4, Seconds: 0.3}, scenes.Doc("Shakes the camera."))
	scenes.RegisterSingleFire(w, Burst{Count: 12, Particles: defaultParticles()}, scenes.Doc("Throws out particles at the receiver."))
	scenes.RegisterSingleFire(w, PlaySound{Volume: 1, Pitch: 1}, scenes.Doc("Plays a sound once."))
	scenes.RegisterSingleFire(w, SetVolume{Of: "all"}, scenes.Doc("Changes the player's volume, or mutes."))
}

// Place is where an event happened, noted while its receiver still lived.
type Place struct {
	// Known is set by ecs.World.Fire. Without it, the receiver's place is read when the event appears.
	Known bool        `json:"known"`
	At    spatial.Vec `json:"at"`
	// OnScreen says that At is on the screen, and not in the world.
	OnScreen bool `json:"onScreen"`
}

// notePlace fills in a place that the firing does not give. It runs again when a
// Relay passes the firing on, and then keeps the earlier place only if the entities are gone.
func (v *View) notePlace(place *Place, noted *bool, source, receiver ecs.Entity) {
	if !place.Known || *noted {
		if now := v.placeOf(Place{}, source, receiver); now.Known {
			*place, *noted = now, true
		}
	}
}

func (v *View) placeOf(given Place, source, receiver ecs.Entity) Place {
	for _, e := range [...]ecs.Entity{receiver, source} {
		if given.Known {
			break
		}
		if layout, at := v.Layout(e), v.transforms.Read(e); at != nil || layout.OnScreen {
			given = Place{true, v.positionOf(e).Add(layout.Origin), layout.OnScreen}
		}
	}
	return given
}

func (v *View) positionOf(e ecs.Entity) spatial.Vec {
	if at := v.transforms.Read(e); at != nil {
		return at.Position()
	}
	return spatial.Vec{}
}

// drop says in the trace why a firing came to nothing.
func (v *View) drop(e ecs.Entity, component, reason string) {
	v.w.Trace(ecs.Note{Kind: ecs.NoteDrop, Entity: e, Component: component, Reason: reason})
}

// HasArt reports whether the world has anything to draw besides its UI.
func (v *View) HasArt() bool { return v.art.Any() }

// Effects returns the system that serves [SetVolume], notes where each [Burst]
// and [PlaySound] is, and completes the components that Go code made. It belongs late in the tick.
func Effects(w *ecs.World) ecs.System {
	Install(w)
	v, mixer := Of(w), ecs.Shared[Mixer](w)
	volumes, bursts, sounds := ecs.SingleFireOf[SetVolume](w), ecs.SingleFireOf[Burst](w), ecs.SingleFireOf[PlaySound](w)
	completeSprites, backdrops := spriteCompleter(w), ecs.NewQuery1[Backdrop](w)
	texts := ecs.NewQuery1[Text](w)
	reportUnusable := unusableReporter(w)
	return ecs.System{Name: "view.Effects", Update: func() {
		reportUnusable()
		for e, change := range volumes.All() {
			if mixer.apply(change); change.To == nil && change.By == 0 && change.Mute == "" {
				v.drop(e, "SetVolume", `it has none of "to", "by" and "mute"`)
			}
		}
		for e, burst := range bursts.All() {
			if burst.Place = v.placeOf(burst.Place, e, e); !burst.Place.Known {
				v.drop(e, "Burst", "neither the entity nor the source has a Transform")
			} else if burst.Count == 0 {
				v.drop(e, "Burst", "it has no Count; start from scenes.Default")
			}
		}
		for e, play := range sounds.All() {
			play.Place = v.placeOf(play.Place, e, e)
		}
		completeSprites()
		completeTexts(texts)
		for _, backdrop := range backdrops.All() {
			*backdrop = backdrop.Complete()
		}
	}}
}
