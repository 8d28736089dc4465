//go:build !js

package wasmbuild

import (
	"strings"
	"testing"
)

func TestJumpsBecomeBranchesAndLoops(t *testing.T) {
	const (
		// No locals; the block to unwind by, the loop, three blocks, and a switch whose cases 0, 1 and 2 follow their ends.
		start = "\x00\x02\x40\x03\x40\x02\x40\x02\x40\x02\x40\x20\x00\x0e\x02\x00\x01\x02\x0b"
		end   = "\x0b\x00\x0b\x41\x01\x0b"
		next  = "\x0b"
		leave = "\x41\x00\x0f"
		// Case 0 jumps to case 2 if local 1 is set.
		ahead = "\x20\x01\x04\x40\x41\x02\x21\x00\x0c\x03\x0b"
		// An f64.const whose bytes look like a jump.
		constant = "\x44\x41\x02\x21\x00\x0c\x02\x00\x00\x1a"
		// Case 1 jumps to itself, or to case 0, if local 1 is set.
		again, toFirst = "\x20\x01\x04\x40\x41\x01\x21\x00\x0c\x02\x0b", "\x20\x01\x04\x40\x41\x00\x21\x00\x0c\x02\x0b"
		// Case 0 ends with a call that may unwind.
		call = "\x10\x07\x0d\x03"

		newStart, newEnd = "\x00\x02\x40", "\x00\x00\x0b\x41\x01\x0b"
	)
	for name, c := range map[string]struct{ body, want string }{
		"a jump ahead": {
			start + ahead + next + constant + next + leave + end,
			newStart + "\x02\x40\x20\x01\x0d\x00" + constant + "\x0b" + leave + newEnd,
		},
		"a jump past the last case drops what it skips": {
			start + "\x41\x09\x21\x00\x0c\x02" + next + constant + next + leave + end,
			newStart + leave + newEnd,
		},
		"a loop with no call": {
			start + next + again + next + leave + end,
			newStart + "\x03\x40\x20\x01\x0d\x00\x0b" + leave + newEnd,
		},
		"a loop that a goroutine may resume in keeps the switch": {
			start + call + next + toFirst + next + leave + end,
			newStart + "\x03\x40\x02\x40" + "\x20\x00\x04\x40\x02\x40\x20\x00\x0e\x02\x01\x02\x00\x0b\x00\x0b" +
				"\x10\x07\x0d\x02\x0b" + "\x20\x01\x41\x00\x21\x00\x0d\x00" + leave + "\x00\x0b\x00\x0b\x41\x01\x0b",
		},
		"a jump by what was left in local 0": {body: start + ahead + next + "\x0c\x01" + next + leave + end},
		"no switch":                          {body: "\x00\x03\x40\x41\x02\x21\x00\x0c\x00\x0b\x0b"},
	} {
		if c.want == "" {
			c.want = c.body
		}
		got, ok := rewriteCode(appendSized([]byte{1}, []byte(c.body)), 0)
		if want := appendSized([]byte{1}, []byte(c.want)); !ok || string(got) != string(want) {
			t.Errorf("%s:\ngot  % x, %v\nwant % x", name, got, ok, want)
		}
	}
	for name, body := range map[string]string{"SIMD": "\x00\xfd\x0f\x0b", "table.grow": "\x00\xfc\x0f\x00\x0b", "cut short": "\x00\x41\x80"} {
		if _, ok := rewriteCode(appendSized([]byte{1}, []byte(body)), 0); ok {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestALoopRoundACallThatNeverReturnsIsWasmsOwn(t *testing.T) {
	const (
		imports = 7
		// Functions 7 and 8, of one case each.
		panics  = "\x00\x02\x40\x20\x00\x0e\x00\x00\x0b\x00\x0b"
		returns = "\x00\x02\x40\x20\x00\x0e\x00\x00\x0b\x41\x00\x0f\x00\x0b"
		// Case 0 jumps to case 2 if local 1 is set, case 1 calls, and case 2 jumps to case 0.
		start = "\x00\x02\x40\x03\x40\x02\x40\x02\x40\x02\x40\x20\x00\x0e\x02\x00\x01\x02\x0b" + "\x20\x01\x04\x40\x41\x02\x21\x00\x0c\x03\x0b\x0b"
		end   = "\x23\x00\x21\x01\x0d\x02\x0b" + "\x41\x00\x21\x00\x0c\x00" + "\x0b\x00\x0b\x41\x01\x0b"
	)
	for callee, wantSwitch := range map[string]bool{"\x07": false, "\x08": true, "\x06": true} {
		section := appendSized(appendSized(appendSized([]byte{3}, []byte(panics)), []byte(returns)), []byte(start+"\x10"+callee+end))
		got, ok := rewriteCode(section, imports)
		if !ok || strings.Contains(string(got), "\x20\x00\x0e") != wantSwitch || strings.Contains(string(got), "\x10"+callee+"\x0f") == wantSwitch {
			t.Errorf("a call of function %d: % x, %v; want a switch: %v", callee[0], got, ok, wantSwitch)
		}
	}
}
