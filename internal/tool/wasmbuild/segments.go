package wasmbuild

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// From WebAssembly's binary format.
const (
	wasmHeader  = "\x00asm\x01\x00\x00\x00"
	dataSection = 11
	opI32Const  = 0x41
	opEnd       = 0x0b
)

var errModule = errors.New("this version of Go lays out a wasm module in a way that Flint does not know; build with Go 1.26, or update Flint")

// mergeDataSegments returns the module with its data in one segment. Go's linker cuts the data into 100,000 to skip
// zeros, but their headers compress worse than the zeros do, and the browser sets up each segment by itself.
func mergeDataSegments(module []byte) ([]byte, error) {
	sections, ok := bytes.CutPrefix(module, []byte(wasmHeader))
	r, merged := moduleReader{data: sections, failed: !ok}, []byte(wasmHeader)
	for len(r.data) > 0 && !r.failed {
		id := r.number()
		content := r.take(r.number())
		if id == dataSection {
			if content, ok = singleSegment(content); !ok {
				return nil, errModule
			}
		}
		merged = append(binary.AppendUvarint(append(merged, byte(id)), uint64(len(content))), content...)
	}
	if r.failed {
		return nil, errModule
	}
	return merged, nil
}

// singleSegment rewrites a data section whose segments are at fixed addresses.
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
	merged = binary.AppendUvarint([]byte{1, 0, opI32Const, 0, opEnd}, uint64(len(memory)))
	return append(merged, memory...), !r.failed && len(r.data) == 0
}

// moduleReader gives zeros and sets failed past the end of its data.
type moduleReader struct {
	data   []byte
	failed bool
}

// number reads a LEB128 number that is not negative. Small opcodes and ids read as such numbers too.
func (r *moduleReader) number() int {
	value, n := binary.Uvarint(r.data)
	if n <= 0 || value >= 1<<31 {
		r.failed = true
		return 0
	}
	r.data = r.data[n:]
	return int(value)
}

func (r *moduleReader) take(n int) (taken []byte) {
	if n > len(r.data) {
		r.failed = true
		return nil
	}
	taken, r.data = r.data[:n], r.data[n:]
	return taken
}
