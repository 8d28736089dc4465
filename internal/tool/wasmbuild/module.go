package wasmbuild

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// From WebAssembly's binary format.
const (
	wasmHeader    = "\x00asm\x01\x00\x00\x00"
	importSection = 2
	codeSection   = 10
	dataSection   = 11

	// void is the type of a block with no result.
	void = 0x40

	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opFirstStore   = 0x36
	opLastStore    = 0x3e
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI64Add       = 0x7c
	opF32Abs       = 0x8b
	opF32Add       = 0x92
	opF64Abs       = 0x99
	opF64Add       = 0xa0
	opWrap         = 0xa7 // i32.wrap_i64
	opExtend       = 0xad // i64.extend_i32_u
	opLastNumeric  = 0xc4
	opPrefix       = 0xfc
)

var errModule = errors.New("this version of Go lays out a wasm module in a way that Flint does not know; build with Go 1.26, or update Flint")

// Optimize returns a module from Go's linker in a form that is smaller, starts sooner and runs faster.
func Optimize(module []byte) ([]byte, error) {
	sections, ok := bytes.CutPrefix(module, []byte(wasmHeader))
	r, result, imports := moduleReader{data: sections}, []byte(wasmHeader), 0
	for ok && len(r.data) > 0 && !r.failed {
		id := r.number()
		content := r.take(r.number())
		switch id {
		case importSection:
			imports = (&moduleReader{data: content}).number() // Go imports nothing but functions.
		case codeSection:
			content, ok = rewriteCode(content, imports)
		case dataSection:
			content, ok = singleSegment(content)
		}
		result = appendSized(append(result, byte(id)), content)
	}
	if r.failed || !ok {
		return nil, errModule
	}
	return result, nil
}

func appendSized(to, content []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(content))), content...)
}

// appendSigned appends a number that is not negative, in signed LEB128.
func appendSigned(to []byte, n int) []byte {
	for ; n >= 0x40; n >>= 7 {
		to = append(to, byte(n)|0x80)
	}
	return append(to, byte(n))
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

func (r *moduleReader) byte() byte {
	if taken := r.take(1); taken != nil {
		return taken[0]
	}
	return 0
}

func (r *moduleReader) take(n int) (taken []byte) {
	if n > len(r.data) {
		r.failed = true
		return nil
	}
	taken, r.data = r.data[:n], r.data[n:]
	return taken
}

// instruction reads one of those that Go writes, and returns its bytes.
func (r *moduleReader) instruction() []byte {
	start, numbers := r.data, 0
	switch op := r.byte(); {
	case op == opBrTable:
		numbers = r.number() + 1
	case op == opCallIndirect, op >= opFirstLoad && op <= opLastStore:
		numbers = 2
	case op >= opBlock && op <= opIf, op == opBr, op == opBrIf, op == opCall, op >= opLocalGet && op <= opGlobalSet, op > opLastStore && op <= opI64Const:
		numbers = 1
	case op == opF32Const:
		r.take(4)
	case op == opF64Const:
		r.take(8)
	case op == opPrefix:
		// The eight conversions that saturate, memory.copy and memory.fill.
		kind := r.number()
		numbers = map[int]int{10: 2, 11: 1}[kind]
		r.failed = r.failed || kind > 7 && numbers == 0
	case op > opF64Const && op <= opLastNumeric:
	default:
		// unreachable, nop, else, end, return, drop and select have no operands.
		r.failed = r.failed || bytes.IndexByte([]byte{opUnreachable, opNop, 0x05, opEnd, opReturn, 0x1a, 0x1b}, op) < 0
	}
	for numbers > 0 && !r.failed {
		if r.byte() < 0x80 {
			numbers--
		}
	}
	return start[:len(start)-len(r.data)]
}

// operands returns the numbers of an instruction whose operands are not negative.
func operands(instruction []byte) (numbers []int) {
	for r := (moduleReader{data: instruction[1:]}); len(r.data) > 0 && !r.failed; {
		numbers = append(numbers, r.number())
	}
	return numbers
}
