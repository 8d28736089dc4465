package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

// mp3DecoderDelay is how many frames every decoder adds to the encoder's own delay.
const mp3DecoderDelay = 529

// mp3Header describes one block of MPEG Layer III. Its size is 0 where there is none.
type mp3Header struct {
	size, rate, channels, frames int
	// sideInfo is the number of bytes between the header and the block's data.
	sideInfo int
}

func readMP3Header(b []byte) mp3Header {
	if len(b) < 4 || b[0] != 0xff || b[1]&0xe6 != 0xe2 {
		return mp3Header{}
	}
	version, bitrate, rate, mono := b[1]>>3&3, b[2]>>4, b[2]>>2&3, b[3]>>6 == 3
	if version == 1 || bitrate == 0 || bitrate == 15 || rate == 3 {
		return mp3Header{}
	}
	h := mp3Header{rate: [...]int{44100, 48000, 32000}[rate], channels: 2, frames: 1152, sideInfo: 32}
	kilobits, monoSideInfo := [...]int{32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[bitrate-1], 17
	if mpeg1 := version == 3; !mpeg1 {
		kilobits, monoSideInfo = [...]int{8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[bitrate-1], 9
		h.rate, h.frames, h.sideInfo = h.rate/(4-int(version)), 576, 17
	}
	if mono {
		h.channels, h.sideInfo = 1, monoSideInfo
	}
	h.size = h.frames*125*kilobits/h.rate + int(b[2]>>1&1)
	return h
}

// parseMP3 steps from block to block. MP3 has no checksum to rely on, so damage inside a block is not found.
func parseMP3(data []byte) (*Clip, error) {
	start := 0
	for size := id3Size(data); size > 0; size = id3Size(data[start:]) {
		if start += size; start > len(data) {
			return nil, errors.New("the MP3 file is cut short, within its tag")
		}
	}
	// Some taggers leave padding that they do not count.
	start = len(data) - len(bytes.TrimLeft(data[start:], "\x00"))
	first := readMP3Header(data[start:])
	if first.size == 0 {
		return nil, errors.New("no MP3 sound follows the file's ID3 tag")
	}
	blocks, end := 0, start
	for h := first; h.size > 0; h = readMP3Header(data[end:]) {
		if end += h.size; end > len(data) {
			return nil, errors.New("the MP3 file is cut short")
		}
		blocks++
	}
	if hasMP3Blocks(data[end:]) {
		return nil, fmt.Errorf("the MP3 file is damaged: its sound breaks off at byte %d", end)
	}
	part := Part{Codec: MP3, Rate: first.rate, Channels: first.channels, chunks: [][]byte{data[start:end]}}
	info, ok := readMP3Info(data[start:][:first.size][4+first.sideInfo:])
	if ok {
		blocks-- // It holds no sound.
	}
	// Some encoders count the block of the info itself.
	if info.blocks > int64(blocks)+1 {
		return nil, fmt.Errorf("the MP3 file is cut short: it has %d of %d frames", blocks, info.blocks)
	}
	if part.Frames = blocks*first.frames - info.delay - info.padding; info.delay > 0 {
		part.Delay = info.delay + mp3DecoderDelay
	}
	clip := &Clip{Parts: []Part{part}, Padded: info.delay == 0}
	// Firefox cuts too much off some files that have the info. Without it, the cut is left to the player.
	if info.padding >= mp3DecoderDelay && clip.DecodedBytes() <= MaxDecodedBytes {
		clip.Parts[0].chunks[0] = data[start+first.size : end]
	}
	return clip, nil
}

// id3Size returns the size of the ID3v2 tag that b starts with, or 0.
func id3Size(b []byte) int {
	const header, hasFooter = 10, 0x10
	if len(b) < header || string(b[:3]) != "ID3" {
		return 0
	}
	size := 0
	for _, digit := range b[6:header] {
		size = size<<7 | int(digit&0x7f)
	}
	if b[5]&hasFooter != 0 {
		size += header
	}
	return header + size
}

// hasMP3Blocks tells more sound from a closing tag, in which three blocks in a row do not come by chance.
func hasMP3Blocks(b []byte) bool {
	for start := range b {
		for at, run := start, 1; at < len(b); run++ {
			size := readMP3Header(b[at:]).size
			if size == 0 {
				break
			}
			if at += size; run == 3 {
				return true
			}
		}
	}
	return false
}

// mp3Info is what the Xing header, and LAME's addition to it, say of a file.
type mp3Info struct {
	blocks         int64
	delay, padding int
}

func readMP3Info(b []byte) (info mp3Info, ok bool) {
	if len(b) < 12 || string(b[:4]) != "Xing" && string(b[:4]) != "Info" {
		return info, false
	}
	flags, at := b[7], 8
	if flags&1 != 0 {
		info.blocks = int64(binary.BigEndian.Uint32(b[at:]))
	}
	for bit, size := range [...]int{4, 4, 100, 4} { // blocks, bytes, seek table, quality
		at += size * int(flags>>bit&1)
	}
	if at += 21; len(b) >= at+3 {
		info.delay, info.padding = int(b[at])<<4|int(b[at+1]>>4), int(b[at+1]&15)<<8|int(b[at+2])
	}
	return info, true
}
