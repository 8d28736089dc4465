package picture

import (
	"bytes"
	"encoding/binary"
	"image"
)

func measureJPEG(data []byte) (Header, error) {
	const exif, scan = 0xe1, 0xda
	h, big := Header{Format: JPEG}, binary.BigEndian
	for rest := data[2:]; len(rest) >= 4; {
		// Decoders pass over fill bytes and stray ones between segments.
		marker, end := rest[1], 2+int(big.Uint16(rest[2:]))
		if rest[0] != 0xff || marker == 0xff || marker == 0 {
			rest = rest[1:]
			continue
		} else if end < 4 || end > len(rest) {
			break
		}
		switch body := rest[4:end]; {
		case marker == exif && h.orientation == 0 && bytes.HasPrefix(body, []byte("Exif\x00\x00")):
			h.orientation = orientationIn(body[6:])
		case marker&0xf0 == 0xc0 && (marker == 0xc0 || marker&3 != 0) && len(body) >= 5: // the start of a frame
			h.Size = image.Pt(int(big.Uint16(body[3:])), int(big.Uint16(body[1:])))
		case marker == scan && bytes.Contains(rest[end:], []byte("\xff\xd9")):
			if h.orientation >= 5 {
				h.Size = image.Pt(h.Size.Y, h.Size.X)
			}
			return h, nil
		case marker == scan:
			return h, errCutShort
		}
		rest = rest[end:]
	}
	return h, errCutShort
}

// orientationIn finds how a camera was held, which browsers make up for. It is 0 if Exif's TIFF does not say.
func orientationIn(tiff []byte) int {
	const orientationTag, short = 0x0112, 3
	if len(tiff) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	start := uint64(order.Uint32(tiff[4:]))
	if start+2 > uint64(len(tiff)) {
		return 0
	}
	for count, entry := order.Uint16(tiff[start:]), tiff[start+2:]; count > 0 && len(entry) >= 12; count, entry = count-1, entry[12:] {
		if value := int(order.Uint16(entry[8:])); order.Uint16(entry) == orientationTag && order.Uint16(entry[2:]) == short && value <= 8 {
			return value
		}
	}
	return 0
}
