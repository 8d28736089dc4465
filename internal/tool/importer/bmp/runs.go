package bmp

import "image/color"

// readRuns decodes run-length pixels. Those that it skips have the palette's first colour.
func (h *header) readRuns(set func(x, row int, c color.NRGBA)) error {
	const endOfRow, endOfPicture, jump = 0, 1, 2
	for row := range h.size.Y {
		for x := range h.size.X {
			set(x, row, h.palette[0])
		}
	}
	x, row, rest := 0, 0, h.pixels
	for row < h.size.Y {
		if len(rest) < 2 {
			if row == h.size.Y-1 && x >= h.size.X {
				break // only the end mark is missing
			}
			return errCutShort
		}
		count, code, body := int(rest[0]), int(rest[1]), rest[2:]
		length := 0
		switch {
		case count > 0:
			for i := range count {
				set(x+i, row, h.pixel(rest[1:], i%(8/h.depth)))
			}
			x += count
		case code == endOfRow:
			x, row = 0, row+1
		case code == endOfPicture:
			return nil
		case code == jump:
			if length = 2; len(body) < length {
				return errCutShort
			}
			x, row = x+int(body[0]), row+int(body[1])
		default: // so many pixels follow, padded to two bytes
			if length = (code*h.depth + 15) / 16 * 2; len(body) < length {
				return errCutShort
			}
			for i := range code {
				set(x+i, row, h.pixel(body, i))
			}
			x += code
		}
		rest = body[length:]
	}
	return nil
}
