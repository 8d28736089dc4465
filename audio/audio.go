package audio

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/sound"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

// maxEffects is how many sounds play at once. One more ends the oldest.
const maxEffects = 32

// Player plays one world's sound.
type Player struct {
	w      *ecs.World
	view   *view.View
	mixer  *view.Mixer
	sounds *ecs.SingleFire[view.PlaySound]
	output output
	rand   ecs.Rand

	// scene tells when config is out of date.
	scene  *view.Config
	config view.SoundConfig

	music   playing
	effects []playing
	missing map[string]bool

	volume                float64
	muted, paused, hidden bool
}

type playing struct {
	channel
	clip   *sound.Clip
	volume float64
	tick   uint64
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
		output: out, missing: map[string]bool{}, volume: 1,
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

// AfterTick starts the sounds that the tick asked for, and the scene's music. Call it once after every tick.
func (p *Player) AfterTick() {
	if p.output == nil {
		return
	}
	if scene := p.view.Config(); scene != p.scene {
		p.scene, p.config = scene, ecs.Config[view.SoundConfig](p.w)
		p.changeMusic()
	}
	// A sound that cannot be heard now is not kept for later, or all would come at the first click.
	if !p.held() && p.output.ready() {
		p.effects = slices.DeleteFunc(p.effects, func(e playing) bool { return !e.IsPlaying() })
		for _, request := range p.sounds.All() {
			p.play(request)
		}
	}
	p.mix()
}

func (p *Player) held() bool { return p.paused || p.hidden }

func (p *Player) hold(reason *bool, on bool) {
	was := p.held()
	if *reason = on; p.held() == was {
		return
	}
	for _, e := range append(slices.Clone(p.effects), p.music) {
		switch {
		case e.channel == nil:
		case was:
			e.Play()
		default:
			e.Pause()
		}
	}
}

func (p *Player) clip(path string) *sound.Clip {
	clip, ok := scenes.Asset(p.w, path).(*sound.Clip)
	if !ok && path != "" && !p.missing[path] {
		p.missing[path] = true
		p.w.Report(fmt.Errorf(`audio: the sound %q is not loaded; list it under "preload" in the scene or in game.json`, path))
	}
	return clip
}

func (p *Player) changeMusic() {
	clip := p.clip(p.config.Music)
	if clip == p.music.clip {
		return
	}
	if p.music.channel != nil {
		p.music.Pause()
	}
	if p.music = (playing{clip: clip}); clip != nil {
		p.music.channel = p.output.open(sound.NewVoice(clip, sampleRate, 1, true), musicBuffer)
		if p.mix(); !p.held() {
			p.music.Play()
		}
	}
}

func (p *Player) play(request *view.PlaySound) {
	clip, volume := p.clip(request.Sound), level(cmp.Or(request.Volume, 1))
	if place := request.Place; request.Range > 0 && place.Known && !place.OnScreen {
		volume *= level(1 - place.At.Sub(p.view.Viewport().Center).Length()/request.Range)
	}
	if clip == nil || volume == 0 {
		return
	}
	// Fifty coins in one tick are one chime: fifty in step would only clip.
	if i := slices.IndexFunc(p.effects, func(e playing) bool { return e.clip == clip && e.tick == p.w.Now() }); i >= 0 {
		p.effects[i].volume = max(p.effects[i].volume, volume)
		return
	}
	if len(p.effects) == maxEffects {
		p.effects[0].Pause()
		p.effects = slices.Delete(p.effects, 0, 1)
	}
	pitch := cmp.Or(request.Pitch, 1) * (1 + request.Vary*p.rand.Float(-1, 1))
	if sane := pitch >= 1.0/16 && pitch <= 16; !sane {
		pitch = 1
	}
	effect := playing{p.output.open(sound.NewVoice(clip, sampleRate, pitch, false), effectBuffer), clip, volume, p.w.Now()}
	p.effects = append(p.effects, effect)
	p.mix()
	effect.Play()
}

func (p *Player) mix() {
	master := level(p.volume) * level(p.mixer.Volume) * p.config.Volume
	if p.muted || p.mixer.Muted {
		master = 0
	}
	if p.music.channel != nil {
		p.music.SetVolume(master * level(p.mixer.Music) * p.config.MusicVolume)
	}
	for _, e := range p.effects {
		e.SetVolume(master * level(p.mixer.Effects) * e.volume)
	}
}

// level keeps a volume from 0 to 1, whatever Go code has made of it.
func level(volume float64) float64 {
	if volume > 0 {
		return min(1, volume)
	}
	return 0
}
