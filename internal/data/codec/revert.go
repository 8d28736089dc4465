package codec

import (
	"reflect"
	"slices"

	"github.com/flintecs/flint/internal/data/jsondoc"
)

// Revert undoes the decoding of written into v: all that it names takes the value that it has in before.
// Both must be addressable.
func (s *Shape) Revert(v, before reflect.Value, written jsondoc.Value) {
	switch isObject := written.Kind() == jsondoc.Object && !spelledOut(written).Exists(); {
	case isObject && s.Form == VarsForm:
		revertVars((*[]Var)(v.Addr().UnsafePointer()), *(*[]Var)(before.Addr().UnsafePointer()), written)
	case isObject && s.Kind == Map && !v.IsNil():
		for key := range written.Members() {
			v.SetMapIndex(reflect.ValueOf(key).Convert(s.Type.Key()), entry(before, key))
		}
	case !isObject || s.Kind != Struct || s.Form != Plain || s.Inline != nil || s.Short != nil || s.More != nil && s.More.Of(before).Len() > 0:
		v.Set(before)
	default:
		for key, member := range written.Members() {
			_, f := s.Field(key)
			if f == nil {
				continue
			}
			changed := !reflect.DeepEqual(f.Of(v).Interface(), f.Of(before).Interface())
			if f.Shape.Revert(f.Of(v), f.Of(before), member); f.Late != nil {
				f.Late.Of(v).Set(f.Late.Of(before))
			}
			for _, name := range f.resets {
				if _, dropped := s.Field(name); changed {
					dropped.Of(v).Set(dropped.Of(before))
				}
			}
		}
	}
}

func revertVars(vars *[]Var, before []Var, written jsondoc.Value) {
	for name := range written.Members() {
		switch old, now := FindVar(before, name), FindVar(*vars, name); {
		case old == nil:
			*vars = slices.DeleteFunc(*vars, func(v Var) bool { return v.Name == name })
		case now == nil:
			*vars = append(*vars, Var{name, *old})
		default:
			*now = *old
		}
	}
}
