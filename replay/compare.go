package replay

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/flintecs/flint/ecs"
)

// comparison holds a running replay against its recording's hashes.
type comparison struct {
	world  *ecs.World
	hasher *ecs.Hasher
	hashes []check
	exact  []byte
	// gone are the recorded Messenger values and configs that the game no longer has.
	gone []string
	// agreed is the last tick at which the state is known to have been the recording's.
	agreed uint64
}

func newComparison(w *ecs.World, s *script) comparison {
	c := comparison{world: w, hasher: s.hasher(w), hashes: s.Hashes, exact: s.Exact}
	c.gone = slices.DeleteFunc(slices.Sorted(maps.Keys(s.Shared)), c.has)
	return c
}

// has reports whether the game has a type of that saved name.
func (c *comparison) has(name string) bool {
	return slices.ContainsFunc(c.world.Types(), func(t *ecs.Type) bool { own, _ := t.Form(); return own == name })
}

// compare makes the checks that the recording has for this step, and notes the outcome in v.
func (c *comparison) compare(v *Verdict, exactAfter int) {
	exact := len(c.exact) > 0 && v.Ticks > exactAfter
	periodic := len(c.hashes) > 0 && c.hashes[0].Step == v.Ticks
	if v.Diverged || !exact && !periodic {
		return
	}
	hash, foreign := c.hasher.Whole()
	foreign = append(foreign, c.gone...)
	same, checked := true, len(foreign) == 0
	if exact {
		same, c.exact = !checked || uint16(hash) == binary.LittleEndian.Uint16(c.exact), c.exact[2:]
	}
	if periodic {
		recorded := c.hashes[0]
		c.hashes, same = c.hashes[1:], same && (!checked || hash == recorded.Hash)
		switch {
		case checked && same:
		case recorded.Types != nil:
			v.Differs = c.differing(recorded.Types, foreign)
			same, checked = same && len(v.Differs) == 0, true
			v.Unchecked = union(v.Unchecked, foreign)
		case !checked:
			v.Loose, v.Unchecked = true, union(v.Unchecked, foreign)
		}
	}
	if now := c.world.Now(); !same {
		v.diverge(min(c.agreed+1, now), now)
	} else if checked {
		c.agreed = now
	}
}

// differing lists the types whose values are not the recorded ones.
func (c *comparison) differing(recorded map[string]uint32, foreign []string) []string {
	now := c.hasher.ByType()
	names := union(slices.Collect(maps.Keys(recorded)), slices.Collect(maps.Keys(now)))
	return slices.DeleteFunc(names, func(name string) bool { return now[name] == recorded[name] || slices.Contains(foreign, name) })
}

func union(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}
