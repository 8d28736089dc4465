package wasmbuild

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// threadJumps returns a code section whose forward jumps go straight to their targets.
//
// Go compiles a function to a loop round a switch on local 0, and every jump to "set local 0, and go round the
// loop". A browser takes that for a hot loop, and spends the game's first second on optimising code that runs once.
func threadJumps(section []byte) (threaded []byte, ok bool) {
	r := moduleReader{data: section}
	count := r.number()
	threaded = binary.AppendUvarint(make([]byte, 0, len(section)), uint64(count))
	var code [][]byte
	for ; count > 0; count-- {
		body := r.take(r.number())
		f := moduleReader{data: body}
		for groups := f.number(); groups > 0 && !f.failed; groups-- {
			f.number()
			f.byte()
		}
		locals := body[:len(body)-len(f.data)]
		for code = code[:0]; len(f.data) > 0 && !f.failed; {
			code = append(code, f.instruction())
		}
		if f.failed {
			return nil, false
		}
		if direct, changed := threadFunction(slices.Clone(locals), code); changed {
			body = direct
		}
		threaded = appendSized(threaded, body)
	}
	return threaded, !r.failed && len(r.data) == 0
}

// threadFunction appends the code with its jumps threaded, unless it is not of the usual form, as assembly may not be.
// A level is the number of blocks round a block, which names it while it is open.
func threadFunction(out []byte, code [][]byte) (threaded []byte, changed bool) {
	is := func(i int, instruction ...byte) bool { return i < len(code) && bytes.HasPrefix(code[i], instruction) }
	var (
		depth int
		// The loop's level, once the switch is found, and the level of the block that ends before each case.
		loop  = -1
		cases []int
		// Blocks at this level and deeper are no longer those of the switch.
		closed int
	)
	for i := 0; i < len(code); i++ {
		switch op := code[i][0]; {
		case op == opBlock, op == opLoop, op == opIf:
			depth++
		case op == opEnd:
			depth--
			closed = min(closed, depth)
		case op == opBrTable:
			first := slices.IndexFunc(code, func(c []byte) bool { return c[0] == opLoop })
			if loop >= 0 || first < 0 || first > i-2 || !is(i-1, opLocalGet, 0) ||
				slices.ContainsFunc(code[first+1:i-1], func(c []byte) bool { return c[0] != opBlock }) {
				return nil, false
			}
			loop, closed = depth-(i-1-first), depth
			for _, label := range operands(code[i])[1:] {
				cases = append(cases, depth-1-label)
			}
		case closed <= loop || loop < 0:
		case op == opI32Const && is(i+1, opLocalSet, 0) && is(i+2, opBr) && depth-1-operands(code[i+2])[0] == loop:
			if target := cases[min(operands(code[i])[0], len(cases)-1)]; target > loop && target < closed {
				out = binary.AppendUvarint(append(out, opBr), uint64(depth-1-target))
			} else {
				out = append(append(append(out, code[i]...), code[i+1]...), code[i+2]...)
			}
			i += 2
			continue
		case (op == opBr || op == opBrIf) && depth-1-operands(code[i])[0] == loop:
			// This jump relies on what an earlier one left in local 0.
			return nil, false
		}
		out = append(out, code[i]...)
	}
	return out, loop >= 0
}
