package scenes

import (
	"reflect"
	"slices"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/jsondoc"
)

// value is a decoded component or config section. It never changes, so instances of a prefab share it.
type value struct {
	typ     *codec.Type
	pointer any
	at      jsondoc.Value
	base    *value // what it overrides
	// broken is set if this or its base could not be decoded.
	broken bool
	weight int64
	// references holds the placeholders for entities that are in it.
	references []ecs.Entity
	violations []violation
	// formulas are evaluated as an entity is made. scripted is set if there is an expression at any depth.
	formulas []codec.Formula
	scripted bool
}

// violation is a failed validation. A prefab may have some, as long as its instances mend them.
type violation struct {
	problem
	// alone is set if no other field can mend it.
	alone bool
}

func (v *value) reflected() reflect.Value { return reflect.ValueOf(v.pointer).Elem() }

func (v *value) valid() bool { return !v.broken && len(v.violations) == 0 }

// value decodes and validates from over base, which may be nil.
func (r *reader) value(t *codec.Type, base *value, from jsondoc.Value) *value {
	v := &value{typ: t, at: from, base: base}
	if base != nil && len(base.violations) > 0 {
		r.overridden[base] = true
	}
	costly := t.Shape.Traits&(codec.HasRules|codec.HasCheck) != 0
	if last := r.lastValues[t]; costly && last != nil && last.base == base && last.at.Same(from) {
		v.pointer, v.weight = last.pointer, last.weight
		return v
	}
	var inherited reflect.Value
	if base != nil {
		inherited, v.formulas, v.scripted = base.reflected(), base.formulas, base.scripted
	}
	reported, links, sites, fragments, outer := r.problems.reported, len(r.links), len(r.sites), r.fragments, r.reading
	r.reading = t
	err := guard(func() {
		made, formulas := r.decode.Decode(t, inherited, v.formulas, from)
		v.pointer, v.formulas = made.Interface(), formulas
	})
	r.reading, v.scripted = outer, v.scripted || len(r.sites) > sites || r.fragments > fragments
	if err != nil {
		r.Fault(from, err.Error())
		v.pointer = reflect.New(t.Shape.Type).Interface()
	}
	if base != nil && t.Shape.Form == codec.VarsForm && from.Kind() == jsondoc.Object {
		r.warnOfNewVars(variables(base), from)
	}
	v.broken = r.problems.reported > reported || base != nil && base.broken
	if r.Stopped() {
		return v
	}
	v.weight = r.types.Weight(t.Shape, v.reflected())
	if t.Shape.Traits&(codec.HasRules|codec.HasCheck|codec.HasEntity) != 0 && !r.problems.places[from] {
		r.inspect(v)
	}
	if costly && v.valid() && !v.scripted && len(v.references) == 0 && len(r.links) == links {
		r.lastValues[t] = v // a crowd of entities written alike is validated once
	}
	return v
}

// inspect finds a value's violations and its references to entities.
func (r *reader) inspect(v *value) {
	if r.inspectWith(v, 1); !v.scripted {
		return
	}
	// A formula's result is not known yet, so only what fails whatever number it gives is a violation.
	for _, number := range [...]float64{0, 1000} {
		if len(v.violations) > 0 {
			other := *v
			other.violations, other.references = nil, nil
			r.inspectWith(&other, number)
			v.violations = slices.DeleteFunc(v.violations, func(a violation) bool {
				return a.at.Child("expression").Exists() ||
					!slices.ContainsFunc(other.violations, func(b violation) bool { return a.at == b.at && a.missing == b.missing })
			})
		}
	}
}

func (r *reader) inspectWith(v *value, number float64) {
	visit := func(s *codec.Shape, part reflect.Value, path []codec.Step, fired *codec.Type) {
		if s.Kind == codec.Entity && !part.IsZero() {
			v.references = append(v.references, part.Interface().(ecs.Entity))
		}
		if s.Traits&codec.HasRules != 0 && (fired != nil || isRoot(s, path)) {
			r.types.validate(s, part, func(field, message string, alone bool) { r.violation(v, path, field, message, alone) })
		}
		if s.Checks {
			part.Addr().Interface().(codec.Checker).Check(func(field, message string) { r.violation(v, path, field, message, false) })
		}
	}
	err := guard(func() {
		if v.scripted {
			r.types.Probe(v.typ.Shape, v.reflected(), v.formulas, number, codec.HasCheck|codec.HasEntity, visit)
		} else {
			r.types.Walk(v.typ.Shape, v.reflected(), codec.HasCheck|codec.HasEntity, visit)
		}
	})
	if err != nil {
		r.violation(v, nil, "", err.Error(), false)
	}
}

func (r *reader) violation(v *value, path []codec.Step, field, message string, alone bool) {
	if len(v.violations) >= maxFaults {
		return
	}
	p := v.place(path, field, message)
	if v.broken && (p.missing != "" || !v.at.Holds(p.at) || r.faultWithin(p.at)) {
		return // most likely the echo of a fault that is reported already
	}
	v.violations = append(v.violations, violation{p, alone && p.missing == ""})
}

func (r *reader) faultWithin(at jsondoc.Value) bool {
	for _, p := range r.problems.list {
		if at.Holds(p.at) {
			return true
		}
	}
	return false
}

// report notes a value's violations as faults, now that it is to be used as it is.
func (r *reader) report(v *value) {
	for _, f := range v.violations {
		r.problems.add(f.problem)
	}
}

// place finds a field in the last file that gives it: the override's, or else a prefab's. If none does, the
// place is the innermost object that should have.
func (v *value) place(path []codec.Step, field, message string) problem {
	path = appendSteps(path[:len(path):len(path)], field)
	best, bestDepth := v.at, 0
	for layer := v; layer != nil; layer = layer.base {
		at, depth, replaced := layer.at, 0, false
		for _, step := range path {
			replaced = replaced || at.Kind() == jsondoc.List
			if next := at.Child(step.Key); next.Exists() {
				at = next
			} else if !step.Optional {
				break
			}
			depth++
		}
		if depth == len(path) || layer == v || depth > bestDepth && bestDepth == 0 {
			best, bestDepth = at, depth
		}
		if depth == len(path) || replaced {
			break
		}
	}
	missing := "."
	for _, step := range path[bestDepth:] {
		if !step.IsItem {
			missing = jsondoc.Join(missing, step.Key)
		} else if !step.Optional {
			missing += "[" + step.Key + "]"
		}
	}
	return problem{at: best, missing: missing[1:], message: message}
}

// appendSteps splits a field written like layers[0].tiles or animations[walk].frames.
func appendSteps(path []codec.Step, field string) []codec.Step {
	for field = strings.TrimLeft(field, "."); field != ""; field = strings.TrimLeft(field, ".") {
		var key string
		if inner, bracketed := strings.CutPrefix(field, "["); bracketed {
			key, field, _ = strings.Cut(inner, "]")
			path = append(path, codec.Step{Key: strings.Trim(key, `"`), IsItem: jsondoc.IsNumber(key)})
			continue
		}
		end := strings.IndexAny(field+".", ".[")
		if key, field = field[:end], field[end:]; key != embedded {
			path = append(path, codec.Step{Key: key})
		}
	}
	return path
}
