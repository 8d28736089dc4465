//go:build !js

package wasmbuild

import "testing"

func TestForwardJumpsGoStraightToTheirTargets(t *testing.T) {
	const (
		// No locals; loop, three blocks, and a switch whose cases 0, 1 and 2 follow their ends.
		start = "\x00\x03\x40\x02\x40\x02\x40\x02\x40\x20\x00\x0e\x02\x00\x01\x02\x0b"
		// A jump from case 0 to case 2, within an if.
		ahead, straight = "\x20\x01\x04\x40\x41\x02\x21\x00\x0c\x03\x0b", "\x20\x01\x04\x40\x0c\x02\x0b"
		// An f64.const whose bytes look like that jump.
		constant = "\x44\x41\x02\x21\x00\x0c\x02\x00\x00\x1a"
		// Case 1 jumps to itself, within blocks at the levels of the ended ones.
		back = "\x0b\x02\x40\x41\x01\x21\x00\x0c\x02\x0b"
		// Case 1 goes round the loop with whatever is in local 0.
		stale = "\x0b\x0c\x01"
		end   = "\x0b\x0b\x0b"
	)
	for name, c := range map[string]struct{ body, want string }{
		"ahead":         {start + ahead + back + end, start + straight + back + end},
		"past the last": {start + "\x41\x09\x21\x00\x0c\x02" + back + end, start + "\x0c\x01" + back + end},
		"a constant":    {start + constant + back + end, start + constant + back + end},
		"a stale case":  {start + ahead + stale + end, start + ahead + stale + end},
		"no switch":     {"\x00\x03\x40\x41\x02\x21\x00\x0c\x00\x0b\x0b", "\x00\x03\x40\x41\x02\x21\x00\x0c\x00\x0b\x0b"},
	} {
		got, ok := threadJumps(appendSized([]byte{1}, []byte(c.body)))
		if want := appendSized([]byte{1}, []byte(c.want)); !ok || string(got) != string(want) {
			t.Errorf("%s: got % x, %v, want % x", name, got, ok, want)
		}
	}
	for name, body := range map[string]string{"SIMD": "\x00\xfd\x0f\x0b", "table.grow": "\x00\xfc\x0f\x00\x0b", "cut short": "\x00\x41\x80"} {
		if _, ok := threadJumps(appendSized([]byte{1}, []byte(body))); ok {
			t.Errorf("%s was accepted", name)
		}
	}
}
