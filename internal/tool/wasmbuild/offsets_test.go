//go:build !js

package wasmbuild

import "testing"

func TestConstantsMoveIntoOffsets(t *testing.T) {
	const (
		pointer, stack, other = "\x20\x02", "\x20\x01", "\x20\x03"
		wrap, extend          = "\xa7", "\xad"
		plus4                 = "\x42\x04\x7c" + wrap
		load, load4           = "\x2a\x02\x00", "\x2a\x02\x04"
		store, store4         = "\x38\x02\x00", "\x38\x02\x04"
		f32Add                = "\x92"
	)
	for name, c := range map[string]struct{ code, want string }{
		"a load":                  {pointer + plus4 + load, pointer + wrap + load4},
		"one that has an offset":  {pointer + plus4 + "\x2a\x02\x7e", pointer + wrap + "\x2a\x02\x82\x01"},
		"a local's address":       {stack + extend + plus4 + load, stack + load4},
		"a store of a sum":        {pointer + plus4 + other + plus4 + load + other + f32Add + store, pointer + wrap + other + wrap + load4 + other + f32Add + store4},
		"a nop, and a round trip": {"\x01" + stack + extend + wrap + load, stack + load},

		"a store of what looks like an address": {code: stack + pointer + plus4 + "\x36\x02\x00"},
		"a store of what a call gives":          {code: pointer + plus4 + "\x10\x01" + store},
		"a negative constant":                   {code: pointer + "\x42\x7c\x7c" + wrap + load},
		"a constant that may be the address":    {code: pointer + "\x42\x80\x20\x7c" + wrap + load},
	} {
		if c.want == "" {
			c.want = c.code
		}
		_, code, ok := splitBody([]byte("\x00"+c.code), nil)
		if got := appendFolded(nil, code); !ok || string(got) != c.want {
			t.Errorf("%s:\ngot  % x\nwant % x", name, got, c.want)
		}
	}
}
