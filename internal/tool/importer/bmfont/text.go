package bmfont

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strings"
)

var attribute = regexp.MustCompile(`(\w+)\s*=\s*(?:"([^"]*)"|(\S*))`)

func (r *reader) parseText(text string) {
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		rec := record{strings.ToLower(words[0]), i + 1, map[string]string{}}
		for _, found := range attribute.FindAllStringSubmatch(line, -1) {
			rec.values[strings.ToLower(found[1])] = found[2] + found[3]
		}
		r.add(rec)
	}
}

// letter is a note that exporters add to a char, often with no escape for a quote or a bracket.
var letter = regexp.MustCompile(` letter="(?:"|[^"\n]*)"`)

func (r *reader) parseXML(text string) {
	// Only the names of the face and of the pages can be other than ASCII.
	decoder := xml.NewDecoder(strings.NewReader(strings.ToValidUTF8(letter.ReplaceAllString(text, ""), "\ufffd")))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		} else if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			r.fail(record{line: syntax.Line}, "bad XML: "+syntax.Msg)
			return
		} else if err != nil {
			r.fail(record{line: line}, err.Error())
			return
		}
		if element, ok := token.(xml.StartElement); ok {
			rec := record{strings.ToLower(element.Name.Local), line, map[string]string{}}
			for _, a := range element.Attr {
				rec.values[strings.ToLower(a.Name.Local)] = a.Value
			}
			r.add(rec)
		}
	}
}
