package wasmbuild

import (
	"encoding/binary"
	"slices"
)

// stackifier writes a reducible function as nested blocks and loops. A level is the number of them round one, which names it while it is open.
//
// As Go writes a [function], any block may follow any other. A browser then optimises across none of them, takes the
// switch for a hot loop, and spends the game's first second on code that runs once.
type stackifier struct {
	function
	out []byte

	sequence, enclosing []int
	// labelled marks the basic blocks that a branch leads forward to. A wasm block ends before each.
	labelled                []bool
	blockLevels, loopLevels []int
	depth, switchLevel      int
}

func (s *stackifier) write() []byte {
	s.sequence, s.enclosing = s.order()
	s.blockLevels, s.loopLevels = make([]int, len(s.blocks)), make([]int, len(s.blocks))
	s.findLabels()
	if s.unwinds {
		s.open(opBlock)
	}
	if s.dispatched {
		s.switchLevel = s.open(opLoop)
	}
	s.openBlocks(topLevel)
	s.writeSwitch()
	header := topLevel
	for i, block := range s.sequence {
		for ; header != s.enclosing[block]; header = s.enclosing[header] {
			s.close()
		}
		if s.labelled[block] {
			s.close()
		}
		if s.loops[block] != nil {
			header, s.loopLevels[block] = block, s.open(opLoop)
			s.openBlocks(block)
		}
		s.writeBlock(block, s.fallsThrough(i))
	}
	for ; header != topLevel; header = s.enclosing[header] {
		s.close()
	}
	if s.dispatched {
		s.close()
	}
	if s.out = append(s.out, opUnreachable); s.unwinds {
		s.out = append(s.out, opEnd, opI32Const, 1)
	}
	return append(s.out, opEnd)
}

// fallsThrough says whether the block at an index of the sequence needs no branch to its next.
func (s *stackifier) fallsThrough(i int) bool {
	return i+1 < len(s.sequence) && s.blocks[s.sequence[i]].next == s.sequence[i+1]
}

func (s *stackifier) findLabels() {
	s.labelled = slices.Clone(s.entries)
	s.labelled[s.sequence[0]] = s.sequence[0] != s.cases[0]
	for i, block := range s.sequence {
		for _, to := range s.successors[block] {
			falls := s.fallsThrough(i) && to == s.blocks[block].next &&
				!slices.ContainsFunc(s.blocks[block].steps, func(st step) bool { return st.target == to })
			s.labelled[to] = s.labelled[to] || !falls && !s.inLoop(to, block)
		}
	}
}

func (s *stackifier) open(op byte) (level int) {
	s.out = append(s.out, op, void)
	s.depth++
	return s.depth - 1
}

func (s *stackifier) close() {
	s.out = append(s.out, opEnd)
	s.depth--
}

func (s *stackifier) openBlocks(header int) {
	for _, block := range slices.Backward(s.sequence) {
		if s.labelled[block] && s.enclosing[block] == header {
			s.blockLevels[block] = s.open(opBlock)
		}
	}
}

func (s *stackifier) writeLabel(level int) {
	s.out = binary.AppendUvarint(s.out, uint64(s.depth-1-level))
}

// writeSwitch leads to the entries. A call skips it, and any other case traps.
func (s *stackifier) writeSwitch() {
	first, cases := s.sequence[0], s.cases
	for last := len(cases) - 1; last >= 0 && (!s.entries[cases[last]] || !s.labelled[cases[last]]); last-- {
		cases = cases[:last]
	}
	if len(cases) == 0 {
		return
	}
	if first == cases[0] {
		s.out = append(s.out, opLocalGet, 0)
		s.blockLevels[first] = s.open(opIf)
		defer s.close()
	}
	trap := s.open(opBlock)
	s.out = binary.AppendUvarint(append(s.out, opLocalGet, 0, opBrTable), uint64(len(cases)))
	for _, block := range append(slices.Clone(cases), s.cases[len(s.cases)-1]) {
		if s.entries[block] {
			s.writeLabel(s.blockLevels[block])
		} else {
			s.writeLabel(trap)
		}
	}
	s.close()
	s.out = append(s.out, opUnreachable)
}

func (s *stackifier) writeBlock(block int, fallsThrough bool) {
	b := &s.blocks[block]
	for _, st := range b.steps {
		s.out = appendFolded(s.out, st.code)
		if st.target != nowhere {
			s.depth += st.depth
			s.writeBranch(st.op, block, st.target)
			s.depth -= st.depth
		}
	}
	if b.next != nowhere && !fallsThrough {
		s.writeBranch(opBr, block, b.next)
	} else if b.next == nowhere && block == len(s.blocks)-1 {
		s.out = append(s.out, opUnreachable)
	}
}

func (s *stackifier) writeBranch(op byte, from, to int) {
	var level int
	switch {
	case to == unwind:
	case !slices.Contains(s.successors[from], to):
		s.out = append(appendSigned(append(s.out, opI32Const), slices.Index(s.cases, to)), opLocalSet, 0)
		level = s.switchLevel
	case s.inLoop(to, from):
		level = s.loopLevels[to]
	default:
		level = s.blockLevels[to]
	}
	s.out = append(s.out, op)
	s.writeLabel(level)
}
