package wasmbuild

import (
	"bytes"
	"slices"
)

// function is the code of a Go function. Go compiles one to a loop round a switch on local 0, with a case for each
// basic block, and a jump to "set local 0, and go round the loop":
//
//	block  loop  block block …  local.get 0  br_table  end  CASE  end  CASE …  end  unreachable  end  i32.const 1  end
//
// A branch to the outermost block unwinds the stack, for another goroutine to run. That block and the loop are there only if used.
type function struct {
	flowGraph
	blocks []basicBlock
	// cases has the block for each value of local 0. The last is also for all greater ones.
	cases          []int
	unwinds, jumps bool
	// noReturn marks the functions that never return, by index.
	noReturn map[int]bool
}

type basicBlock struct {
	steps []step
	// next is the block that follows its last step, or nowhere.
	next int
}

// step is some code that needs no change, and then perhaps a branch.
type step struct {
	code [][]byte
	// op is opBr or opBrIf, if there is a target. depth is how many blocks of the step's own are round it.
	op            byte
	target, depth int
}

// Targets that are no basic block.
const (
	nowhere = -1
	unwind  = -2
)

// parseFunction fails for code of any other form, as assembly may be.
func parseFunction(code [][]byte, noReturn map[int]bool) (f function, ok bool) {
	f.noReturn = noReturn
	table := slices.IndexFunc(code, func(c []byte) bool { return c[0] != opBlock && c[0] != opLoop }) + 1
	if !matches(code, table-1, opLocalGet, 0) || !matches(code, table, opBrTable) || !matches(code, table+1, opEnd) {
		return f, false
	}
	f.cases = operands(code[table])[1:]
	count := slices.Max(f.cases) + 1
	outer := table - 1 - count
	f.jumps = outer > 0 && code[outer-1][0] == opLoop
	f.unwinds = outer > 0 && code[0][0] == opBlock
	head, tail := bytes.Repeat([]byte{opBlock, void}, count), []byte{opUnreachable}
	if f.jumps {
		head, tail = append([]byte{opLoop, void}, head...), append([]byte{opEnd}, tail...)
	}
	if f.unwinds {
		head, tail = append([]byte{opBlock, void}, head...), append(tail, opEnd, opI32Const, 1)
	}
	last := len(code) - 1
	for size := 0; size < len(tail) && last > table+2; size += len(code[last]) {
		last--
	}
	if !bytes.Equal(bytes.Join(code[:table-1], nil), head) || !bytes.Equal(bytes.Join(code[last:len(code)-1], nil), tail) {
		return f, false
	}

	f.blocks, f.successors, f.entries = make([]basicBlock, count), make([][]int, count), make([]bool, count)
	f.entries[f.cases[0]] = true
	code = code[table+2 : last]
	for block := range count {
		length, ok := f.parseBlock(block, code)
		if !ok || (length == len(code)) != (block == count-1) {
			return f, false
		}
		code = code[min(length+1, len(code)):]
	}
	return f, true
}

func matches(code [][]byte, i int, instruction ...byte) bool {
	return i >= 0 && i < len(code) && bytes.HasPrefix(code[i], instruction)
}

// parseBlock reads instructions up to the end of a case, and returns their number.
func (f *function) parseBlock(block int, code [][]byte) (length int, ok bool) {
	b := &f.blocks[block]
	// Labels count outwards, past the blocks of the cases that are still to come.
	loopLabel, unwindLabel := len(f.blocks)-1-block, len(f.blocks)-1-block
	if f.jumps {
		unwindLabel++
	}
	i, start, depth, returns := 0, 0, 0, true
	branch := func(first, last int, op byte, target int) {
		b.steps, start, i = append(b.steps, step{code[start:first], op, target, depth}), last+1, last
		f.addEdge(block, target)
	}
	for ; i < len(code) && (depth > 0 || code[i][0] != opEnd); i++ {
		switch op := code[i][0]; {
		case op == opBlock, op == opLoop, op == opIf:
			depth++
		case op == opEnd:
			depth--
		case op == opBrTable:
			return 0, false
		case op == opI32Const && f.jumps && matches(code, i+1, opLocalSet, 0) && matches(code, i+2, opBr) && operands(code[i+2])[0] == depth+loopLabel:
			target := f.cases[min(operands(code[i])[0], len(f.cases)-1)]
			if matches(code, i-1, opIf) && matches(code, i+3, opEnd) {
				depth--
				branch(i-1, i+3, opBrIf, target)
			} else {
				branch(i, i+2, opBr, target)
			}
		case op == opCall && f.noReturn[operands(code[i])[0]] && matches(code, i+1, opGlobalGet) && matches(code, i+3, opBrIf):
			// The callee can only unwind. No value then outlives the call, and nothing resumes after it, which
			// matters since the panics of nil checks and bounds checks lie in the midst of loops.
			b.steps = append(b.steps, step{code: slices.Concat(code[start:i+1], [][]byte{{opReturn}}), target: nowhere})
			start, i, returns = i+4, i+3, returns && depth > 0
		case op != opBr && op != opBrIf, operands(code[i])[0] < depth:
		case f.unwinds && operands(code[i])[0] == depth+unwindLabel:
			if depth == 0 {
				f.noteCall(block, code[:i])
			}
			branch(i, i, op, unwind)
		default:
			// Such a jump relies on what an earlier one left in local 0.
			return 0, false
		}
	}

	b.next = nowhere
	if last := len(b.steps) - 1; last >= 0 && start == i && b.steps[last].op == opBr && b.steps[last].target != unwind {
		b.next, b.steps[last].target = b.steps[last].target, nowhere
		return i, true
	}
	b.steps = append(b.steps, step{code: code[start:i], target: nowhere})
	if block+1 < len(f.blocks) && returns && !matches(code, i-1, opReturn) && !matches(code, i-1, opUnreachable) {
		b.next = block + 1
		f.addEdge(block, b.next)
	}
	return i, true
}

// bareCall is the most instructions that a call with no arguments takes: it moves the stack pointer, and stores the return address.
const bareCall = 14

// noteCall marks where the runtime may enter a function because of a call. A goroutine resumes after the call.
// After a recover it goes to the call of deferreturn, which has a case of its own and no arguments.
func (f *function) noteCall(block int, code [][]byte) {
	if block+1 < len(f.blocks) {
		f.entries[block+1] = true
	}
	if len(code) <= bareCall {
		f.entries[block] = true
	}
}

func (f *function) addEdge(from, to int) {
	if to >= 0 && !slices.Contains(f.successors[from], to) {
		f.successors[from] = append(f.successors[from], to)
	}
}
