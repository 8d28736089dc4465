package scenes

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
)

// scriptScope is an expr.Scope for one entity of a scene.
type scriptScope struct {
	*scene
	others externalNames
	index  int32
	// vars are the entity's own, which a patch may have added to.
	vars    []codec.Var
	message bool
	// at is the expression that is being checked.
	at jsondoc.Value
}

// checkScripts checks the names and types in every entity's expressions.
func (s *scene) checkScripts(others externalNames) {
	type instance struct {
		value, vars *value
		scope       *scope
		parent      int32
	}
	seen := map[instance]bool{}
	for i := range s.entities {
		p := &s.entities[i]
		for _, v := range p.values {
			if !v.scripted || v.broken || s.reader.Stopped() {
				continue
			}
			if key := (instance{v, s.reader.types.varsOf(p.values), p.scope, p.parent}); !seen[key] {
				seen[key] = true
				scriptScope{scene: s, others: others, index: int32(i), vars: variables(key.vars)}.value(v, p.values)
			}
		}
	}
}

// checkSpawnable does so for the prefabs that the scene can spawn.
func (s *scene) checkSpawnable(others *runtimeNames) {
	seen := nameSet{}
	s.eachLink(func(l link) {
		if l.kind != prefabLink || seen[l.name] {
			return
		}
		seen[l.name] = true
		if p := s.reader.game.prefabs[l.name]; p.template != nil && p.template.scripted() {
			instance := &scene{reader: s.reader, layout: *s.reader.layPrefab(p), config: s.config, counters: s.counters, isPrefab: true}
			instance.checkScripts(anyScene{s, others})
		}
	})
}

func (t *template) scripted() bool {
	return slices.ContainsFunc(t.values, func(v *value) bool { return v.scripted }) || slices.ContainsFunc(t.children, (*template).scripted)
}

// anyScene has the names of one scene and, if need be, of all. A prefab may name what only some scenes have.
type anyScene struct {
	first *scene
	*runtimeNames
}

func (a anyScene) has(name string) bool {
	_, ok := a.first.names[name]
	return ok || a.runtimeNames.has(name) || a.anywhere[name]
}

func (a anyScene) list() []string { return append(a.first.knownNames(), a.runtimeNames.list()...) }

func (reg *registry) varsOf(values []*value) *value {
	for _, v := range values {
		if v.typ.Shape.Form == codec.VarsForm {
			return v
		}
	}
	return nil
}

func variables(v *value) []codec.Var {
	if v == nil {
		return nil
	}
	return *(*[]codec.Var)(reflect.ValueOf(v.pointer).UnsafePointer())
}

// value checks a component of an entity that has these values.
func (c scriptScope) value(v *value, values []*value) {
	for i := range v.formulas {
		c.expression(&v.formulas[i].Expr, 0)
	}
	paired := map[*expr.Site]bool{}
	c.reader.types.Walk(v.typ.Shape, v.reflected(), codec.HasScript, func(s *codec.Shape, part reflect.Value, _ []codec.Step, fired *codec.Type) {
		switch {
		case s.Form == codec.AssignmentsForm:
			for _, a := range *(*[]codec.Assignment)(part.Addr().UnsafePointer()) {
				c.assignment(&a)
				target, _ := writtenOf(&a.Target)
				paired[target] = true
			}
		case s.Form == codec.ExprForm:
			x := part.Addr().Interface().(*codec.Expr)
			if site, _ := writtenOf(x); !paired[site] {
				c.expression(x, 0)
			}
		case s.Kind == codec.Struct && s.PatchIn(part) != nil:
			c.patch(s.PatchIn(part), s.PrefabIn(part), fired != nil, values)
		}
	})
}

// expression checks x. One that may be a template is checked only if want says what its target holds.
func (c scriptScope) expression(x *codec.Expr, want codec.Kinds) codec.Kinds {
	site, w := writtenOf(x)
	if w == nil || w.ambiguous() != (want != 0) {
		return 0
	}
	use := w.use
	if want != 0 {
		use.Want, use.Template = codec.Accepted(want), want == codec.TextKind
	}
	c.message, c.at = c.message || w.hearsMessages, w.at
	var kinds codec.Kinds
	p, err := site.Program(w.source, use.Template)
	if err == nil {
		kinds, err = p.Check(c, use)
	}
	if err != nil && !c.reader.problems.places[w.at] {
		c.reader.problems.add(w.problem(err))
	}
	return kinds
}

func (c scriptScope) assignment(a *codec.Assignment) {
	kinds := c.expression(&a.Target, 0)
	if a.Fragment != nil {
		for _, site := range a.Fragment.Site.(*expr.FragmentSite).Sites {
			c.expression(&codec.Expr{Site: site}, 0)
		}
	}
	_, target := writtenOf(&a.Target)
	if kinds == 0 || kinds&(kinds-1) != 0 {
		return
	} else if a.Value.Kind != 0 && a.Value.Kind&codec.Accepted(kinds) == 0 {
		c.reader.Fault(target.at, "this holds "+kinds.String()+", and cannot be given "+a.Value.Kind.String())
	}
	if !a.Plain {
		c.expression(&a.Expr, kinds)
		c.assignedKey(a)
		if kinds == codec.TextKind && a.Link == nil && looksComputed(a.Expr.Source+a.Value.Text) {
			c.reader.warnings.add(problem{at: target.at, message: "its target holds text, so this is written as it is; to evaluate it, put it in braces"})
		}
	} else if given := c.expression(&a.Expr, 0); given != 0 && given&codec.Accepted(kinds) == 0 {
		c.reader.Fault(target.at, "this holds "+kinds.String()+", and cannot be given "+given.String())
	}
}

