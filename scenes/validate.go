package scenes

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"

	"github.com/go-playground/validator/v10"

	"github.com/flintecs/flint/internal/data/codec"
)

// embedded stands in the validator's paths for an embedded struct, which JSON does not show.
const embedded = "~"

func newValidator() *validator.Validate {
	v := validator.New(validator.WithRequiredStructEnabled())
	v.RegisterTagNameFunc(func(f reflect.StructField) string { return cmp.Or(codec.FieldName(f), embedded) })
	return v
}

// validate applies the validate tags of an addressable struct. A failure is alone if it involves one field only.
func (reg *registry) validate(s *codec.Shape, v reflect.Value, report func(field, message string, alone bool)) {
	if s.Kind != codec.Struct {
		return
	}
	failures, _ := errors.AsType[validator.ValidationErrors](reg.validator.Struct(v.Addr().Interface()))
	for _, f := range failures {
		tag := f.ActualTag()
		related := strings.HasSuffix(tag, "field") || strings.HasPrefix(tag, "required") || strings.HasPrefix(tag, "excluded")
		report(strings.TrimPrefix(f.Namespace(), s.Type.Name()), explain(s, f), !related)
	}
}

// explain describes a failed rule for someone who has never seen the tag.
func explain(s *codec.Shape, f validator.FieldError) string {
	tag, param := f.ActualTag(), f.Param()
	if rule, related := strings.CutSuffix(tag, "field"); related && codec.Comparison(rule) != "" {
		return "must be " + codec.Comparison(rule) + " " + jsonName(s, param) + found(f)
	}
	if comparison := codec.Comparison(tag); comparison != "" {
		switch f.Kind() {
		case reflect.Slice, reflect.Array, reflect.Map:
			return fmt.Sprintf("must have %s %s entries, and has %d", comparison, param, reflect.ValueOf(f.Value()).Len())
		case reflect.String:
			if tag != "eq" && tag != "ne" {
				return "must be " + comparison + " " + param + " characters long"
			}
		}
		return "must be " + comparison + " " + param + found(f)
	}
	other, wanted, _ := strings.Cut(param, " ")
	switch tag {
	case "required":
		return "is required, and may not be empty or 0"
	case "required_if":
		return "is required when " + jsonName(s, other) + " is " + wanted
	case "required_unless":
		return "is required unless " + jsonName(s, other) + " is " + wanted
	case "required_with":
		return "is required along with " + jsonName(s, other)
	case "required_without", "required_without_all":
		return "is required when there is no " + jsonName(s, other)
	case "excluded_with":
		return "may not be given along with " + jsonName(s, other)
	case "excluded_unless":
		return "may be given only when " + jsonName(s, other) + " is " + wanted
	case "oneof":
		return "must be one of " + strings.Join(strings.Fields(param), ", ") + found(f)
	case "unique":
		return "may not hold a value twice"
	}
	return "breaks the rule " + quote(strings.TrimSuffix(tag+"="+param, "=")) + found(f)
}

func found(f validator.FieldError) string {
	switch v := reflect.ValueOf(f.Value()); {
	case v.Kind() == reflect.String:
		return ", not " + quote(v.String())
	case v.CanInt() || v.CanUint() || v.CanFloat():
		return fmt.Sprint(", not ", f.Value())
	}
	return ""
}

// jsonName translates the Go field that a rule names.
func jsonName(s *codec.Shape, goName string) string {
	if f, ok := s.Type.FieldByName(goName); ok {
		return codec.FieldName(f)
	}
	return codec.FieldName(reflect.StructField{Name: cmp.Or(goName, "?")})
}

// probe tries every rule of a type on sample values, since the validator finds a bad tag only when data reaches it.
func (reg *registry) probe(s *codec.Shape, seen map[*codec.Shape]bool) error {
	if s == nil || seen[s] {
		return nil
	}
	seen[s] = true
	for _, f := range s.Fields {
		if err := cmp.Or(reg.probeField(s, f), reg.probe(f.Shape, seen)); err != nil {
			return err
		}
	}
	return reg.probe(s.Elem, seen)
}

func (reg *registry) probeField(owner *codec.Shape, f *codec.Field) (err error) {
	// Every native run tries the tags of Flint's own types, so a visitor need not wait for that.
	if f.Rules == "" || f.Rules == "-" || runtime.GOOS == "js" && isStock(owner.Type) {
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("field %s: bad tag validate:%q: %v", f.Name, f.Rules, cause)
		}
	}()
	whole := reflect.New(owner.Type)
	fill(f.Shape, f.Of(whole.Elem()), 0)
	_ = reg.validator.Struct(whole.Interface()) // a sample may well be invalid
	// A rule that fails hides those after it, so each is also tried by itself.
	dives := ""
	for rule := range strings.SplitSeq(f.Rules, ",") {
		tag, param, _ := strings.Cut(rule, "=")
		other, _, _ := strings.Cut(param, " ")
		switch {
		case tag == "keys":
			return nil
		case tag == "dive":
			dives += "dive,"
		case strings.HasSuffix(tag, "field") || strings.HasPrefix(tag, "required_") || strings.HasPrefix(tag, "excluded_"):
			if _, ok := owner.Type.FieldByName(other); !ok && !strings.Contains(other, ".") {
				panic("there is no Go field " + other)
			}
		default:
			_ = reg.validator.Var(f.Of(whole.Elem()).Interface(), dives+rule)
		}
	}
	return nil
}

func isStock(t reflect.Type) bool {
	name, inModule := strings.CutPrefix(t.PkgPath(), "github.com/flintecs/flint/")
	return inModule && !strings.ContainsAny(strings.TrimPrefix(name, "view/"), "/_")
}

// fill makes v a sample that is not empty at any depth, so that omitempty and dive let the rules run.
func fill(s *codec.Shape, v reflect.Value, depth int) {
	if depth > 6 {
		return
	}
	switch s.Kind {
	case codec.Bool:
		v.SetBool(true)
	case codec.Int:
		v.SetInt(1)
	case codec.Uint:
		v.SetUint(1)
	case codec.Float:
		v.SetFloat(1)
	case codec.String:
		v.SetString("a")
	case codec.Slice:
		v.Set(reflect.MakeSlice(s.Type, 1, 1))
		fill(s.Elem, v.Index(0), depth+1)
	case codec.Map:
		entry := reflect.New(s.Elem.Type).Elem()
		fill(s.Elem, entry, depth+1)
		v.Set(reflect.MakeMap(s.Type))
		v.SetMapIndex(reflect.ValueOf("a").Convert(s.Type.Key()), entry)
	case codec.Pointer:
		v.Set(reflect.New(s.Elem.Type))
		fill(s.Elem, v.Elem(), depth+1)
	}
}
