package expr

import (
	"errors"
	"reflect"
	"strconv"
	"unsafe"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
)

// Fill evaluates formulas into the value at base, and is false if one has no result that its field admits.
// If given is not nil it is asked first for each result.
func (r *Runtime) Fill(name string, s *codec.Shape, base unsafe.Pointer, formulas []codec.Formula, c *Context, given func(int) (codec.Value, bool)) bool {
	for i := range formulas {
		formula := &formulas[i]
		v, known := codec.Value{}, false
		if given != nil {
			v, known = given(i)
		}
		f, want := r.FormulaField(name, s, base, formula)
		if !known {
			if v, known = r.Eval(&formula.Expr, c, want, false); !known {
				return false
			}
		}
		if s.Form == codec.VarsForm {
			fillVariable(base, formula, v)
		} else if err := r.fillOne(f, base, v); err != nil {
			r.Refuse(&formula.Expr, r.self, err)
			return false
		}
	}
	return true
}

// Verify applies the rules that need the whole value, once Fill has written all its formulas.
func (r *Runtime) Verify(name string, s *codec.Shape, base unsafe.Pointer, formulas []codec.Formula, on ecs.Entity) bool {
	var check *Field
	var blamed *codec.Expr
	for i := range formulas {
		if f, _ := r.FormulaField(name, s, base, &formulas[i]); f != nil && f.verified && (check == nil || f.tagged) {
			check, blamed = f, &formulas[i].Expr
		}
	}
	if check != nil {
		if err := r.verify(check, base); err != nil {
			r.Refuse(blamed, on, err)
			return false
		}
	}
	return true
}

// FormulaField returns where a formula's result goes, or nil for one of Vars, and what kinds it may be.
func (r *Runtime) FormulaField(name string, s *codec.Shape, base unsafe.Pointer, formula *codec.Formula) (*Field, codec.Kinds) {
	if s.Form == codec.VarsForm {
		if v := formulaVariable(base, formula); v != nil && len(formula.Path) == 1 {
			return nil, v.Kind
		}
		return nil, codec.NumberKind
	}
	site := r.site(&formula.Expr)
	f := site.field
	if f == nil || site.Place == nil || f.Component.Shape != s {
		f = r.formulaField(name, s, formula.Path)
		site.field = f
	}
	switch {
	case f == nil || f.Shape.Computed:
		return f, codec.AnyKind
	case f.Shape.Counts:
		return f, codec.Truth
	}
	return f, f.Shape.Holds()
}

func formulaVariable(base unsafe.Pointer, formula *codec.Formula) *codec.Value {
	if len(formula.Path) == 0 {
		return nil
	}
	return codec.FindVar(*(*[]codec.Var)(base), formula.Path[0])
}

func (r *Runtime) formulaField(name string, s *codec.Shape, path []string) *Field {
	f := newField(&Component{Name: name, Shape: s})
	for _, word := range path {
		var key *node
		if x, err := strconv.Atoi(word); err == nil && f.Shape.Kind != codec.Map {
			key = &node{value: Number(float64(x))}
		}
		if f.extend(word, key) != "" {
			return nil
		}
	}
	f.finish()
	return f
}

func fillVariable(base unsafe.Pointer, formula *codec.Formula, v codec.Value) {
	switch found := formulaVariable(base, formula); {
	case found == nil:
	case len(formula.Path) == 1:
		*found = v
	case formula.Path[1] == "x":
		found.X = v.X
	default:
		found.Y = v.X
	}
}

func (r *Runtime) fillOne(f *Field, base unsafe.Pointer, v codec.Value) error {
	switch {
	case f != nil && f.Shape.Computed:
		encoder := codec.Encoder{Name: func(e ecs.Entity) string { return string(r.appendText(nil, Entity(e))) }}
		r.change(f.steps, reflect.NewAt(f.Component.Shape.Type, base).Elem(), func(field reflect.Value) { field.SetBytes(encoder.AppendValue(nil, v)) })
		return nil
	case f != nil:
		if err := r.admit(f, &v); err != nil || r.store(f, base, noneAsGone(v)) {
			return err
		}
	}
	return errors.New("the game no longer has the field that this is for")
}

// Complete is Fill and then Verify.
func (r *Runtime) Complete(name string, s *codec.Shape, base unsafe.Pointer, formulas []codec.Formula, c *Context) bool {
	return r.Fill(name, s, base, formulas, c, nil) && r.Verify(name, s, base, formulas, c.Self)
}
