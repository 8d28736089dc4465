// Package testfont makes font files for tests.
package testfont

import (
	"bytes"
	"encoding/binary"

	"github.com/andybalholm/brotli"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/flintecs/flint/internal/testkit/testart"
)

// TTF returns a copy of Go Regular.
func TTF() []byte { return bytes.Clone(goregular.TTF) }

type table struct {
	tag, data []byte
	checksum  uint32
}

func tables(ttf []byte) (all []table) {
	for i := range int(binary.BigEndian.Uint16(ttf[4:])) {
		entry := ttf[12+16*i:]
		number := func(at int) uint32 { return binary.BigEndian.Uint32(entry[at:]) }
		all = append(all, table{entry[:4], ttf[number(8):][:number(12)], number(4)})
	}
	return all
}

// Table returns the part of a TTF that a table takes up.
func Table(ttf []byte, tag string) []byte {
	for _, t := range tables(ttf) {
		if string(t.tag) == tag {
			return t.data
		}
	}
	return nil
}

func put(file []byte, numbers ...int) []byte {
	for _, n := range numbers {
		file = binary.BigEndian.AppendUint32(file, uint32(n))
	}
	return file
}

func padded(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

// header is the part that WOFF and WOFF2 share.
func header(signature string, ttf []byte, length int) []byte {
	all := tables(ttf)
	size := 12 + 16*len(all)
	for _, t := range all {
		size += (len(t.data) + 3) &^ 3
	}
	return put(append([]byte(signature), ttf[:4]...), length, len(all)<<16, size)
}

// WOFF packs a TTF.
func WOFF(ttf []byte) []byte {
	var directory, body []byte
	start := 44 + 20*len(tables(ttf))
	for _, t := range tables(ttf) {
		packed := testart.Deflate(t.data)
		if len(packed) >= len(t.data) {
			packed = t.data
		}
		directory = put(append(directory, t.tag...), start+len(body), len(packed), len(t.data), int(t.checksum))
		body = padded(append(body, packed...))
	}
	return bytes.Join([][]byte{header("wOFF", ttf, start+len(body)), make([]byte, 24), directory, body}, nil)
}

// WOFF2 packs a TTF, with no table transformed.
func WOFF2(ttf []byte) []byte {
	var directory []byte
	var packed bytes.Buffer
	stream := brotli.NewWriterLevel(&packed, brotli.BestSpeed)
	for _, t := range tables(ttf) {
		flags := byte(63)
		if tag := string(t.tag); tag == "glyf" || tag == "loca" {
			flags = 255
		}
		directory = append(append(directory, flags), t.tag...)
		for shift := 28; shift > 0; shift -= 7 {
			if len(t.data)>>shift > 0 {
				directory = append(directory, byte(len(t.data)>>shift)|0x80)
			}
		}
		directory = append(directory, byte(len(t.data))&0x7f)
		_, _ = stream.Write(t.data) // A buffer takes everything.
	}
	_ = stream.Close()
	body := padded(append(directory, packed.Bytes()...))
	return bytes.Join([][]byte{put(header("wOF2", ttf, 48+len(body)), packed.Len()), make([]byte, 24), body}, nil)
}

// BMFont describes, in the text form, a font on the pages of [Pages]. A is a square of two pixels, and so is the space.
// B is a bar, a pixel lower, which is kerned up to an A before it.
const BMFont = `info face="Two Words" size=-4 charset="" unicode=1 padding=0,0,0,0
common lineHeight=4 base=3 scaleW=3 scaleH=2 pages=2 packed=0
page id=0 file="first page.png"
page id=1 file="second.png"
chars count=3
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=2 page=0 chnl=15
char id=65 x=1 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15
char id=66 x=0 y=0 width=1 height=2 xoffset=0 yoffset=1 xadvance=2 page=1 chnl=15
kernings count=1
kerning first=65 second=66 amount=-1
`

// Pages returns the pictures of [BMFont], and a description of it as a.fnt.
func Pages(description string) map[string][]byte {
	return map[string][]byte{"a.fnt": []byte(description), "first page.png": testart.PNG(".WW", ".WW"), "second.png": testart.PNG("W.", "W.")}
}
