package sound_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/asset/sound"
	"github.com/flintecs/flint/internal/testkit/testart"
)

func parse(t *testing.T, file []byte) *sound.Clip {
	t.Helper()
	clip, err := sound.Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	return clip
}

func TestLengthsLeaveOutThePadding(t *testing.T) {
	mp3, m4a := testart.Encoded("tone.mp3"), testart.Encoded("tone.m4a")
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"doubles":              {testart.FloatTone(440, 0.5, 1000), "PCM 0+500 at 1000"},
		"vorbis":               {testart.Ogg(), "Vorbis 0+4000 at 8000"},
		"vorbis, then a tag":   {append(testart.Ogg(), "TAG"...), "Vorbis 0+4000 at 8000"},
		"a picture's stream":   {testart.Encoded("cover.ogg"), "Vorbis 0+4000 at 8000"},
		"a picture in a tag":   {withPicture(testart.Encoded("tone.opus"), 200_000), "Opus 312+24000 at 48000"},
		"opus":                 {testart.Encoded("tone.opus"), "Opus 312+24000 at 48000"},
		"a chain":              {slices.Concat(testart.Ogg(), testart.Ogg(), testart.Encoded("tone.opus")), "Vorbis 0+4000 at 8000, Vorbis 0+4000 at 8000, Opus 312+24000 at 48000"},
		"mp3":                  {mp3, "MP3 1105+22050 at 44100"},
		"mp3 with no ID3":      {mp3[bytes.Index(mp3, []byte("\xff\xfb")):], "MP3 1105+22050 at 44100"},
		"mp3, then a tag":      {slices.Concat(mp3, []byte("TAG"), make([]byte, 125)), "MP3 1105+22050 at 44100"},
		"mp3 with no LAME tag": {bytes.Replace(mp3, []byte("Info"), make([]byte, 4), 1), "MP3 0+25344 at 44100, padded"},
		"m4a":                  {m4a, "AAC 1024+22050 at 44100"},
		"m4a with no edit":     {bytes.Replace(m4a, []byte("edts"), []byte("free"), 1), "AAC 0+23074 at 44100, padded"},
		"m4a from Apple":       {withITunesTag(m4a, " 00000000 00000840 000001CA 0000000000005000"), "AAC 2112+20480 at 44100"},
	} {
		clip := parse(t, c.file)
		var got []string
		for _, p := range clip.Parts {
			got = append(got, fmt.Sprintf("%s %d+%d at %d", p.Codec, p.Delay, p.Frames, p.Rate))
		}
		if clip.Padded {
			got = append(got, "padded")
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

// withPicture replaces the second page of an Opus file by tags that take several.
func withPicture(opus []byte, size int) []byte {
	le, pages := binary.LittleEndian, bytes.SplitAfter(opus, []byte("OggS"))
	tag := "METADATA_BLOCK_PICTURE=" + strings.Repeat("A", size)
	packet := append(le.AppendUint32([]byte("OpusTags\x00\x00\x00\x00\x01\x00\x00\x00"), uint32(len(tag))), tag...)
	file, header := slices.Concat(pages[:2]...), slices.Clone(pages[2][:22])
	for body := range slices.Chunk(packet, 200*255) {
		segments := slices.Repeat([]byte{255}, len(body)/255)
		if len(segments) < 200 {
			segments = append(segments, byte(len(body)%255))
		}
		file = slices.Concat(file, header, []byte{byte(len(segments))}, segments, body, []byte("OggS"))
		header[1] = 1 // continued
	}
	return resealed(slices.Concat(file, slices.Concat(pages[3:]...)))
}

// withITunesTag adds to the index of an M4A file, which must be its last box.
func withITunesTag(m4a []byte, value string) []byte {
	box := func(kind, content string) string {
		return string(binary.BigEndian.AppendUint32(nil, uint32(8+len(content)))) + kind + content
	}
	const flags = "\x00\x00\x00\x00"
	tag := box("----", box("name", flags+"iTunSMPB")+box("data", flags+flags+value))
	before, movie, _ := strings.Cut(strings.Replace(string(m4a), "udta", "free", 1), "moov")
	return []byte(before[:len(before)-4] + box("moov", movie+box("udta", box("meta", flags+box("ilst", tag)))))
}

func TestAFileThatIsCutAnywhereIsRefused(t *testing.T) {
	for _, name := range []string{"tone.mp3", "tone.m4a", "tone.opus", "cover.ogg"} {
		file, accepted := testart.Encoded(name), 0
		for size := range file {
			if _, err := sound.Parse(file[:size:size]); err == nil {
				accepted++
			}
		}
		// An MP3 file may lack exactly its last block, since encoders count them in two ways.
		if accepted > 0 && name != "tone.mp3" || accepted > len("\xff\xfb\x30\xc4") {
			t.Errorf("%s passes at %d lengths", name, accepted)
		}
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	wav, ogg := testart.Tone(440, 0.1), testart.Ogg()
	mp3, m4a := testart.Encoded("tone.mp3"), testart.Encoded("tone.m4a")
	flipped := slices.Clone(ogg)
	flipped[len(flipped)-20] ^= 1
	for _, c := range []struct {
		file []byte
		want string
	}{
		{[]byte("<!doctype html>"), "not a WAV or Ogg"},
		{[]byte("ID3\x04"), "MP3"},
		{wav[:100], "cut short"},
		{wav[:36], "no samples"},
		{testart.WAV(2, 1, 8000, 4, []byte{1}), "encoding 2"},
		{testart.WAV(1, 6, 8000, 8, make([]byte, 6)), "6 channels"},
		{testart.WAV(1, 0, 8000, 8, []byte{1}), "no channels"},
		{testart.WAV(1, 1, 0, 8, []byte{1}), "sample rate"},
		{testart.WAV(1, 1, 8000, 8, nil), "empty"},
		{ogg[:len(ogg)-1], "cut short"},
		{flipped, "checksum"},
		{slices.Concat(ogg, flipped), "checksum"},
		{resealed(bytes.Replace(ogg, []byte("\x01vorbis"), []byte("\x7fFLAC  "), 1)), "neither Vorbis nor Opus"},
		{mp3[:len(mp3)-1], "cut short"},
		{slices.Concat(mp3[:1000], mp3[1010:]), "breaks off at byte"},
		{m4a[:len(m4a)-1], "cut short"},
		{bytes.Replace(m4a, []byte("mp4a"), []byte("alac"), 1), "save it as AAC"},
		{bytes.Replace(m4a, []byte("soun"), []byte("vide"), 1), "no sound track"},
		{bytes.Replace(m4a, []byte("\x00\x00\x00\x2c"), []byte("\x00\x01\x00\x2c"), 1), "does not match"},
	} {
		if _, err := sound.Parse(c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
