package bindings

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Layout names controls as the viewer's keyboard does. Its zero value is a US keyboard.
type Layout struct {
	// learnt is by KeyboardEvent.code. us remembers labels, which are drawn in every frame.
	learnt, us map[string]string
}

// Learn notes what a key types with no modifier. It ignores the keys that are the same on every layout.
func (l *Layout) Learn(code, typed string) {
	char, size := utf8.DecodeRuneInString(typed)
	if size == 0 || size != len(typed) || char <= ' ' || len(l.usLabel(code)) != 1 {
		return
	}
	// The capitals of µ and ÿ are beyond Latin-1, and on no key.
	if capital := unicode.ToUpper(char); capital <= unicode.MaxLatin1 || char > unicode.MaxLatin1 {
		char = capital
	}
	if l.learnt == nil {
		l.learnt = map[string]string{}
	}
	l.learnt[code] = string(char)
}

// Remember keeps the label of a key with the changes.
func (l *Layout) Remember(changes *Changes, code string) {
	if label := l.learnt[code]; label == "" || label == l.usLabel(code) {
		delete(changes.Labels, code)
	} else if changes.Labels == nil {
		changes.Labels = map[string]string{code: label}
	} else {
		changes.Labels[code] = label
	}
}

// Recall learns the labels of an earlier visit, unless this one knows better.
func (l *Layout) Recall(changes *Changes) {
	for code, label := range changes.Labels {
		if l.learnt[code] == "" {
			l.Learn(code, label)
		}
	}
}

// Label names a control, for a font that has Latin-1 and some more characters. A key whose own character the font
// lacks goes by its US name, which such keyboards print beside it.
func (l *Layout) Label(control, more string) string {
	label := l.learnt[control]
	if char, _ := utf8.DecodeRuneInString(label); label == "" || char > unicode.MaxLatin1 && !strings.Contains(more, label) {
		return l.usLabel(control)
	}
	return label
}

func (l *Layout) usLabel(control string) string {
	label, known := l.us[control]
	if !known {
		if l.us == nil {
			l.us = map[string]string{}
		}
		label = usLabel(control)
		l.us[control] = label
	}
	return label
}

func usLabel(control string) string {
	for i, code := range strings.Fields("Backquote Minus Equal BracketLeft BracketRight Backslash IntlBackslash Semicolon Quote Comma Period Slash") {
		if code == control {
			return "`-=[]\\\\;',./"[i : i+1]
		}
	}
	for _, prefix := range [...]string{"Key", "Digit", "Arrow"} {
		control = strings.TrimPrefix(control, prefix)
	}
	for _, modifier := range [...]string{"Shift", "Control", "Alt"} {
		if side, found := strings.CutPrefix(control, modifier); found {
			return side + " " + modifier
		}
	}
	var words []byte
	for i := range len(control) {
		if i > 0 && control[i] < 'a' && control[i-1] >= 'a' {
			words = append(words, ' ')
		}
		words = append(words, control[i])
	}
	return string(words)
}
