package sound

import (
	"encoding/binary"
	"errors"
)

// opusRate is the rate of all Opus, whatever was encoded.
const opusRate = 48000

// readOpusHeaders reads the two packets that a stream starts with.
func (p *Part) readOpusHeaders(packets [][]byte) error {
	first := packets[0]
	if len(first) < 19 || first[8]>>4 != 0 {
		return errors.New("the Ogg file's Opus header is damaged")
	}
	p.Channels, p.Rate, p.Delay = int(first[9]), opusRate, int(binary.LittleEndian.Uint16(first[10:]))
	return checkComments(packets[1], "OpusTags")
}
