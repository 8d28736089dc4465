package ecs_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/flintecs/flint/ecs"
)

// The model's types: three lasting ones of different layouts, and two single-fire.
type (
	words   struct{ N, Pad int }
	text    struct{ S string }
	odd     struct{ N int32 }
	summed  struct{ N int }
	keptOne struct{ N int }
)

const lastingTypes, modelTypes = 3, 5

type modelEntity struct {
	values   map[int]int
	off      map[int]bool
	disabled bool
	depth    int
	parent   ecs.Entity
}

type modelFiring struct {
	on          ecs.Entity
	kind, value int
}

// model is a naive world of maps.
type model struct {
	entities map[ecs.Entity]*modelEntity
	queued   []modelFiring
	depth    int
}

func (m *model) clone() *model {
	c := &model{entities: map[ecs.Entity]*modelEntity{}, queued: slices.Clone(m.queued), depth: m.depth}
	for e, is := range m.entities {
		c.entities[e] = &modelEntity{maps.Clone(is.values), maps.Clone(is.off), is.disabled, is.depth, is.parent}
	}
	return c
}

func (m *model) family(root ecs.Entity) []ecs.Entity {
	if m.entities[root] == nil {
		return nil
	}
	family := []ecs.Entity{root}
	for e, is := range m.entities {
		if is.parent == root {
			family = append(family, m.family(e)...)
		}
	}
	return family
}

func (m *model) destroy(root ecs.Entity) {
	for _, e := range m.family(root) {
		delete(m.entities, e)
	}
}

func (m *model) turnFirings() {
	for _, is := range m.entities {
		if is.depth == m.depth {
			delete(is.values, 3)
			delete(is.values, 4)
		}
	}
	m.queued = slices.DeleteFunc(m.queued, func(f modelFiring) bool {
		is := m.entities[f.on]
		if is == nil || is.depth < m.depth {
			return is == nil
		}
		if _, again := is.values[f.kind]; !again || f.kind == 3 {
			is.values[f.kind] += f.value
		}
		return true
	})
}

// sees is the value that a query finds, or 0.
func (m *model) sees(is *modelEntity, kind int) int {
	if is.off[kind] || kind >= lastingTypes && is.depth < m.depth {
		return 0
	}
	return is.values[kind]
}

// access is one lasting type's calls, with its value as a number above 0.
type access struct {
	get     func(ecs.Entity) int
	add     func(*ecs.Commands, ecs.Entity, int)
	remove  func(*ecs.Commands, ecs.Entity)
	enabled func(*ecs.Commands, ecs.Entity, bool)
}

func accessTo[T any](w *ecs.World, from func(int) T, to func(*T) int) access {
	c := ecs.Of[T](w)
	return access{
		get: func(e ecs.Entity) int { return orZero(c.Get(e), to) },
		add: func(later *ecs.Commands, e ecs.Entity, n int) {
			if later != nil {
				c.AddLater(later, e, from(n))
			} else {
				c.Add(e, from(n))
			}
		},
		remove: func(later *ecs.Commands, e ecs.Entity) {
			if later != nil {
				c.RemoveLater(later, e)
			} else {
				c.Remove(e)
			}
		},
		enabled: func(later *ecs.Commands, e ecs.Entity, on bool) {
			if later != nil {
				c.SetEnabledLater(later, e, on)
			} else {
				c.SetEnabled(e, on)
			}
		},
	}
}

func orZero[T any](p *T, to func(*T) int) int {
	if p == nil {
		return 0
	}
	return to(p)
}

func ofWords(v *words) int     { return v.N }
func ofText(v *text) int       { return len(v.S) }
func ofOdd(v *odd) int         { return int(v.N) }
func ofSummed(v *summed) int   { return v.N }
func ofKeptOne(v *keptOne) int { return v.N }

const (
	asAll = iota
	asOne
	asExclude
	asOptional
)

func termsFor[T any](role int) []ecs.Term {
	return [][]ecs.Term{{ecs.All[T]()}, {ecs.One[T]()}, {ecs.Exclude[T](), ecs.Optional[T]()}, {ecs.Optional[T]()}}[role]
}

type seen map[ecs.Entity][modelTypes]int

type modelQuery struct {
	roles            [modelTypes]int
	frozen, disabled bool
	wide             *ecs.Query5[words, text, odd, summed, keptOne]
	// narrow names no optional type, which takes other paths.
	narrow *ecs.Query
}

