package wasmbuild

import (
	"encoding/binary"
	"slices"
)

// firstAddress is where Go's memory begins. Adding less than that cannot turn a negative number into a valid address.
const firstAddress = 4096

// appendFolded appends code with each constant that is added to an address moved into the offset of its load or store.
// Go does so for integers, but not for floats, nor for the addresses of locals.
func appendFolded(out []byte, code [][]byte) []byte {
	folded := make([][]byte, 0, len(code))
	for _, c := range code {
		switch op := c[0]; {
		case op == opNop:
			continue
		case op == opWrap && matches(folded, len(folded)-1, opExtend):
			folded = folded[:len(folded)-1]
			continue
		case op >= opFirstLoad && op < opFirstStore:
			folded, c = foldOffset(folded, len(folded), c)
		case op >= opFirstStore && op <= opLastStore:
			folded, c = foldOffset(folded, startOfValue(folded), c)
		}
		folded = append(folded, c)
	}
	for _, c := range folded {
		out = append(out, c...)
	}
	return out
}

// foldOffset rewrites an access whose address is computed just before code[end].
func foldOffset(code [][]byte, end int, access []byte) ([][]byte, []byte) {
	if !matches(code, end-3, opI64Const) || !matches(code, end-2, opI64Add) || !matches(code, end-1, opWrap) {
		return code, access
	}
	// A signed number of one or two bytes, the last of which holds the sign.
	constant := code[end-3]
	if len(constant) > 3 || constant[len(constant)-1]&0x40 != 0 || operands(constant)[0] >= firstAddress {
		return code, access
	}
	alignAndOffset := operands(access)
	access = binary.AppendUvarint([]byte{access[0], byte(alignAndOffset[0])}, uint64(alignAndOffset[1]+operands(constant)[0]))
	if matches(code, end-4, opExtend) {
		return slices.Delete(code, end-4, end), access
	}
	return slices.Delete(code, end-3, end-1), access
}

// startOfValue returns where the code begins that computes the top of the stack, or 0 if that is not plain to see.
func startOfValue(code [][]byte) int {
	needed := 1
	for i, c := range slices.Backward(code) {
		taken, known := arity(c[0])
		if !known {
			break
		}
		if needed += taken - 1; needed == 0 {
			return i
		}
	}
	return 0
}

// arity returns how many values an instruction takes, if it is one of the common ones that give one.
func arity(op byte) (taken int, known bool) {
	switch {
	case op == opLocalGet, op >= opI32Const && op <= opF64Const:
		return 0, true
	case op == opLocalTee, op >= opFirstLoad && op < opFirstStore, op >= opWrap && op <= opLastNumeric:
		return 1, true
	case op >= opF32Abs && op < opF32Add, op >= opF64Abs && op < opF64Add:
		return 1, true
	case op >= opI64Add && op < opF32Abs, op >= opF32Add && op < opF64Abs, op >= opF64Add && op < opWrap:
		return 2, true
	}
	return 0, false
}
