package art

import (
	"encoding/binary"
	"fmt"
	"strings"
)

// sampleRate is low, since the whole game is to download in a moment. The timbres are soft to suit it.
const sampleRate = 11025

// A track is samples at any scale. It is a loop: what runs off its end comes in at its start.
type track []int64

func silence(milliseconds int) track { return make(track, milliseconds*sampleRate/1000) }

// A timbre gives a sample, within about ±1024, for a phase that counts 65536 to the cycle.
type timbre func(phase int64) int64

// hum is two parabolas, which is nearly a sine.
func hum(phase int64) int64 {
	half := phase & 0x7fff
	return half * (0x8000 - half) >> 18 * (1 - phase>>14&2)
}

func bell(phase int64) int64 { return (3*hum(phase) + hum(2*phase) + hum(4*phase)/2) / 4 }
func reed(phase int64) int64 {
	return (4*hum(phase) + hum(2*phase) + 2*hum(3*phase) + hum(5*phase)) / 5
}

// hiss is noise, as bright as its pitch.
func hiss(phase int64) int64 {
	at := func(cycle int64) int64 { return int64(noise(int(cycle), 0, 29)%2048 - 1024) }
	cycle, part := phase>>16, phase&0xffff
	return (at(cycle)*(0x10000-part) + at(cycle+1)*part) >> 16
}

// tone adds a sound that slides between two pitches in hertz and dies away. Times are in milliseconds.
func (t track) tone(voice timbre, start, length int, from, to, loudness int64) track {
	const attack = 40 // samples; without it a note clicks
	first, count, phase := start*sampleRate/1000, int64(length*sampleRate/1000), int64(0)
	for i := range count {
		phase += (from*(count-i) + to*i) << 16 / (count * sampleRate)
		t[(first+int(i))%len(t)] += voice(phase) * loudness * min(i, attack) * (count - i) / count * (2*count - i) / count
	}
	return t
}

// play adds notes such as "A4" and "F#3", a step apart. A dash holds the note before, and a full stop rests.
func (t track) play(voice timbre, step, ring int, loudness int64, score string) track {
	notes := strings.Fields(score)
	for i, note := range notes {
		if note == "-" || note == "." {
			continue
		}
		steps := 1
		for i+steps < len(notes) && notes[i+steps] == "-" {
			steps++
		}
		t.tone(voice, i*step, steps*step+ring, pitch(note), pitch(note), loudness)
	}
	return t
}

// pitch is a note's frequency, to the nearest hertz.
func pitch(note string) int64 {
	eighth := map[string]int64{
		"C": 4186, "C#": 4435, "D": 4699, "D#": 4978, "E": 5274, "F": 5588,
		"F#": 5920, "G": 6272, "G#": 6645, "A": 7040, "A#": 7459, "B": 7902,
	}[note[:len(note)-1]]
	if eighth == 0 {
		panic(fmt.Sprintf("art: %q is not a note; write one such as F#3", note))
	}
	return (eighth*2>>('8'-note[len(note)-1]) + 1) / 2
}

// wav is the track at full loudness, as 8-bit mono.
func (t track) wav() []byte {
	peak := int64(1)
	for _, sample := range t {
		peak = max(peak, sample, -sample)
	}
	le, size := binary.LittleEndian, len(t)&^1 // A chunk's length must be even.
	file := append(le.AppendUint32([]byte("RIFF"), uint32(36+size)), "WAVEfmt "...)
	for _, word := range []uint32{16, 1 | 1<<16, sampleRate, sampleRate, 1 | 8<<16} {
		file = le.AppendUint32(file, word)
	}
	file = le.AppendUint32(append(file, "data"...), uint32(size))
	for _, sample := range t[:size] {
		file = append(file, byte((sample*254+257*peak)/(2*peak)))
	}
	return file
}
