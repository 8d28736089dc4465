package testart

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"slices"
)

// paletted draws each letter as a square of some side.
func paletted(side int, rows []string) *image.Paletted {
	var palette color.Palette
	for _, letter := range []byte(".KRGYBMCW") {
		palette = append(palette, Color(letter))
	}
	picture := image.NewPaletted(image.Rect(0, 0, side*len(rows[0]), side*len(rows)), palette)
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			picture.Set(x, y, Color(rows[y/side][x/side]))
		}
	}
	return picture
}

// JPEG encodes rows of the letters that Color knows, each as 16 by 16 pixels, with an Exif orientation.
func JPEG(orientation byte, rows ...string) []byte {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, paletted(16, rows), &jpeg.Options{Quality: 100}); err != nil {
		panic(err)
	}
	exif := append([]byte("\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"), orientation, 0, 0, 0, 0, 0, 0)
	return slices.Insert(file.Bytes(), 2, exif...)
}

// GIF encodes frames, each of rows of the letters that Color knows.
func GIF(frames ...[]string) []byte {
	animation := gif.GIF{Delay: make([]int, len(frames))}
	for _, rows := range frames {
		animation.Image = append(animation.Image, paletted(1, rows))
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &animation); err != nil {
		panic(err)
	}
	return file.Bytes()
}

// WebP encodes a lossless picture of one colour, whose pixels then take no bits.
func WebP(width, height int, c color.NRGBA) []byte {
	body, used := make([]byte, 16), 0
	put := func(value, bits int) {
		for i := range bits {
			body[used/8] |= byte(value >> i & 1 << (used % 8))
			used++
		}
	}
	put(0x2f, 8)
	put(width-1, 14)
	put(height-1, 14)
	put(1, 7) // alpha; version 0; no transform, colour cache or further codes
	for _, symbol := range []byte{c.G, c.R, c.B, c.A, 0} {
		put(0b101, 3) // a simple code of one symbol of 8 bits
		put(int(symbol), 8)
	}
	le := binary.LittleEndian
	file := append(le.AppendUint32([]byte("RIFF"), uint32(12+len(body))), "WEBPVP8L"...)
	return append(le.AppendUint32(file, uint32(len(body))), body...)
}
