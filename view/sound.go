package view

// SoundConfig is the "sound" section of a game's or a scene's config.
type SoundConfig struct {
	Music       string  `json:"music" ref:"sound" doc:"A sound file to loop. It goes on unbroken into a scene that names the same file."`
	MusicFade   float64 `json:"musicFade" since:"1" validate:"gte=0,lte=60" doc:"The seconds over which the last scene's music gives way to this one's."`
	MusicVolume float64 `json:"musicVolume" validate:"gte=0,lte=1" doc:"The music's loudness."`
	Volume      float64 `json:"volume" validate:"gte=0,lte=1" doc:"The loudness of everything."`
}

// PlaySound is the single-fire component that plays a sound once, even if its receiver has just died.
type PlaySound struct {
	Sound  string  `json:"sound" ref:"sound" validate:"required" doc:"A WAV, Ogg, Opus, MP3 or M4A file."`
	Volume float64 `json:"volume" validate:"gt=0,lte=1" doc:"Its loudness. In Go, 0 means 1."`
	Pitch  float64 `json:"pitch" validate:"gte=0.125,lte=8" doc:"Its speed: 2 is an octave up. In Go, 0 means 1."`
	Vary   float64 `json:"vary" validate:"gte=0,lte=0.5" doc:"The share by which the pitch differs at random, so that repeats do not grate."`
	Range  float64 `json:"range" validate:"gte=0" doc:"If given, it is quieter the further the receiver is from the middle of the screen, and silent at this distance."`
	Pan    float64 `json:"pan" since:"1" validate:"gte=0,lte=1" doc:"How far the receiver's place moves it to the left or right. At 1, a sound at the screen's edge is in one speaker."`
	Place  Place   `json:"-"`

	noted bool `since:"1"` // Place was filled in at the firing, not given
}

// SoundLoop repeats a sound for as long as its entity lives and is enabled. While the entity is frozen, the sound waits.
type SoundLoop struct {
	Sound  string  `json:"sound" ref:"sound" validate:"required" doc:"A WAV, Ogg, Opus, MP3 or M4A file."`
	Volume float64 `json:"volume" validate:"gte=0,lte=1" doc:"Its loudness. At 0 it stops, in Go too."`
	Pitch  float64 `json:"pitch" validate:"gte=0.125,lte=8" doc:"Its speed: 2 is an octave up. In Go, 0 means 1."`
	Range  float64 `json:"range" validate:"gte=0" doc:"If given, it is quieter the further the entity is from the middle of the screen, and silent at this distance."`
	Pan    float64 `json:"pan" validate:"gte=0,lte=1" doc:"How far the entity's place moves it to the left or right. At 1, a sound at the screen's edge is in one speaker."`
	Fade   float64 `json:"fade" validate:"gte=0,lte=60" doc:"The seconds that it takes to come in and to die away."`
	Music  bool    `json:"music" doc:"It follows the music's volume, is not panned, and plays on under an overlay."`
}

// Mixer is the player's own choice of loudness, each from 0 to 1. It is on the
// Messenger, and is a preference: it lasts between visits, and no save changes it.
type Mixer struct {
	Volume  float64 `json:"volume" validate:"gte=0,lte=1"`
	Music   float64 `json:"music" validate:"gte=0,lte=1"`
	Effects float64 `json:"effects" validate:"gte=0,lte=1"`
	Muted   bool    `json:"muted"`
}

// SetVolume is the single-fire component that changes the [Mixer], as from a button.
type SetVolume struct {
	Of   string   `json:"of" validate:"omitempty,oneof=all music effects" doc:"Which volume to change."`
	To   *float64 `json:"to" validate:"omitempty,gte=0,lte=1" doc:"Its new value."`
	By   float64  `json:"by" validate:"gte=-1,lte=1" doc:"What to add to it."`
	Mute string   `json:"mute" validate:"omitempty,oneof=on off toggle" doc:"Silence everything, or stop doing so."`
}

func (m *Mixer) apply(change *SetVolume) {
	level := &m.Volume
	switch change.Of {
	case "music":
		level = &m.Music
	case "effects":
		level = &m.Effects
	}
	if change.To != nil {
		*level = *change.To
	}
	*level = max(0, min(1, *level+change.By))
	if change.Mute != "" {
		m.Muted = change.Mute == "on" || change.Mute == "toggle" && !m.Muted
	}
}
