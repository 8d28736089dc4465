package sound_test

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/asset/sound"
	"github.com/flintecs/flint/internal/testkit/testart"
)

// resealed gives each page of an edited Ogg file its checksum.
func resealed(file []byte) []byte {
	for page := file; len(page) > 0; {
		size := 27 + int(page[26])
		for _, segment := range page[27:size] {
			size += int(segment)
		}
		clear(page[22:26])
		var sum uint32
		for _, b := range page[:size] {
			sum ^= uint32(b) << 24
			for range 8 {
				sum = sum<<1 ^ (sum>>31)*0x04c11db7
			}
		}
		binary.LittleEndian.PutUint32(page[22:], sum)
		page = page[size:]
	}
	return file
}

func TestHeadersThatAskForTooMuchAreRefused(t *testing.T) {
	good := testart.Ogg()
	vendor, codebook := bytes.Index(good, []byte("\x03vorbis"))+7, bytes.Index(good, []byte("\x05vorbis"))+11
	for name, c := range map[string]struct {
		at         int
		with, want string
	}{
		"comments":             {vendor + 4 + int(good[vendor]), "\xff\xff\xff\xff", "comment header is damaged"},
		"no entries":           {codebook, "\x01\x00\x00\x00\x00", "setup header is damaged"},
		"too many entries":     {codebook, "\x01\x00\xff\xff\xff", "setup header is damaged"},
		"no dimensions":        {codebook, "\x00\x00", "setup header is damaged"},
		"too many values":      {codebook, "\xff\xff\x00\x80\x00\x1d\x00\x60\x00", "setup header is damaged"},
		"lengths overshooting": {codebook, "\x01\x00\x00\x80\x00\xff\xff\xff", "setup header is damaged"},
	} {
		file := bytes.Clone(good)
		copy(file[c.at:], c.with)
		if _, err := sound.Parse(resealed(file)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
	parse(t, resealed(bytes.Clone(good)))
}
