package tiled

import (
	"slices"
	"strings"

	"github.com/flintecs/flint/internal/data/charset"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/scenes"
)

// isJSONMap tells a map that was saved as .json from a game's own files.
func isJSONMap(data []byte) bool {
	if !strings.Contains(charset.Decode(data), `"layers"`) {
		return false
	}
	doc, err := jsondoc.Parse("", data)
	return err == nil && doc.Root().Child("layers").Exists() && doc.Root().Child("tilewidth").Exists()
}

// translator makes the elements that a JSON file would have had as XML.
type translator struct {
	file     string
	elements *int
	placed   []placedElement
	faults   []*element // each holds its message as text
}

type placedElement struct {
	*element
	from jsondoc.Value
}

func parseJSON(file string, text []byte, tag string, elements *int) (*element, *scenes.Fault) {
	doc, err := jsondoc.Parse(file, text)
	if err != nil {
		return nil, &scenes.Fault{File: file, Line: err.Line, Column: err.Column, Message: err.Message}
	}
	root := doc.Root()
	if needed := map[string]string{"map": "layers", "tileset": "tilewidth", "template": "object"}[tag]; !root.Child(needed).Exists() {
		return nil, &scenes.Fault{File: file, Message: "this is not a Tiled " + tag + ": it has no " + quote(needed)}
	}
	t := translator{file: file, elements: elements}
	e := t.element(tag, root)
	if t.full() {
		return nil, &scenes.Fault{File: file, Message: tooManyElements}
	}
	slices.SortStableFunc(t.placed, func(a, b placedElement) int { return a.from.Order() - b.from.Order() })
	values := make([]jsondoc.Value, len(t.placed))
	for i, p := range t.placed {
		values[i] = p.from
	}
	for i, at := range doc.Locate(values) {
		t.placed[i].line, t.placed[i].column = at.Line, at.Column
	}
	if len(t.faults) > 0 {
		return nil, new(place{element: t.faults[0]}.place().Fault(t.faults[0].text))
	}
	return e, nil
}

func (t *translator) add(parent *element, tag string, from jsondoc.Value, attrs ...attribute) *element {
	e := &element{tag: tag, file: t.file, attrs: attrs}
	if *t.elements++; t.full() {
		return e
	}
	t.placed = append(t.placed, placedElement{e, from})
	if parent != nil {
		parent.children = append(parent.children, e)
	}
	return e
}

func (t *translator) full() bool { return *t.elements > maxElements }

func (t *translator) fail(at jsondoc.Value, message string) {
	if len(t.faults) == 0 {
		t.faults = append(t.faults, t.add(nil, "", at))
		t.faults[0].text = message
	}
}

func (t *translator) expect(key string, v jsondoc.Value, kind jsondoc.Kind) bool {
	if v.Kind() != kind {
		t.fail(v, key+": expected "+kind.String()+", found "+v.Kind().String())
	}
	return v.Kind() == kind
}

func scalar(v jsondoc.Value) string {
	switch v.Kind() {
	case jsondoc.String:
		return v.Text()
	case jsondoc.Absent, jsondoc.Null:
		return ""
	}
	return v.Raw()
}

func (t *translator) element(tag string, from jsondoc.Value) *element {
	e := t.add(nil, tag, from)
	if t.full() || !t.expect(tag, from, jsondoc.Object) {
		return e
	}
	seen := map[string]bool{}
	for key, v := range from.Members() {
		if key = strings.ToLower(key); seen[key] {
			t.fail(v, "the key "+quote(key)+" is given twice")
		}
		if seen[key] = true; v.Kind() != jsondoc.Null {
			t.member(e, key, v, from)
		}
	}
	if tag == "layer" {
		e.tag = strings.Replace(e.word("type"), "tilelayer", "layer", 1)
		if !isLayer(e) {
			t.fail(from, "layer "+quote(e.attr("name"))+": there is no type of layer called "+quote(e.attr("type")))
		}
		e.attrs = slices.DeleteFunc(e.attrs, func(a attribute) bool { return a.name == "type" }) // elsewhere that is the class
	}
	return e
}

