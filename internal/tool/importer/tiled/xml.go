package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/scenes"
)

// parseXML reads text. If decoded, it is UTF-8 whatever its declaration says.
func parseXML(file string, text []byte, decoded bool, tag string, elements *int) (*element, *scenes.Fault) {
	// The decoder reads all of an element's attributes before it returns any.
	for element := range bytes.SplitSeq(text, []byte("<")) {
		if len(element) > maxAttributes && bytes.Count(element, []byte("=")) > maxAttributes {
			return nil, &scenes.Fault{File: file, Message: "an element has more than the limit of 65,536 attributes"}
		}
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		// Had the text been UTF-16 or UTF-32, its declaration could not have been read so far.
		if decoded || strings.HasPrefix(strings.ToLower(label), "utf") {
			return input, nil
		}
		encoding, err := htmlindex.Get(label)
		if err != nil {
			return nil, errors.New("this encoding is unknown; save the file as UTF-8")
		}
		return encoding.NewDecoder().Reader(input), nil
	}
	top := &element{}
	open, texts := []*element{top}, [][]byte{nil}
	for {
		line, column := decoder.InputPos()
		fail := func(message string) (*element, *scenes.Fault) {
			return nil, &scenes.Fault{File: file, Line: line, Column: column, Message: message}
		}
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			line, column = decoder.InputPos()
			return fail("bad XML: " + xmlProblem(err))
		}
		last := len(open) - 1
		switch parent := open[last]; token := token.(type) {
		case xml.StartElement:
			if token.Name.Local == "tile" && (parent.tag == "data" || parent.tag == "chunk") {
				if problem := addCell(parent, token); problem != "" {
					return fail(problem)
				}
				open, texts = append(open, top), append(texts, nil) // top stands in for it
				continue
			}
			if last >= jsondoc.MaxDepth {
				return fail(fmt.Sprintf("elements nest deeper than the limit of %d levels", jsondoc.MaxDepth))
			}
			if *elements++; *elements > maxElements {
				return fail(tooManyElements)
			}
			e := &element{tag: token.Name.Local, file: file, line: line, column: column, attrs: make([]attribute, len(token.Attr))}
			for i, a := range token.Attr {
				e.attrs[i] = attribute{a.Name.Local, a.Value}
			}
			parent.children = append(parent.children, e)
			open, texts = append(open, e), append(texts, nil)
		case xml.CharData:
			if len(parent.children)+len(parent.cells) == 0 {
				texts[last] = append(texts[last], token...)
			}
		case xml.EndElement:
			parent.text = string(texts[last])
			open, texts = open[:last], texts[:last]
		}
	}
	if len(top.children) == 0 {
		return nil, &scenes.Fault{File: file, Message: "this is not a Tiled " + tag + ": it has no <" + tag + ">"}
	}
	root := top.children[0]
	if root.tag != tag {
		return nil, new(place{element: root}.place().Fault("this is not a Tiled " + tag + ": it starts with <" + root.tag + ">"))
	}
	if len(top.children) > 1 {
		return nil, new(place{element: top.children[1]}.place().Fault("bad XML: there is more after the end of the <" + tag + ">"))
	}
	return root, nil
}

func addCell(data *element, tile xml.StartElement) (problem string) {
	var gid uint32
	for _, a := range tile.Attr {
		if a.Name.Local == "gid" {
			var ok bool
			if gid, ok = parseGID(strings.TrimSpace(a.Value)); !ok {
				return quote(a.Value) + " is not a tile's number"
			}
		}
	}
	data.cells = append(data.cells, gid)
	return ""
}

func xmlProblem(err error) string {
	syntax, ok := errors.AsType[*xml.SyntaxError](err)
	switch {
	case !ok:
		return strings.TrimPrefix(err.Error(), "xml: ")
	case strings.Contains(syntax.Msg, "UTF-8"):
		return "the text is not valid UTF-8; save the file as UTF-8"
	case strings.Contains(syntax.Msg, "EOF"):
		return "the file ends too soon"
	}
	return syntax.Msg
}
