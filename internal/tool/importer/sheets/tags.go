package sheets

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/flintecs/flint/internal/asset/sheet"
	"github.com/flintecs/flint/internal/data/suggest"
)

const (
	// wholeClip plays an animation that has no tags.
	wholeClip = "all"
	// maxSteps bounds the clips of a file together, with their repeats spelled out.
	maxSteps = 1 << 20
)

// Tag is a range of frames, with both ends.
type Tag struct {
	Name              string
	From, To          int
	Reverse, PingPong bool
	// Repeat counts passes, of which a ping-pong makes one each way. 0 loops.
	Repeat int
}

func (a *Art) clips() (map[string]sheet.Clip, error) {
	clips, tags, steps := map[string]sheet.Clip{}, a.Tags, 0
	maps.Copy(clips, a.Clips)
	if len(tags)+len(clips) == 0 && len(a.Frames) > 1 && a.Frames[0].Milliseconds > 0 {
		tags = []Tag{{Name: wholeClip, To: len(a.Frames) - 1}}
	}
	for _, tag := range tags {
		if tag.From < 0 || tag.To < tag.From || tag.To >= len(a.Frames) {
			return nil, fmt.Errorf("the tag %s runs from frame %d to %d, but the frames are 0 to %d", suggest.Quote(tag.Name), tag.From, tag.To, len(a.Frames)-1)
		}
		if steps += (tag.To - tag.From + 1) * min(max(tag.Repeat, 2), maxSteps+1); steps > maxSteps {
			return nil, errors.New("with their repeats, the tags pass the limit of 1,048,576 frames")
		}
		if _, taken := clips[tag.Name]; taken {
			a.warn("two tags are named %s; the first becomes the clip", suggest.Quote(tag.Name))
		} else if tag.Name == "" {
			a.warn("the tag that starts at frame %d has no name, so it cannot be played", tag.From)
		} else {
			clips[tag.Name] = sheet.Clip{Frames: tag.frames(), Once: tag.Repeat > 0}
		}
	}
	return clips, nil
}

func (t Tag) frames() []int {
	var pass []int
	for i := t.From; i <= t.To; i++ {
		pass = append(pass, i)
	}
	if t.Reverse {
		slices.Reverse(pass)
	}
	if !t.PingPong || len(pass) == 1 {
		return slices.Repeat(pass, max(1, t.Repeat))
	}
	// The frame at each turn is shown once.
	frames := slices.Clone(pass)
	if t.Repeat <= 0 {
		slices.Reverse(pass)
		return append(frames, pass[1:len(pass)-1]...)
	}
	for range t.Repeat - 1 {
		slices.Reverse(pass)
		frames = append(frames, pass[1:]...)
	}
	return frames
}
