package ldtk

import (
	"slices"
	"strings"

	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/internal/tool/importer"
)

const sectionKey = "ldtk"

// settings is the section "ldtk" of game.json.
type settings struct {
	// manifest is the path of game.json.
	manifest           string
	projects, includes []namedFile
	intGrid            []*meaning
	// travellers lists the collision layers that walk into neighbouring levels.
	travellers   []string
	travellersAt node
	remember     bool
}

// namedFile is a file that the section names.
type namedFile struct {
	at            node
	written, path string
}

// meaning is what the IntGrid values of a key become.
type meaning struct {
	at            node
	key           string
	solid, oneWay bool
	layer, color  string
	trigger       node
}

func (r reader) readSettings(job *importer.Job) (s settings) {
	v := job.Game.Section(sectionKey)
	if !v.Exists() {
		return s
	}
	s.manifest = v.Doc.Name
	section := node{v, &scope{doc: &document{}, file: s.manifest, what: sectionKey}}
	if !r.hasOnly(section, "project", "intGrid", "neighbours", "neighbors", "include", "remember") {
		return s
	}
	s.projects, s.includes = r.files(job, section, "project"), r.files(job, section, "include")
	s.remember = r.flag(section, "remember", false)
	for _, key := range []string{"neighbours", "neighbors"} {
		for _, layer := range r.texts(section, key, `the collision layers that may leave a level, as in ["hero"]`) {
			s.travellers, s.travellersAt = append(s.travellers, layer.Text()), section.get(key)
		}
	}
	if mapping := section.get("intGrid"); mapping.Kind() == jsondoc.Object {
		for key, value := range mapping.Members() {
			at := node{value, &scope{section.in.doc, s.manifest, jsondoc.Join(sectionKey+".intGrid", key)}}
			if slices.ContainsFunc(s.intGrid, func(m *meaning) bool { return strings.EqualFold(m.key, key) }) {
				r.fault(at, "this key is given twice")
			}
			s.intGrid = append(s.intGrid, r.meaning(at, key))
		}
	} else if mapping.given() {
		r.wrong(section, "intGrid", `an object such as {"walls": "solid"}`)
	}
	return s
}

// hasOnly checks the keys of an object, and reports whether it is one.
func (r reader) hasOnly(object node, known ...string) bool {
	if object.Kind() != jsondoc.Object {
		r.fault(object, "must be an object; it is %v", object.Kind())
		return false
	}
	seen := map[string]bool{}
	for key, member := range object.Members() {
		if !slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, key) }) {
			r.fault(node{member, object.in}, "unknown key %s%s", suggest.Quote(key), suggest.Hint(key, known))
		} else if seen[strings.ToLower(key)] {
			r.fault(node{member, object.in}, "the key %s is given twice", suggest.Quote(key))
		}
		seen[strings.ToLower(key)] = true
	}
	return true
}

// texts reads a text or a list of them.
func (r reader) texts(in node, key, wanted string) (list []node) {
	if v := in.get(key); v.Kind() == jsondoc.List {
		for _, item := range v.Items() {
			list = append(list, node{item, in.in})
		}
	} else if v.given() {
		list = []node{v}
	}
	if slices.ContainsFunc(list, func(item node) bool { return item.Kind() != jsondoc.String }) {
		r.wrong(in, key, wanted)
		return nil
	}
	return list
}

func (r reader) files(job *importer.Job, in node, key string) (files []namedFile) {
	for _, at := range r.texts(in, key, "a path or a list of paths") {
		if name, err := job.Resolve(in.in.file, at.Text()); err != nil {
			r.fault(at, "%v", err)
		} else {
			files = append(files, namedFile{at, at.Text(), name})
		}
	}
	return files
}

func (r reader) meaning(at node, key string) *meaning {
	m := &meaning{at: at, key: key}
	if at.Kind() == jsondoc.Object {
		r.hasOnly(at, "solid", "oneWay", "layer", "color", "trigger")
		m.solid, m.oneWay, m.layer, m.color = r.flag(at, "solid", false), r.flag(at, "oneWay", false), r.text(at, "layer"), r.text(at, "color")
		m.trigger = node{at.Child("trigger"), &scope{at.in.doc, at.in.file, at.in.what + ".trigger"}}
		if m.trigger.given() && m.trigger.Kind() != jsondoc.Object {
			r.wrong(at, "trigger", "an object with the fields of a Trigger")
		} else if m.trigger.given() && (m.solid || m.oneWay) {
			r.fault(at, "nothing can enter a trigger that is also solid or one-way")
		}
		return m
	}
	word := at.Raw()
	if at.Kind() == jsondoc.String {
		word = at.Text()
	}
	m.solid, m.oneWay = strings.EqualFold(word, "solid"), strings.EqualFold(word, "oneWay")
	if !m.solid && !m.oneWay && !strings.EqualFold(word, "none") {
		r.fault(at, `must be "solid", "oneWay", "none" or an object%s`, suggest.Hint(word, []string{"solid", "oneWay", "none"}))
	}
	return m
}

// meaningOf returns that of the first of some keys that the mapping has, or nil.
func (s *settings) meaningOf(keys []string) *meaning {
	for _, key := range keys {
		for _, m := range s.intGrid {
			if strings.EqualFold(m.key, key) {
				return m
			}
		}
	}
	return nil
}
