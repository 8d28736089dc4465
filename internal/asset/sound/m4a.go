package sound

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// aacBlock is the number of frames in one of AAC's samples.
const aacBlock = 1024

// parseM4A checks the file's index against its size. AAC has no checksum, so damage inside a sample is not found.
func parseM4A(data []byte) (*Clip, error) {
	file := box(data)
	for kind, child := range file.children() {
		if child == nil && slices.Contains([]string{"moov", "moof", "mdat"}, kind) {
			return nil, fmt.Errorf("the M4A file is cut short, within its %q box", kind)
		}
	}
	movie := file.find("moov")
	if movie == nil || file.find("mdat") == nil {
		return nil, errors.New("the M4A file is cut short or damaged: it lacks its index or its samples")
	}
	tracks := movie.all("trak")
	i := slices.IndexFunc(tracks, func(track box) bool {
		handler := track.find("mdia", "hdlr").from(8)
		return len(handler) >= 4 && string(handler[:4]) == "soun"
	})
	if i < 0 {
		return nil, errors.New("the M4A file has no sound track")
	}
	track := tracks[i]
	table, media := track.find("mdia", "minf", "stbl"), track.find("mdia", "mdhd")
	var entry box
	for kind, child := range table.find("stsd").from(8).children() {
		if entry = child; kind != "mp4a" {
			return nil, fmt.Errorf("the M4A file holds %q, which not every browser decodes; save it as AAC", kind)
		}
	}
	scale := timescale(media)
	if entry == nil || scale == 0 || !samplesFit(table, len(data)) {
		return nil, errors.New("the M4A file is damaged: its index does not match its samples")
	}
	part := Part{Codec: AAC, Channels: int(entry.number(16, 2)), Rate: int(entry.number(24, 2)), chunks: [][]byte{data}}
	// The field is too small for a high rate.
	if part.Rate == 0 || scale == 88200 || scale == 96000 {
		part.Rate = int(scale)
	}
	perUnit := float64(part.Rate) / scale
	frames := float64(media.number(8+2*media.timeSize(), media.timeSize())) * perUnit
	if fragments := file.all("moof"); len(fragments) > 0 {
		frames = aacBlock * (float64(table.find("stsz").number(8, 4)) + fragmentSamples(fragments))
	} else if total := totalTime(table); total > 0 {
		frames = total * perUnit
	}
	delay, length := iTunesGapless(movie)
	if edits := track.find("edts", "elst"); length == 0 && edits.number(4, 4) == 1 {
		size, unit := edits.timeSize(), float64(part.Rate)/timescale(movie.find("mvhd"))
		if delay = float64(edits.number(8+size, size)) * perUnit; delay < 0 || delay >= frames {
			delay = 0
		}
		// The edit's length is in coarser units, so it counts only where it is clearly the shorter.
		if length = float64(edits.number(8, size)) * unit; !(length > 0 && length < frames-delay-unit) {
			length = frames - delay
		}
	}
	if length > 0 {
		frames = min(frames, length)
	}
	part.Delay, part.Frames = int(math.Round(delay)), int(math.Round(max(0, min(frames, math.MaxInt32))))
	return &Clip{Parts: []Part{part}, Padded: part.Delay == 0}, nil
}

// timescale reads the units in a second from a movie's or a track's header.
func timescale(header box) float64 { return float64(header.number(4+2*header.timeSize(), 4)) }

// totalTime adds up the lengths of a track's samples.
func totalTime(table box) (total float64) {
	for runs := table.find("stts").from(8); len(runs) >= 8; runs = runs[8:] {
		total += float64(runs.number(0, 4)) * float64(runs.number(4, 4))
	}
	return total
}

// samplesFit reports whether the track's samples, and the places where they start, lie within the file.
func samplesFit(table box, fileSize int) bool {
	sizes, total := table.find("stsz"), int64(0)
	for rest := sizes.from(12); len(rest) >= 4; rest = rest[4:] {
		total += rest.number(0, 4)
	}
	for rest := table.find("stco").from(8); len(rest) >= 4; rest = rest[4:] {
		if rest.number(0, 4) >= int64(fileSize) {
			return false
		}
	}
	return sizes != nil && total <= int64(fileSize)
}

func fragmentSamples(fragments []box) (count float64) {
	for _, fragment := range fragments {
		for _, run := range fragment.find("traf").all("trun") {
			count += float64(run.number(4, 4))
		}
	}
	return count
}

// iTunesGapless reads the tag in which Apple's encoder gives the delay and the true length, in frames.
func iTunesGapless(movie box) (delay, length float64) {
	for _, tag := range movie.find("udta", "meta").from(4).find("ilst").all("----") {
		fields := strings.Fields(string(tag.find("data").from(8)))
		if string(tag.find("name").from(4)) != "iTunSMPB" || len(fields) < 4 {
			continue
		}
		before, delayErr := strconv.ParseUint(fields[1], 16, 31)
		frames, lengthErr := strconv.ParseUint(fields[3], 16, 31)
		if delayErr == nil && lengthErr == nil {
			return float64(before), float64(frames)
		}
	}
	return 0, 0
}
