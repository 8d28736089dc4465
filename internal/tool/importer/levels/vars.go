package levels

import (
	"encoding/json"
	"errors"
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
)

// setVar only warns of what it cannot carry over, since levels hold values that were meant for other engines.
func (s *Setter) setVar(name string, p Property) {
	if first, size := utf8.DecodeRuneInString(name); size > 0 {
		name = string(unicode.ToLower(first)) + name[size:]
	}
	vars, _ := s.Entity.Components["Vars"].(Fields)
	_, known := vars[name]
	value, err := s.varValue(p)
	switch {
	case !codec.IsVarName(name):
		err = errors.New("a name in Vars starts with a letter, and has only letters, digits and _")
	case !known && len(vars) >= codec.MaxVars:
		err = fmt.Errorf("an entity has at most %d Vars", codec.MaxVars)
	}
	switch {
	case err != nil:
		s.Warn(p.At, "the property %s is not carried over: %v", suggest.Quote(p.Name), err)
	case p.Kind == Null: // the prefab's value stands
	case vars == nil:
		s.Entity.Components["Vars"] = Fields{name: value}
	default:
		vars[name] = value
	}
}

func (s *Setter) varValue(p Property) (any, error) {
	switch p.Kind {
	case Bool:
		on, _ := p.Boolean()
		return on, nil
	case Number:
		if _, err := json.Number(p.Value).Float64(); err != nil || !jsondoc.IsNumber(p.Value) {
			return nil, errors.New(suggest.Quote(p.Value) + " is not a number")
		}
		return json.Number(p.Value), nil
	case Color:
		return p.Color, nil
	case Point:
		return Pair(p.Point), nil
	case Reference:
		target, err := s.Find(p.Value)
		if err != nil {
			return nil, fmt.Errorf("it refers to %w", err)
		} else if target == nil {
			return nil, nil
		}
		return Fields{"entity": target.Name()}, nil
	case Object:
		if len(p.Parts) == 2 && p.Parts[0].Is("x") && p.Parts[1].Is("y") && p.Parts[0].Kind == Number && p.Parts[1].Kind == Number {
			x, errX := s.varValue(p.Parts[0])
			y, errY := s.varValue(p.Parts[1])
			return []any{x, y}, errors.Join(errX, errY)
		}
		return nil, errors.New("it is no component" + suggest.Hint(p.Name, s.Job.Catalog.Names(codec.Lasting)) + ", and one of Vars has no members")
	case List:
		return nil, errors.New("one of Vars cannot be a list")
	}
	return p.Value, nil
}
