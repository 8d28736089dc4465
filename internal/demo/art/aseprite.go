package art

import "encoding/binary"

// A clip is a tag of an Aseprite file, from its first frame to its last.
type clip struct {
	name     string
	from, to int
}

// aseprite makes a file of one layer from a strip of frames that are 16 wide. Its cels are not compressed, since the
// bytes of that change with Go's compressor.
func aseprite(sheet picture, clips ...clip) []byte {
	const width, milliseconds = 16, 120
	height, count := sheet.Rect.Dy(), clips[len(clips)-1].to+1
	tags := record(0x2018, len(clips), make([]byte, 8))
	for _, c := range clips {
		tags = record(tags, c.from, c.to, make([]byte, 12), []byte{255}, c.name)
	}
	// The layer and the tags are chunks of the first frame.
	first, chunks := record(sized(0x2004, 3, make([]byte, 10), 255, 0, "Figure"), sized(tags)), 3
	file := record(0xA5E0, count, width, height, 32, 1, make([]byte, 112))
	for n := range count {
		cel := sized(0x2005, 0, 0, 0, 255, make([]byte, 8), width, height, blank(width, height).stamp(sheet, -n*width, 0).Pix)
		file = record(file, sized(0xF1FA, chunks, milliseconds, make([]byte, 6), first, cel))
		first, chunks = nil, 1
	}
	return sized(file)
}

// record joins bytes, 16-bit numbers, and strings with their lengths.
func record(fields ...any) (data []byte) {
	for _, field := range fields {
		switch field := field.(type) {
		case int:
			data = binary.LittleEndian.AppendUint16(data, uint16(field))
		case string:
			data = append(record(data, len(field)), field...)
		case []byte:
			data = append(data, field...)
		}
	}
	return data
}

func sized(fields ...any) []byte {
	data := record(fields...)
	return append(binary.LittleEndian.AppendUint32(nil, uint32(4+len(data))), data...)
}
