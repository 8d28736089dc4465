package expr

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/jsondoc"
)

// Data is JSON that expressions read. It never changes.
type Data struct {
	// Value is zero for null, an object or a list. A list of two numbers is also a point.
	Value codec.Value
	// Items are a list's, or an object's values in the order of its file. Keys gives their numbers.
	Items []*Data
	Keys  map[string]int
	// Names are an object's keys, in the order of Items.
	Names []string
}

// NewData copies JSON, and tells repeated of each key that its object has had already.
func NewData(from jsondoc.Value, repeated func(at jsondoc.Value, key string)) *Data {
	d := &Data{}
	switch from.Kind() {
	case jsondoc.Bool:
		d.Value = codec.BoolValue(from.Raw() == "true")
	case jsondoc.Number:
		x, _ := strconv.ParseFloat(from.Raw(), 64) // An infinity is refused where it is used.
		d.Value = Number(x)
	case jsondoc.String:
		d.Value = codec.Value{Kind: codec.TextKind, Text: strings.Clone(from.Text())}
	case jsondoc.List:
		for _, item := range from.Items() {
			d.Items = append(d.Items, NewData(item, repeated))
		}
		if len(d.Items) == 2 && d.Items[0].Value.Kind == codec.NumberKind && d.Items[1].Value.Kind == codec.NumberKind {
			d.Value = codec.Value{Kind: codec.PointKind, X: d.Items[0].Value.X, Y: d.Items[1].Value.X}
		}
	case jsondoc.Object:
		for key, member := range from.Members() {
			if _, taken := d.Keys[key]; taken {
				repeated(member, key)
			}
			d.Add(strings.Clone(key), NewData(member, repeated))
		}
	}
	return d
}

// Add gives an object that is being made a member.
func (d *Data) Add(key string, member *Data) {
	if d.Keys == nil {
		d.Keys = map[string]int{}
	}
	d.Keys[key], d.Items, d.Names = len(d.Items), append(d.Items, member), append(d.Names, key)
}

// child returns the part at a key or an index, or nil.
func (d *Data) child(key codec.Value) *Data {
	switch {
	case d == nil:
	case key.Kind == codec.NumberKind:
		if i, ok := index(key.X, len(d.Items)); ok {
			return d.Items[i]
		}
		return d.character(key.X)
	case d.Value.Kind == codec.PointKind && (key.Text == "x" || key.Text == "y"):
		return d.Items[key.Text[0]-'x']
	default:
		if i, ok := d.Keys[key.Text]; ok {
			return d.Items[i]
		}
	}
	return nil
}

// character returns one of a text's, so that a level can be typed as rows.
func (d *Data) character(at float64) *Data {
	rest, n := d.Value.Text, 0.0
	for ; rest != ""; n++ {
		_, size := utf8.DecodeRuneInString(rest)
		if n == at {
			return &Data{Value: codec.Value{Kind: codec.TextKind, Text: rest[:size]}}
		}
		rest = rest[size:]
	}
	return nil
}

// index makes a whole number below length of x.
func index(x float64, length int) (int, bool) {
	if x >= 0 && x < float64(length) && x == float64(int(x)) {
		return int(x), true
	}
	return 0, false
}
