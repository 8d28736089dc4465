package ecs

import (
	"math"
	"reflect"
)

// newestRevision is later than any field's `since` tag.
const newestRevision = math.MaxInt32

// Form gives the type's saved name (see [SavedNamer]), and a digest of its kind and fields.
// A type's values in two versions of a game can be compared if it has the same form in both; see [World.HashAs].
//
// A field that is added later can be tagged `since:"1"`, the next ones `since:"2"`, and so on. A recording that is
// older than the field then still checks the type's other fields.
func (t *Type) Form() (name string, digest uint32) {
	digest, _ = t.formAt(newestRevision)
	return t.key, digest
}

// formAt digests the fields that the type had at a revision. latest is the greatest `since` among them.
func (t *Type) formAt(revision int) (digest uint32, latest int) {
	h := hasher{sum: uint64(t.kind), revision: revision}
	latest = h.form(t.layout, map[*layout]bool{})
	return uint32(scramble(h.sum)), latest
}

func (h *hasher) form(l *layout, open map[*layout]bool) (latest int) {
	if l == nil || open[l] {
		return 0
	}
	open[l] = true
	defer delete(open, l)
	h.text(l.kind.String())
	if l.kind == reflect.Array {
		h.word(uint64(l.typ.Len()))
	}
	for _, f := range l.fields {
		if f.layout != nil && f.since <= h.revision {
			h.text(f.names[0])
			latest = max(latest, f.since, h.form(f.layout, open))
		}
	}
	return max(latest, h.form(l.key, open), h.form(l.elem, open))
}
