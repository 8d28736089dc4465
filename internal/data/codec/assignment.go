package codec

import (
	"reflect"
	"slices"
	"strings"

	"github.com/flintecs/flint/internal/data/jsondoc"
)

// maxAssignments bounds the work of merging an override's targets with its prefab's.
const maxAssignments = 1000

// assignments merges an object of targets and values into the inherited ones, which null removes.
func (d Decoder) assignments(into *[]Assignment, from jsondoc.Value) {
	d.Entries(from, func(target string, member jsondoc.Value) { d.assign(into, target, member) })
}

func (d Decoder) assign(into *[]Assignment, target string, from jsondoc.Value) {
	x, field, ok := d.Scripts.Target(from, target, Use{Firing: d.Firing})
	for field != nil && field.Kind == Pointer && from.Kind() != jsondoc.Null {
		field = field.Elem
	}
	if !ok || !isWrapped(from) && d.assignParts(into, target, field, from) {
		return
	}
	inherited := slices.IndexFunc(*into, func(a Assignment) bool { return a.Target.Source == target })
	switch {
	case inherited >= 0 && from.Kind() == jsondoc.Null:
		*into = slices.Delete(*into, inherited, inherited+1)
	case inherited >= 0:
		(*into)[inherited] = d.assignment(x, field, from)
	case len(*into) == maxAssignments:
		d.Host.Fault(from, "there may be at most 1,000 targets here")
	default:
		*into = append(*into, d.assignment(x, field, from))
	}
}

// isWrapped reports whether a value is {"expression": "…"} or {"entity": "…"}, as it may be in a component.
func isWrapped(from jsondoc.Value) bool {
	if from.Kind() != jsondoc.Object || from.Len() != 1 {
		return false
	}
	at := from.Child(expressionKey)
	if !at.Exists() {
		at = from.Child("entity")
	}
	return at.Exists() && at.Kind() == jsondoc.String
}

// wrapped reads such a value.
func (d Decoder) wrapped(from jsondoc.Value, holds Kinds) Expr {
	use := Use{Want: Accepted(holds), Firing: d.Firing}
	if at := spelledOut(from); at.Exists() {
		return d.Scripts.Expression(at, at.Text(), use)
	}
	at := from.Child("entity")
	return d.Scripts.Expression(at, "entity('"+at.Text()+"')", use)
}

// assignParts makes a target of each part of a point or an object, so that they merge and can be tweened.
func (d Decoder) assignParts(into *[]Assignment, target string, field *Shape, from jsondoc.Value) bool {
	switch kind := from.Kind(); {
	case kind == jsondoc.List && (field == nil || field.Pair):
		if d.hasLength(from, 2) {
			d.assign(into, target+".x", from.Child("0"))
			d.assign(into, target+".y", from.Child("1"))
		}
	case kind == jsondoc.Object && (field == nil || field.Form == VarsForm || field.Kind == Struct && field.Form == Plain && field.Inline == nil && field.Short == nil):
		d.Entries(from, func(key string, member jsondoc.Value) { d.assign(into, target+"."+key, member) })
	default:
		return false
	}
	return true
}

func (d Decoder) assignment(target Expr, field *Shape, from jsondoc.Value) Assignment {
	a, holds := Assignment{Target: target}, AnyKind
	if field != nil {
		holds = field.Holds()
	}
	switch kind := from.Kind(); {
	case holds != 0 && isWrapped(from):
		a.Expr, a.Plain = d.wrapped(from, holds), true
	case holds == 0, field != nil && field.Kind == Pointer:
		fragment := d.Scripts.Fragment(from, func() { d.Field(field, reflect.New(field.Type).Elem(), from) })
		a.Fragment = &fragment
	case kind == jsondoc.String && holds == TextKind && !strings.ContainsAny(from.Text(), "{}"):
		text := reflect.New(field.Type).Elem()
		d.text(field, text, from)
		if a.Value = (Value{Kind: TextKind, Text: text.String()}); field.Ref != "" && text.String() != "" {
			a.Link = &Link{field.Ref, strings.Clone(from.Text()), text.String()}
		}
	case kind == jsondoc.String:
		a.Expr = d.Scripts.Expression(from, from.Text(), Use{Want: Accepted(holds), Template: holds&TextKind != 0, Firing: d.Firing})
		if a.Expr.Source == "" {
			a.Value.Kind = TextKind
		}
	case kind == jsondoc.Number && holds&NumberKind != 0:
		a.Value.Kind = NumberKind
		_, a.Value.X, _ = d.float(from, field == nil || field.Unlimited)
	case kind == jsondoc.Bool && holds&BoolKind != 0:
		a.Value = BoolValue(from.Raw() == "true")
	case kind == jsondoc.Null && holds&EntityKind != 0:
		a.Value.Kind = EntityKind
	default:
		d.wrongType(from, holds.String())
	}
	return a
}

func (e Encoder) assignments(out []byte, list []Assignment) []byte {
	out = append(out, '{')
	for _, a := range list {
		switch out = AppendKey(out, a.Target.Source); {
		case a.Link != nil:
			out = AppendString(out, a.Link.Name)
		case a.Fragment != nil:
			out = append(out, a.Fragment.JSON...)
		case a.Plain:
			out = append(AppendString(AppendKey(append(out, '{'), expressionKey), a.Expr.Source), '}')
		case a.Expr.Source != "":
			out = AppendString(out, a.Expr.Source)
		default:
			out = e.AppendValue(out, a.Value)
		}
	}
	return append(out, '}')
}
