package audio

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/sound"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// Player plays one world's sound.
type Player struct {
	w          *ecs.World
	view       *view.View
	mixer      *view.Mixer
	sounds     *ecs.SingleFire[view.PlaySound]
	soundLoops *ecs.Query1[view.SoundLoop]
	transforms *ecs.Component[spatial.Transform]
	output     output
	rand       ecs.Rand

	// scene tells when config is out of date, and assetChanges when ahead is.
	scene        *view.Config
	config       view.SoundConfig
	assetChanges int

	loaded map[*sound.Clip]loaded
	ahead  []*sound.Clip
	// reported holds the missing paths and the faults that have been told.
	reported map[string]bool

	// tracks holds all that plays: the music, the effects, the loops, and what is fading out.
	tracks  []*track
	music   *track
	effects []effect
	loops   map[ecs.Entity]*loop
	loudest []candidate

	volume                float64
	muted, paused, hidden bool
}

// New returns a player for a world that has package view installed. Where there is no way to make sound, it is silent.
func New(w *ecs.World) *Player {
	p := newPlayer(w, openOutput())
	watchVisibility(func(hidden bool) { p.hold(&p.hidden, hidden) })
	return p
}

func newPlayer(w *ecs.World, out output) *Player {
	return &Player{
		w: w, view: view.Of(w), mixer: ecs.Shared[view.Mixer](w), sounds: ecs.SingleFireOf[view.PlaySound](w),
		soundLoops: ecs.NewQuery1[view.SoundLoop](w, ecs.ReadOnly(), ecs.IncludeFrozen()), transforms: ecs.Of[spatial.Transform](w),
		output: out, loaded: map[*sound.Clip]loaded{}, reported: map[string]bool{}, loops: map[ecs.Entity]*loop{}, volume: 1,
	}
}

// SetPaused holds every sound where it is, or lets them go on. A hidden page holds them too.
func (p *Player) SetPaused(paused bool) { p.hold(&p.paused, paused) }

// SetMuted silences everything, on top of the game's own [view.Mixer].
func (p *Player) SetMuted(muted bool) {
	p.muted = muted
	p.mix()
}

// SetVolume scales everything by a factor from 0 to 1, on top of the game's own [view.Mixer].
func (p *Player) SetVolume(volume float64) {
	p.volume = volume
	p.mix()
}

// AfterTick starts the sounds that the tick asked for, and follows the scene's music and loops. Call it once after every tick.
func (p *Player) AfterTick() {
	if p.output == nil {
		return
	}
	p.decodeAhead()
	p.dropEnded()
	if scene := p.view.Config(); scene != p.scene {
		p.scene, p.config = scene, ecs.Config[view.SoundConfig](p.w)
		p.changeMusic()
	}
	p.playLoops()
	p.playEffects()
	p.mix()
	p.reportFaults()
}

func (p *Player) held() bool { return p.paused || p.hidden }

func (p *Player) hold(reason *bool, on bool) {
	was := p.held()
	if *reason = on; p.held() != was && p.output != nil {
		p.output.hold(!was)
	}
}
