package atlas

import (
	"fmt"
	"maps"
	"slices"

	"github.com/flintecs/flint/internal/asset/sheet"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/internal/tool/importer/sheets"
)

// readTags reads Aseprite's tags, whose frames count from first.
func (r *reader) readTags(list jsondoc.Value, first int) {
	directions := []string{"forward", "reverse", "pingpong", "pingpong_reverse"}
	for _, v := range r.list(list) {
		tag := sheets.Tag{
			Name: r.text(r.need(v, "name")), Repeat: r.integer(v.Child("repeat")),
			From: first + r.integer(r.need(v, "from")), To: first + r.integer(r.need(v, "to")),
		}
		if tag.From < first || tag.To < tag.From || tag.To >= len(r.art.Frames) {
			r.fail(v, fmt.Sprintf("it runs from frame %d to %d, but the frames are 0 to %d", tag.From-first, tag.To-first, len(r.art.Frames)-first-1))
		}
		if word := r.text(v.Child("direction")); word != "" {
			i := slices.Index(directions, word)
			if i < 0 {
				r.fail(v.Child("direction"), "unknown direction "+suggest.Quote(word)+suggest.Hint(word, directions))
			}
			tag.Reverse, tag.PingPong = i%2 == 1, i >= 2
		}
		r.art.Tags = append(r.art.Tags, tag)
	}
}

func (r *reader) readSlices(list jsondoc.Value, first int) {
	for _, v := range r.list(list) {
		slice := sheets.Slice{Name: r.text(r.need(v, "name"))}
		for _, k := range r.list(v.Child("keys")) {
			key := sheets.Key{Frame: first + r.integer(k.Child("frame")), Bounds: r.rectangle(r.need(k, "bounds"))}
			if center := k.Child("center"); center.Exists() {
				key.Center = r.rectangle(center)
			}
			if pivot := k.Child("pivot"); pivot.Exists() {
				key.Pivot = new(r.point(pivot))
			}
			slice.Keys = append(slice.Keys, key)
		}
		r.art.Slices = append(r.art.Slices, slice)
	}
}

// readAnimations reads TexturePacker's lists of frames, which may be on any page.
func (r *reader) readAnimations() {
	numbers := map[string]int{}
	for i, f := range slices.Backward(r.art.Frames) {
		numbers[f.Name] = i
	}
	r.art.Clips = map[string]sheet.Clip{}
	for _, animations := range r.animations {
		if !r.is(animations, jsondoc.Object) {
			continue
		}
		for name, list := range animations.Members() {
			var clip sheet.Clip
			for _, v := range r.list(list) {
				frame := r.text(v)
				number, found := numbers[frame]
				if !found && r.err == nil {
					r.fail(v, "unknown frame "+suggest.Quote(frame)+suggest.Hint(frame, slices.Sorted(maps.Keys(numbers))))
				}
				clip.Frames = append(clip.Frames, number)
			}
			// Each page may repeat an animation, or list only its own share of it.
			if earlier := r.art.Clips[name].Frames; !slices.Equal(earlier, clip.Frames) {
				r.art.Clips[name] = sheet.Clip{Frames: append(earlier, clip.Frames...)}
			}
		}
	}
}
