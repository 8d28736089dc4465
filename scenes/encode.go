package scenes

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
)

// Encode returns a value, or the target of a pointer, as a file would give it. The type need not be registered.
// An entity is written as its name, as its handle if it has none, and as null if it is dead.
func Encode(w *ecs.World, value any) json.RawMessage {
	v := reflect.Indirect(reflect.ValueOf(value))
	if !v.IsValid() {
		return json.RawMessage("null")
	}
	encoder := encoderOf(w)
	return encoder.Append(nil, encoder.Describe(v.Type()).Shape, v)
}

// EncodeComponents returns an entity's lasting components as one object, without its name, prefab and list of children.
func EncodeComponents(w *ecs.World, e ecs.Entity) json.RawMessage {
	reg, encoder, types := registryOf(w), encoderOf(w), w.TypesOn(e)
	out := []byte{'{'}
	for i, t := range types {
		component := t.Get(e)
		switch component.(type) {
		case *ecs.Name, *ecs.PrefabRef, *ecs.Children, *offBefore:
			continue
		}
		// Of two types with one name, that which files would mean is the one printed.
		meant := slices.IndexFunc(types, func(other *ecs.Type) bool { return other.Name() == t.Name() })
		if named := reg.Find(codec.Lasting, t.Name()); named != nil && named.Name == t.Name() {
			meant = max(meant, slices.IndexFunc(types, func(other *ecs.Type) bool { return other.GoType() == named.Shape.Type }))
		}
		if i == meant {
			out = encoder.Append(codec.AppendKey(out, t.Name()), encoder.Describe(t.GoType()).Shape, reflect.ValueOf(component).Elem())
		}
	}
	return append(out, '}')
}

func encoderOf(w *ecs.World) codec.Encoder {
	reg, names := registryOf(w), ecs.Of[ecs.Name](w)
	return codec.Encoder{
		Describe: func(t reflect.Type) *codec.Type {
			if reg.printable[t] == nil {
				shape, _ := codec.ShapeOf(t) // what cannot be read may still be printed
				reg.printable[t] = &codec.Type{Name: t.Name(), Shape: shape}
			}
			return reg.printable[t]
		},
		Name: func(e ecs.Entity) string {
			if name := nameOf(names, e); name != "" || !w.Alive(e) {
				return name
			}
			return e.String()
		},
	}
}