func (t *translator) member(e *element, key string, v, owner jsondoc.Value) {
	switch key {
	case "tiles":
		if v.Kind() != jsondoc.Object {
			t.list(e, key, "tile", v)
			return
		}
		for id, tile := range v.Members() { // before Tiled 1.2
			e.children = append(e.children, t.element("tile", tile))
			made := e.children[len(e.children)-1]
			made.attrs = append(made.attrs, attribute{"id", id})
			if t.full() {
				return
			}
		}
	case "layers", "tilesets", "objects":
		t.list(e, key, strings.TrimSuffix(key, "s"), v)
	case "animation":
		t.list(t.add(e, key, v), key, "frame", v)
	case "object", "tileset", "objectgroup", "tileoffset", "grid":
		e.children = append(e.children, t.element(key, v))
	case "chunks":
		t.list(t.data(e, v, owner), key, "chunk", v)
	case "data":
		if e.tag != "chunk" {
			e = t.data(e, v, owner)
		}
		t.cells(e, v, owner)
	case "image":
		t.add(e, key, v, attribute{"source", scalar(v)}, attribute{"trans", scalar(owner.Child("transparentcolor"))})
	case "ellipse", "point", "capsule":
		if v.Raw() == "true" {
			t.add(e, key, v)
		}
	case "polygon", "polyline":
		var points []string
		if t.expect(key, v, jsondoc.List) {
			for _, point := range v.Items() {
				points = append(points, scalar(point.Child("x"))+","+scalar(point.Child("y")))
			}
		}
		t.add(e, key, v, attribute{"points", strings.Join(points, " ")})
	case "text":
		if e.tag == "text" {
			e.text = scalar(v)
		} else {
			e.children = append(e.children, t.element(key, v))
		}
	case "properties":
		t.properties(t.add(e, key, v), v)
	case "wangsets", "terrains", "terrain", "editorsettings", "transformations", "propertytypes":
	default:
		if v.Kind() == jsondoc.List || v.Kind() == jsondoc.Object {
			t.add(e, key, v) // for a warning to name
		}
		e.attrs = append(e.attrs, attribute{key, scalar(v)})
	}
}

func (t *translator) list(parent *element, key, tag string, list jsondoc.Value) {
	if t.expect(key, list, jsondoc.List) {
		for _, item := range list.Items() {
			if parent.children = append(parent.children, t.element(tag, item)); t.full() {
				return
			}
		}
	}
}

func (t *translator) data(layer *element, at, owner jsondoc.Value) *element {
	if data := layer.child("data"); data != nil {
		return data
	}
	return t.add(layer, "data", at, attribute{"encoding", scalar(owner.Child("encoding"))}, attribute{"compression", scalar(owner.Child("compression"))})
}

func (t *translator) cells(into *element, v, owner jsondoc.Value) {
	if v.Kind() == jsondoc.String {
		into.text = v.Text()
		return
	}
	if !t.expect("data", v, jsondoc.List) {
		return
	}
	into.cells = make([]uint32, 0, v.Len())
	for _, item := range v.Items() {
		gid, ok := parseGID(item.Raw())
		if !ok {
			t.fail(item, strings.TrimPrefix("layer "+quote(scalar(owner.Child("name")))+": ", `layer "": `)+quote(item.Raw())+" is not a tile's number")
			return
		}
		into.cells = append(into.cells, gid)
	}
}

func (t *translator) properties(into *element, from jsondoc.Value) {
	if from.Kind() == jsondoc.Object { // the members of a class, or any properties before Tiled 1.2
		for name, v := range from.Members() {
			t.value(t.add(into, "property", v, attribute{"name", name}), "", v)
		}
	} else if t.expect("properties", from, jsondoc.List) {
		for _, p := range from.Items() {
			if t.expect("property", p, jsondoc.Object) {
				t.typed(t.add(into, "property", p, attribute{"name", scalar(p.Child("name"))}), p)
			}
		}
	}
}

func (t *translator) typed(into *element, from jsondoc.Value) {
	into.attrs = append(into.attrs, attribute{"propertytype", scalar(from.Child("propertytype"))})
	t.value(into, scalar(from.Child("type")), from.Child("value"))
}

// value fills in a property. The members of a class come with no type, so theirs goes by the look of the value.
func (t *translator) value(into *element, kind string, v jsondoc.Value) {
	if t.full() {
		return
	}
	switch v.Kind() {
	case jsondoc.Object:
		kind = "class"
		t.properties(t.add(into, "properties", v), v)
	case jsondoc.List:
		kind = "list"
		for _, item := range v.Items() {
			if e := t.add(into, "item", item); item.Child("type").Exists() && item.Child("value").Exists() {
				t.typed(e, item)
			} else {
				t.value(e, "", item)
			}
		}
	default:
		into.attrs = append(into.attrs, attribute{"value", scalar(v)})
	}
	if kind == "" {
		kind = map[jsondoc.Kind]string{jsondoc.Bool: "bool", jsondoc.Number: "float", jsondoc.String: textOrColor, jsondoc.Null: "null"}[v.Kind()]
	}
	into.attrs = append(into.attrs, attribute{"type", kind})
}
