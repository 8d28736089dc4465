// Package cheap has comparisons for hot loops. Each is inlined, since in wasm a call in a loop makes all of it slow.
package cheap

import "unsafe"

// SameString reports whether two strings are the same bytes in memory. Equal strings may not be.
func SameString(a, b string) bool {
	return len(a) == len(b) && unsafe.StringData(a) == unsafe.StringData(b)
}

// Bit is 1 for true, so that several tests can share one branch.
func Bit(on bool) (n uint8) {
	if on {
		n = 1
	}
	return n
}
