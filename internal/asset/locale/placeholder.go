package locale

import "strings"

// Placeholder is a pair of braces in a string. It stands for a value of a list, or with an Index of -1 for a Name.
type Placeholder struct {
	Index int
	Name  string
}

// Scanner walks a string's placeholders: {} for the next value, {0} for the first, and {coins} for a name.
type Scanner struct {
	// Rest is what has yet to be read.
	Rest string
	next int
}

// Next returns the text up to the next placeholder, and that if there is one. {{ and }} give a brace, and so does one
// that has no partner.
func (s *Scanner) Next() (text string, p Placeholder, found bool) {
	rest := s.Rest
	at := strings.IndexAny(rest, "{}")
	if at < 0 {
		s.Rest = ""
		return rest, p, false
	}
	after := rest[at+1:]
	end := strings.IndexAny(after, "{}")
	if doubled := end == 0 && after[0] == rest[at]; doubled || rest[at] == '}' || end < 0 || after[end] == '{' {
		if s.Rest = after; doubled {
			s.Rest = after[1:]
		}
		return rest[:at+1], p, false
	}
	s.Rest, p.Name = after[end+1:], strings.TrimSpace(after[:end])
	switch {
	case p.Name == "":
		p.Index = s.next
		s.next++
	case len(p.Name) > 3 || strings.Trim(p.Name, "0123456789") != "":
		p.Index = -1
	default:
		for _, digit := range p.Name {
			p.Index = 10*p.Index + int(digit-'0')
		}
	}
	return rest[:at], p, true
}

// Source reads a placeholder's name as an expression would: "luck", "hero.luck" or "hero.Health.points". It returns the
// entity, which is "" for the text's own, and the path of a field.
func Source(name string) (entity, field string) {
	entity, field, dotted := strings.Cut(name, ".")
	if !dotted {
		entity, field = "", name
	} else if entity == "self" {
		entity = ""
	}
	if !strings.Contains(field, ".") {
		field = "Vars." + field
	}
	return entity, field
}
