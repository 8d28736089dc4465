package codec

import (
	"reflect"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/jsondoc"
)

// Named calls visit for the members of an object whose keys name types of one role.
func (d Decoder) Named(role Role, from jsondoc.Value, visit func(*Type, jsondoc.Value)) {
	if !d.Expect(from, jsondoc.Object) {
		return
	}
	var room [32]*Type
	seen := room[:0]
	for key, member := range from.Members() {
		switch t := d.Catalog.Find(role, key); {
		case d.Host.Stopped():
			return
		case t == nil:
			what := [...]string{"component", "single-fire component", "config section"}[role]
			d.Unknown(member, what, key, d.Catalog.Names(role))
		case t.Role != role && role == Lasting:
			d.Host.Fault(member, t.Name+" is a single-fire component: it is fired, as by a Trigger's onEnter, and an entity cannot start with it")
		case t.Role != role:
			d.Host.Fault(member, t.Name+" is a lasting component, and only single-fire components can be fired")
		case slices.Contains(seen, t):
			d.Repeated(member, key)
		default:
			seen = append(seen, t)
			visit(t, member)
		}
	}
}

// firings merges an object into the one inherited value of its type. A list or null replaces them all.
func (d Decoder) firings(into *ecs.Firings, from jsondoc.Value) {
	d.Firing, d.Spawning = true, false
	d.Named(SingleFire, from, func(t *Type, member jsondoc.Value) {
		isSame := func(value any) bool { return reflect.TypeOf(ecs.Unwrap(value)) == t.Shape.Type }
		var base any
		place, before := slices.IndexFunc(*into, isSame), len(*into)
		if place < 0 {
			place = before
		} else {
			base = (*into)[place]
		}
		*into = slices.DeleteFunc(*into, isSame)
		var values []any
		switch member.Kind() {
		case jsondoc.Null:
		case jsondoc.List:
			d.Host.Spend(member, int64(member.Len())*(entryCost+int64(t.Shape.Type.Size())))
			for _, item := range member.Items() {
				if d.Host.Stopped() {
					return
				}
				values = append(values, d.firing(t, nil, item))
			}
		default:
			if before-len(*into) > 1 {
				base = nil
			}
			values = append(values, d.firing(t, base, member))
		}
		*into = slices.Insert(*into, place, values...)
	})
}

func (d Decoder) firing(t *Type, base any, from jsondoc.Value) any {
	inherited, _ := base.(Computed)
	made, formulas := d.Decode(t, reflect.ValueOf(ecs.Unwrap(base)), inherited.Formulas, from)
	if len(formulas) == 0 && t.Shape.PatchIn(made.Elem()) == nil {
		return made.Elem().Interface()
	}
	return Computed{ecs.Firings{made.Elem().Interface()}, formulas}
}