func drawQuery(t *rapid.T, w *ecs.World) *modelQuery {
	q := &modelQuery{frozen: rapid.Bool().Draw(t, "frozen"), disabled: rapid.Bool().Draw(t, "disabled")}
	var wide, narrow []ecs.Term
	for kind, terms := range []func(int) []ecs.Term{termsFor[words], termsFor[text], termsFor[odd], termsFor[summed], termsFor[keptOne]} {
		q.roles[kind] = asOptional - max(rapid.IntRange(-2, asOptional).Draw(t, "role"), 0)
		wide = append(wide, terms(q.roles[kind])...)
		if q.roles[kind] != asOptional {
			narrow = append(narrow, terms(q.roles[kind])[0])
		}
	}
	if q.frozen {
		wide, narrow = append(wide, ecs.IncludeFrozen()), append(narrow, ecs.IncludeFrozen())
	}
	if q.disabled {
		wide, narrow = append(wide, ecs.IncludeDisabled()), append(narrow, ecs.IncludeDisabled())
	}
	q.wide, q.narrow = ecs.NewQuery5[words, text, odd, summed, keptOne](w, wide...), ecs.NewQuery(w, narrow...)
	return q
}

func (m *model) run(q *modelQuery) seen {
	want := seen{}
	for e, is := range m.entities {
		ok := (q.frozen || is.depth == m.depth) && (q.disabled || !is.disabled)
		one := !slices.Contains(q.roles[:], asOne)
		var values [modelTypes]int
		for kind, role := range q.roles {
			values[kind] = m.sees(is, kind)
			has := values[kind] != 0
			ok = ok && (role != asAll || has) && (role != asExclude || !has)
			one = one || role == asOne && has
		}
		if ok && one {
			want[e] = values
		}
	}
	return want
}

func element[T any](s []T, i int) *T {
	if s == nil {
		return nil
	}
	return &s[i]
}

func (q *modelQuery) compare(t *rapid.T, want seen, handles []ecs.Entity) {
	rows, chunks := seen{}, seen{}
	for e, r := range q.wide.All() {
		rows[e] = [...]int{orZero(r.A, ofWords), orZero(r.B, ofText), orZero(r.C, ofOdd), orZero(r.D, ofSummed), orZero(r.E, ofKeptOne)}
	}
	for c := range q.wide.Chunks() {
		for i, e := range c.Entities {
			chunks[e] = [...]int{
				orZero(element(c.A, i), ofWords), orZero(element(c.B, i), ofText), orZero(element(c.C, i), ofOdd),
				orZero(element(c.D, i), ofSummed), orZero(element(c.E, i), ofKeptOne),
			}
		}
	}
	equal(t, rows, want)
	equal(t, chunks, want)
	listed := q.narrow.AppendEntities(nil)
	equal(t, []int{q.wide.Count(), q.narrow.Count(), len(listed)}, []int{len(want), len(want), len(want)})
	for _, e := range handles {
		_, matches := want[e]
		equal(t, []bool{q.narrow.Matches(e), slices.Contains(listed, e)}, []bool{matches, matches})
	}
}

func TestWorldAgreesWithANaiveModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, m := ecs.NewWorld(1), &model{entities: map[ecs.Entity]*modelEntity{}}
		types := []access{
			accessTo(w, func(n int) words { return words{N: n} }, ofWords),
			accessTo(w, func(n int) text { return text{fmt.Sprintf("%*s", n, "")} }, ofText),
			accessTo(w, func(n int) odd { return odd{int32(n)} }, ofOdd),
		}
		sums := ecs.RegisterSingleFire(w, ecs.FireRules[summed]{Merge: func(first *summed, later summed) { first.N += later.N }})
		firsts := ecs.SingleFireOf[keptOne](w)
		joined := ecs.NewQuery2[summed, words](w)
		var queries []*modelQuery
		for range 6 {
			queries = append(queries, drawQuery(t, w))
		}
		handles := []ecs.Entity{{}}
		// waiting is what the model does at the next barrier.
		var waiting []func()
		anyone := func(t *rapid.T) ecs.Entity { return rapid.SampledFrom(handles).Draw(t, "entity") }
		number := func(t *rapid.T) int { return rapid.IntRange(1, 9).Draw(t, "value") }
		// change does something to one entity, now or through a command.
		change := func(do func(*rapid.T, *ecs.Commands, ecs.Entity) func(*modelEntity)) func(*rapid.T) {
			return func(t *rapid.T) {
				e := anyone(t)
				var later *ecs.Commands
				if rapid.Bool().Draw(t, "later") {
					later = w.Commands()
				}
				wasPending, apply := w.Pending(e), do(t, later, e)
				step := func() {
					if is := m.entities[e]; is != nil {
						apply(is)
					}
				}
				if later != nil || wasPending {
					waiting = append(waiting, step)
				} else {
					step()
				}
			}
		}
		tick := func(*rapid.T) {
			w.Tick()
			for _, step := range waiting {
				step()
			}
			waiting = nil
			m.turnFirings()
		}
		add := change(func(t *rapid.T, later *ecs.Commands, e ecs.Entity) func(*modelEntity) {
			kind, n := rapid.IntRange(0, lastingTypes-1).Draw(t, "type"), number(t)
			types[kind].add(later, e, n)
			return func(is *modelEntity) { is.values[kind] = n }
		})
		fire := func(t *rapid.T) {
			for range rapid.IntRange(1, 4).Draw(t, "firings") {
				f := modelFiring{anyone(t), rapid.IntRange(3, 4).Draw(t, "type"), number(t)}
				if m.queued = append(m.queued, f); f.kind == 3 {
					sums.Fire(f.on, summed{f.value})
				} else {
					firsts.Fire(f.on, keptOne{f.value})
				}
			}
		}
		var saved *ecs.Snapshot
		var savedModel *model
		var savedHash uint64
		var savedHandles int

		t.Repeat(map[string]func(*rapid.T){
			"create": func(t *rapid.T) {
				for range rapid.IntRange(1, 3).Draw(t, "count") {
					n := number(t)
					is := &modelEntity{values: map[int]int{0: n}, off: map[int]bool{}, depth: m.depth}
					if rapid.Bool().Draw(t, "later") {
						e, err := w.Commands().Create(words{N: n})
						check(t, err)
						handles, waiting = append(handles, e), append(waiting, func() { m.entities[e] = is })
					} else {
						e := create(t, w, words{N: n})
						handles, m.entities[e] = append(handles, e), is
					}
				}
			},
			"add": add, "add more": add, "fire": fire, "fire more": fire, "tick": tick, "tick more": tick,
			"remove": change(func(t *rapid.T, later *ecs.Commands, e ecs.Entity) func(*modelEntity) {
				kind := rapid.IntRange(0, lastingTypes-1).Draw(t, "type")
				types[kind].remove(later, e)
				return func(is *modelEntity) {
					delete(is.values, kind)
					delete(is.off, kind)
				}
			}),
			"enable a component": change(func(t *rapid.T, later *ecs.Commands, e ecs.Entity) func(*modelEntity) {
				kind, on := rapid.IntRange(0, lastingTypes-1).Draw(t, "type"), rapid.Bool().Draw(t, "on")
				types[kind].enabled(later, e, on)
				return func(is *modelEntity) { is.off[kind] = !on && is.values[kind] != 0 }
			}),
			"enable": change(func(t *rapid.T, later *ecs.Commands, e ecs.Entity) func(*modelEntity) {
				on := rapid.Bool().Draw(t, "on")
				if later != nil {
					later.SetEnabled(e, on)
				} else {
					w.SetEnabled(e, on)
				}
				return func(*modelEntity) {
					for _, member := range m.family(e) {
						m.entities[member].disabled = !on
					}
				}
			}),
			"destroy": change(func(_ *rapid.T, later *ecs.Commands, e ecs.Entity) func(*modelEntity) {
				if later != nil {
					later.Destroy(e)
				} else {
					w.Destroy(e)
				}
				return func(*modelEntity) { m.destroy(e) }
			}),
			"adopt": func(t *rapid.T) {
				child, parent := anyone(t), anyone(t)
				if m.entities[child] == nil || m.entities[parent] == nil || slices.Contains(m.family(child), parent) {
					t.Skip()
				}
				w.SetParent(child, parent)
				m.entities[child].parent = parent
				for _, member := range m.family(child) {
					m.entities[member].depth = m.entities[parent].depth
				}
			},
			"overlay": func(t *rapid.T) {
				tick(t)
				if m.depth < 2 && rapid.IntRange(0, 2).Draw(t, "open") == 2 {
					w.Freeze(nil)
					m.depth++
				} else if w.Thaw(); m.depth > 0 {
					for e, is := range m.entities {
						if is.depth == m.depth {
							m.destroy(e)
						}
					}
					m.depth--
				}
			},
			"rewind": func(t *rapid.T) {
				if tick(t); saved == nil {
					saved, savedModel, savedHash, savedHandles = w.Snapshot(), m.clone(), w.Hash(), len(handles)
					return
				}
				check(t, w.Restore(saved))
				equal(t, w.Hash(), savedHash)
				m, handles, saved = savedModel, handles[:savedHandles], nil
			},
			"": func(t *rapid.T) {
				for _, q := range queries {
					q.compare(t, m.run(q), handles)
				}
				got := seen{}
				for e, r := range joined.All() {
					got[e] = [modelTypes]int{0: r.B.N, 3: r.A.N}
				}
				want := m.run(&modelQuery{roles: [...]int{asAll, asOptional, asOptional, asAll, asOptional}})
				for e, values := range want {
					want[e] = [modelTypes]int{0: values[0], 3: values[3]}
				}
				equal(t, got, want)
				for _, e := range handles {
					is := m.entities[e]
					equal(t, w.Alive(e), is != nil)
					if is == nil {
						is = &modelEntity{}
					}
					equal(t, []int{types[0].get(e), types[1].get(e), types[2].get(e), orZero(sums.Get(e), ofSummed)},
						[]int{m.sees(is, 0), m.sees(is, 1), m.sees(is, 2), m.sees(is, 3)})
				}
			},
		})
	})
}
