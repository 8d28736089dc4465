package wasmbuild

// singleSegment returns a data section with its data in one segment. Go's linker cuts the data into 100,000 to skip
// zeros, but their headers compress worse than the zeros do, and the browser sets up each segment by itself.
func singleSegment(section []byte) (merged []byte, ok bool) {
	r := moduleReader{data: section}
	var memory []byte
	for count := r.number(); count > 0; count-- {
		flags, op, address, end := r.number(), r.number(), r.number(), r.number()
		data := r.take(r.number())
		if r.failed || flags != 0 || op != opI32Const || end != opEnd {
			return nil, false
		}
		memory = append(memory, make([]byte, max(address+len(data)-len(memory), 0))...)
		copy(memory[address:], data)
	}
	// One segment, in memory 0, at address 0.
	return appendSized([]byte{1, 0, opI32Const, 0, opEnd}, memory), !r.failed && len(r.data) == 0
}
