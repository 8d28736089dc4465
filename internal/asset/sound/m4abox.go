package sound

import "iter"

// box is the content of one box of an MP4 file. It is nil if the box is missing.
type box []byte

// number reads a big-endian integer. Past the box's end it is 0.
func (b box) number(at, size int) (n int64) {
	if at+size > len(b) {
		return 0
	}
	for _, digit := range b[at : at+size] {
		n = n<<8 | int64(digit)
	}
	return n
}

// from returns what follows the box's first bytes.
func (b box) from(at int) box { return b[min(at, len(b)):] }

// timeSize is the size of the box's times, which depends on its version.
func (b box) timeSize() int {
	if b.number(0, 1) == 1 {
		return 8
	}
	return 4
}

// children yields the boxes within by their type. One that does not fit is nil, and is the last.
func (b box) children() iter.Seq2[string, box] {
	return func(yield func(string, box) bool) {
		for rest := b; len(rest) >= 8; {
			kind, size, header := string(rest[4:8]), rest.number(0, 4), int64(8)
			switch size {
			case 0:
				size = int64(len(rest))
			case 1:
				size, header = rest.number(8, 8), 16
			}
			if size < header || size > int64(len(rest)) {
				yield(kind, nil)
				return
			}
			if !yield(kind, rest[header:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

// all returns the children of one type.
func (b box) all(kind string) (found []box) {
	for k, child := range b.children() {
		if k == kind {
			found = append(found, child)
		}
	}
	return found
}

// find returns the first box at a path of types.
func (b box) find(path ...string) box {
	for _, kind := range path {
		found := b.all(kind)
		if len(found) == 0 {
			return nil
		}
		b = found[0]
	}
	return b
}