// looksComputed reports whether text with no braces is most likely meant as an expression.
func looksComputed(text string) bool {
	root, field, _ := strings.Cut(text, ".")
	isPath := slices.Contains([]string{"self", "other", "parent", "event"}, root) && field != "" && !strings.Contains(field, " ")
	return !strings.Contains(text, "{") && (isPath || strings.Contains(text, "? '") && strings.Contains(text, " : ") || root == "data" && strings.ContainsAny(field, ".["))
}

// patch reads a state's components over the entity's, or a firing's over those of its prefab, and checks what comes of it.
func (c scriptScope) patch(patch *codec.Patch, prefabName string, fired bool, values []*value) {
	r, inner := c.reader, c
	if fired {
		p := r.game.prefabs[prefabName]
		if p == nil || p.template == nil {
			return
		}
		inner = scriptScope{scene: &scene{reader: r, layout: *r.layPrefab(p), config: c.config, counters: c.counters, isPrefab: true}, others: seenFrom{c}}
		values = p.template.values
	}
	before, links := values, len(r.links)
	for _, layer := range patch.Layers {
		values = r.patched(values, layer.Site.(*expr.FragmentSite).At, fired)
	}
	r.links = r.links[:links] // they were noted at the first reading
	inner.vars = variables(r.types.varsOf(values))
	for _, v := range values {
		if r.report(v); slices.Contains(before, v) || v.broken {
			continue
		}
		own := *v
		own.formulas = nil
		for _, f := range v.formulas {
			if _, w := writtenOf(&f.Expr); w.use.Spawning {
				c.message = c.message || c.hears(patch)
				c.expression(&f.Expr, 0)
			} else {
				own.formulas = append(own.formulas, f)
			}
		}
		inner.value(&own, values)
	}
}

// hears reports whether a patch stands in an OnMessage.
func (c scriptScope) hears(patch *codec.Patch) bool {
	for _, v := range c.entities[c.index].values {
		if v.typ.Name == "OnMessage" && v.at.Holds(patch.Layers[len(patch.Layers)-1].Site.(*expr.FragmentSite).At) {
			return true
		}
	}
	return false
}

// patched is override for one layer of a patch.
func (r *reader) patched(values []*value, from jsondoc.Value, fired bool) []*value {
	r.decode.Spawning = fired
	defer func() { r.decode.Spawning = false }()
	return r.override(codec.Lasting, values, from)
}

// seenFrom gives a spawned entity the names that the one which spawns it has.
type seenFrom struct{ scriptScope }

func (s seenFrom) has(name string) bool { return s.Entity(name) }
func (s seenFrom) list() []string       { return append(s.knownNames(), s.others.list()...) }

// declaredCounters lists the keys of the section "counters".
func declaredCounters(config []*value) nameSet {
	names := nameSet{}
	for _, v := range config {
		if v.typ.Name == "counters" && v.typ.Shape.Kind == codec.Map {
			for _, key := range v.reflected().MapKeys() {
				names[key.String()] = true
			}
		}
	}
	return names
}

func (c scriptScope) Counter(name string) bool {
	if _, isEntity := c.find(c.index, name); c.counters[name] || !c.isPrefab || isEntity {
		return c.counters[name]
	}
	// Another scene that spawns the prefab may declare it.
	all, ok := c.others.(anyScene)
	return ok && !all.has(name) && all.counters[name]
}

func (c scriptScope) Entity(name string) bool {
	// A counter's name is not looked for in other scenes, which would have to be fetched.
	_, ok := c.find(c.index, name)
	return ok || !c.counters[name] && (c.others.has(name) || c.reader.includeFailed)
}

func (c scriptScope) Hint(name string) string {
	return c.reader.hint(name, func() []string {
		known := c.entities[c.index].scope.shorten(append(c.knownNames(), c.others.list()...), c.reader)
		known = append(known, c.counters.list()...)
		slices.Sort(known)
		return slices.Compact(known)
	})
}

func (c scriptScope) Vars(entity string) ([]codec.Var, bool) {
	i, ok := c.find(c.index, entity)
	if !ok || entity == "" {
		return nil, false
	}
	vars := c.vars
	if i != c.index {
		vars = variables(c.reader.types.varsOf(c.entities[i].values))
	}
	vars = slices.Clip(vars)
	for _, patched := range []nameSet{c.reader.patchedVars, c.reader.game.patchedVars} {
		for _, name := range slices.Sorted(maps.Keys(patched)) {
			vars = append(vars, codec.Var{Name: name, Value: codec.Value{Kind: codec.AnyKind}})
		}
	}
	return vars, true
}

func (c scriptScope) Follows(entity string) bool {
	i, ok := c.find(c.index, entity)
	if !ok || entity == "" || c.entities[i].parent == noParent {
		return false
	}
	_, placed := c.reader.types.placeOf(&c.layout, c.entities[i].parent)
	return placed
}

func (c scriptScope) Data() *expr.Data    { return c.reader.game.data }
func (c scriptScope) HearsMessages() bool { return c.message }

func (c scriptScope) Word(kind, text string) string {
	if named := (word{kind, text, c.at}); kind == "layer" || kind == "variable" {
		if words := c.reader.words; !slices.Contains(words[max(0, len(words)-64):], named) {
			c.reader.words = append(words, named)
		}
		return ""
	}
	known := c.reader.game.prefabNames
	if kind != prefabLink {
		list := c.reader.types.runtime.Words[kind]
		if list == nil || c.isPrefab { // its actions may be those of any scene
			return ""
		}
		known = list((&Review{scene: c.scene}).config)
	}
	if slices.Contains(known, text) {
		return ""
	}
	return "unknown " + kind + " " + quote(text) + suggest.Hint(text, known)
}
