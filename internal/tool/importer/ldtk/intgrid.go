package ldtk

import (
	"cmp"
	"image"
	"strconv"

	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/spatial"
)

// largestValue keeps each value's character clear of the surrogates.
const largestValue = 50000

// intGridValue is a value that a layer defines.
type intGridValue struct {
	number int
	// name is its identifier, or else its layer and number.
	name, color string
	// keys are those by which the mapping may name it, the most exact first.
	keys []string
}

func (r reader) intGridValues(def node) (values []intGridValue) {
	if r.text(def, "__type") != "IntGrid" {
		return nil
	}
	layer, groups := r.text(def, "identifier"), map[int]string{}
	for group := range r.objects(def, "intGridValuesGroups") {
		groups[r.uid(group, "uid")] = r.text(group, "identifier")
	}
	for n := range r.objects(def, "intGridValues") {
		v := intGridValue{number: cmp.Or(r.optional(n, "value", 1, largestValue), len(values)+1), color: r.color(n, "color")}
		id, numbered := r.text(n, "identifier"), layer+"."+strconv.Itoa(v.number)
		v.name, v.keys = cmp.Or(id, numbered), []string{numbered}
		for _, name := range []string{id, groups[r.optional(n, "groupUid", 0, largest)]} {
			if name != "" {
				v.keys = append(v.keys, layer+"."+name, name)
			}
		}
		v.keys = append(v.keys, layer)
		values = append(values, v)
	}
	return values
}

// character stands for a value in a Tilemap's rows: 1 to 9, then a to z, and then on from U+0100.
func character(value int) rune {
	const plain = ".123456789abcdefghijklmnopqrstuvwxyz"
	if value < len(plain) {
		return rune(plain[value])
	}
	return rune(0x100 + value - len(plain))
}

// addIntGrid adds a Tilemap of a layer's values. In a sketch, they are drawn in their colours.
func (c *converter) addIntGrid(l *layer, sketch bool) {
	rows, used := c.readRows(l)
	tilemap, legend, triggers := l.look(1), fields{}, fields{}
	e := c.addLayer(l, tilemap)
	for _, v := range c.intGridValues(l.def) {
		m, char := c.settings.meaningOf(v.keys), string(character(v.number))
		if m != nil {
			e.FieldFrom(jsondoc.Join("Tilemap.legend", char), m.at.place())
		} else {
			m = &meaning{}
			if used[v.number] {
				c.warn(l.node, `the IntGrid value %s does not collide: give it a meaning under "ldtk": {"intGrid": …} in game.json`, suggest.Quote(v.name))
			}
		}
		item := fields{}
		levels.SetIf(item, "solid", m.solid, false)
		levels.SetIf(item, "oneWay", m.oneWay, false)
		levels.SetIf(item, "layer", m.layer, "")
		if m.color != "" || sketch {
			item["color"] = cmp.Or(m.color, v.color)
			if used[v.number] && l.drift != (spatial.Vec{}) {
				c.warn(l.node, "the parallax of an IntGrid's colours is not carried over")
			}
		}
		if m.trigger.given() {
			item["trigger"], triggers[m.key] = m.key, c.trigger(m)
			e.FieldFrom(jsondoc.Join("Tilemap.triggers", m.key), m.trigger.place())
		}
		legend[char] = item
		delete(used, v.number)
	}
	for number := range used {
		legend[string(character(number))] = fields{}
		c.warn(l.node, "the layer holds IntGrid values that it does not define, which are not carried over")
	}
	tilemap["tileWidth"], tilemap["tileHeight"], tilemap["rows"], tilemap["legend"] = l.grid, l.grid, rows, legend
	if len(triggers) > 0 {
		tilemap["triggers"] = triggers
	}
	e.Children = c.art(l, false)
}

// readRows also returns the values that occur, but for 0.
func (c *converter) readRows(l *layer) (rows []string, used map[int]bool) {
	size, list := image.Pt(c.whole(l.node, "__cWid", 0, largest), c.whole(l.node, "__cHei", 0, largest)), l.get("intGridCsv")
	if list.Kind() != jsondoc.List {
		c.wrong(l.node, "intGridCsv", "a list")
		return nil, nil
	}
	if count := list.Len(); count != size.X*size.Y {
		c.fault(list, `"intGridCsv" has %d values, but %d by %d cells need %d`, count, size.X, size.Y, size.X*size.Y)
		return nil, nil
	}
	if !c.spend(l.node, image.Rectangle{Max: size}) {
		return nil, nil
	}
	rows, used = []string{}, map[int]bool{}
	var row []rune
	for i, item := range list.Items() {
		value, ok := asWhole(item, 0, largestValue)
		if !ok {
			c.fault(node{item, l.in}, "the cell at column %d of row %d must be a whole number from 0 to %d, not %.40s", i%size.X, i/size.X, largestValue, item.Raw())
			return nil, nil
		}
		if value != 0 {
			used[value] = true
		}
		if row = append(row, character(value)); len(row) == size.X {
			rows, row = append(rows, string(row)), row[:0]
		}
	}
	return rows, used
}

// trigger returns a meaning's Trigger, with its paths moved from game.json to the level.
func (c *converter) trigger(m *meaning) any {
	from := c.PathsFrom
	c.PathsFrom = c.settings.manifest
	defer func() { c.PathsFrom = from }()
	t, s := c.Job.Catalog.Find(codec.Lasting, "Trigger"), levels.Setter{Scene: c.Scene, Entity: &levels.Entity{Components: fields{}}}
	s.Set(t, nil, levels.FromJSON(m.at.place(), "trigger", m.trigger.Value))
	return s.Entity.Components[t.Name]
}
