package audio

// changeMusic follows a new scene's config.
func (p *Player) changeMusic() {
	if clip, old := p.clip(p.config.Music), p.music; old == nil || old.clip != clip {
		fade := fadeSeconds(p.config.MusicFade)
		if p.music = nil; clip != nil {
			how := start{loop: true}
			// Music that follows silence keeps its first note.
			if old != nil {
				how.fade = fade
			}
			p.music = p.play(p.config.Music, clip, how)
			p.music.music = true
		}
		if old != nil {
			p.stop(old, fade, p.music)
		}
	}
	if p.music != nil {
		p.music.levels = levels{volume: level(p.config.MusicVolume), pitch: 1}
	}
}
