package ecs

import (
	"bytes"
	"strings"
	"testing"
	"unsafe"
)

func TestAnUnsoundArchiveIsRefused(t *testing.T) {
	type bell struct{}
	w := NewWorld(1)
	RegisterSingleFire(w, FireRules[bell]{Event: true}).Fire(w.messenger, bell{})
	parent, _ := w.Create(Name("parent"))
	child, _ := w.Create()
	dead, _ := w.Create()
	w.SetParent(child, parent)
	w.Tick()
	w.Destroy(dead)
	w.Commands().Destroy(child)
	sound := w.EncodeSnapshot(w.Snapshot())

	// The parent's table comes first, with Children and Name. The command is at the second barrier.
	for i, c := range []struct {
		problem string
		spoil   func(*archive)
	}{
		{"", func(*archive) {}},
		{"malformed", func(a *archive) { a.orders = a.orders[1:] }},
		{"overlays", func(a *archive) { a.depth = -1 }},
		{"not open", func(a *archive) { a.tables[0].depth = 1 }},
		{"does not match its slot", func(a *archive) { a.tables[0].entities[0].generation++ }},
		{"does not match its slot", func(a *archive) { a.tables[0].entities[0].index = 1 << 30 }},
		{"two places", func(a *archive) { a.free = append(a.free, parent.index) }},
		{"two places", func(a *archive) { a.barriers[1].pending = []Entity{child} }},
		{"neither used nor free", func(a *archive) { a.free = nil }},
		{"does not exist", func(a *archive) { a.free[0] = 99 }},
		{"newer than the newest", func(a *archive) { a.lastOrder = 1 }},
		{"made at once", func(a *archive) { a.orders[child.index] = a.orders[parent.index] }},
		{"do not match their entities", func(a *archive) { a.tables[0].columns[1].values = Firings{Name("a"), Name("b")} }},
		{"twice", func(a *archive) { a.tables[0].columns = append(a.tables[0].columns, a.tables[0].columns[1]) }},
		{"parents and children", func(a *archive) { a.tables[0].columns[0].values = Firings{Children{child, child}} }},
		{"parents and children", func(a *archive) { a.tables[0].columns[1].values = Firings{Parent{parent}} }},
		{"parents and children", func(a *archive) { a.tables[1].columns[0].values = Firings{Parent{dead}} }},
		{"no entity of its own", func(a *archive) { a.stores[0].holders[0] = parent }},
		{"malformed", func(a *archive) { a.stores[0].holders = nil }},
		{"listed twice", func(a *archive) { a.stores = append(a.stores, a.stores[0]) }},
		{"malformed", func(a *archive) { a.barriers[1].commands[0].op = 99 }},
		{"cannot take one", func(a *archive) { a.barriers[1].commands[0].entity = w.messenger }},
		{"cannot take one", func(a *archive) { a.barriers[1].commands[0].entity = Entity{dead.index, 2} }},
		{"cannot take one", func(a *archive) { a.messenger = Firings{factoryQueue{Destroy: a.events}} }},
		{"part parents", func(a *archive) { a.barriers[1].commands[0].op, a.barriers[1].commands[0].key = opRemove, "ecs.Parent" }},
		{"never existed", func(a *archive) { a.watched = []archivedWatcher{{"x", []Entity{{1 << 31, 1}}}} }},
		{"requests", func(a *archive) { a.requests = make([]Message, MaxRequests+1) }},
	} {
		a := &archive{}
		(&wireReader{world: w, data: sound, structs: map[wireFields][]wireField{}, budget: 1 << 20}).value(w.archiveLayout(), unsafe.Pointer(a))
		c.spoil(a)
		e := wireWriter{world: w, names: map[string]int{}, structs: map[*layout]string{}}
		e.value(w.archiveLayout(), unsafe.Pointer(a))
		if _, err := w.DecodeSnapshot(e.out, Decoding{}); (err == nil) != (c.problem == "") || err != nil && !strings.Contains(err.Error(), c.problem) {
			t.Errorf("case %d: got %v, want %q", i, err, c.problem)
		}
	}

	tables := append([]byte{wireStruct, 0, wireText, 6, 't', 'a', 'b', 'l', 'e', 's', wireList, 0x80, 0x80, 0x40}, make([]byte, 1<<20)...)
	for problem, data := range map[string][]byte{
		"nested too deeply":    bytes.Repeat([]byte{wireList, 1}, 1000),
		"longer than the file": {wireList, 0xff, 0xff, 0xff, 0x7f},
		"after its end":        append(sound, 0),
		"malformed":            tables,
	} {
		if _, err := w.DecodeSnapshot(data, Decoding{}); err == nil || !strings.Contains(err.Error(), problem) {
			t.Errorf("got %v, want %q", err, problem)
		}
	}
}
