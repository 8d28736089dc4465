package allocs_test

import (
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/allocs"
)

func TestOneAllocationIsFoundAndNoneIsNone(t *testing.T) {
	var kept []byte
	for range 20 {
		for _, size := range []int{1, 24, 1 << 20} {
			places := allocs.During(func() { kept = make([]byte, size) })
			if len(places) != 1 || !strings.HasPrefix(places[0], "1 in ") || !strings.Contains(places[0], t.Name()) {
				t.Fatalf("%d bytes: found %q", size, places)
			}
		}
		if places := allocs.During(func() { clear(kept) }); len(places) > 0 {
			t.Fatalf("found %q", places)
		}
	}
}
