package scenes

import (
	"hash/crc32"
	"reflect"
	"slices"
	"strconv"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/spatial"
)

// made notes what the world was made from, so that a reload can tell what an edit has changed. It is no part of the
// world's state.
type made struct {
	// persistent is by the key of a family.
	persistent map[string]declaration
	// remembered and overlays have checksums of scenes, by id.
	remembered, overlays map[string]uint32
	starts               map[string]spatial.Vec
}

// declaration is where a persistent entity came from.
type declaration struct {
	entity ecs.Entity
	scene  string
	given  bool // the host gave the scene's text
	sum    uint32
}

// family is a persistent entity and its descendants, as a range of a layout.
type family struct {
	// key is its name or, if it has none, a local one that counts such entities in its scene.
	key, prefab string
	from, to    int
}

// Steered marks T as a component by which a player moves an entity. A reload leaves such an entity where it is.
func Steered[T any](_ internal.Token, w *ecs.World) {
	reg := registryOf(w)
	reg.steered = append(reg.steered, reflect.TypeFor[T]())
}

func (s *scene) families() []family {
	if s.roots != nil {
		return s.roots
	}
	s.roots = []family{}
	for i, unnamed := 0, 0; i < len(s.entities); i++ {
		if p := &s.entities[i]; p.persists {
			f := family{key: p.worldName(), from: i, to: i + int(p.size.entities)}
			if f.key == "" {
				f.key, unnamed = local+s.id+"/"+strconv.Itoa(unnamed), unnamed+1
			}
			if p.prefab != nil {
				f.prefab = p.prefab.name
			}
			s.roots, i = append(s.roots, f), f.to-1
		}
	}
	return s.roots
}

// starts returns where the scene puts the entities that keep their positions through a reload, by key.
func (s *scene) starts() map[string]spatial.Vec {
	types, starts := s.reader.types, map[string]spatial.Vec{}
	note := func(key string, i int) {
		at, _ := types.placeOf(&s.layout, int32(i))
		starts[key] = at.Position()
	}
	for _, f := range s.families() {
		note(f.key, f.from)
	}
	steers := func(v *value) bool { return slices.Contains(types.steered, v.typ.Shape.Type) }
	for i := range s.entities {
		if p := &s.entities[i]; p.worldName() != "" && p.parent == noParent && slices.ContainsFunc(p.values, steers) {
			note(p.fullName, i)
		}
	}
	return starts
}

// noteScene is called as a scene becomes the current one.
func (m *made) noteScene(s *scene) {
	if m.starts = s.starts(); s.remember {
		m.remembered[s.id] = s.sum()
	}
}

// noteFamilies is called once a job has made a scene's entities.
func (m *made) noteFamilies(s *scene, job instantiation) {
	for _, f := range s.families() {
		if job.survivors[f.key].IsZero() {
			m.persistent[f.key] = declaration{job.made[f.from], s.id, s.given, s.sumOf(f.from, f.to)}
		}
	}
}

// noteSave forgets the checksums, since a save may have been made from other files.
func (m *made) noteSave(level *scene) {
	for key, declared := range m.persistent {
		declared.sum = 0
		m.persistent[key] = declared
	}
	m.starts = level.starts()
	clear(m.remembered)
}

// computed reports whether expressions give some entities' values, which may then change though their text does not.
func (l *layout) computed(from, to int) bool {
	return slices.ContainsFunc(l.entities[from:to], func(p planned) bool {
		return slices.ContainsFunc(p.values, func(v *value) bool { return len(v.formulas) > 0 })
	})
}

// sum is a checksum of the text of a scene's entities, and of the prefabs that it may spawn.
func (s *scene) sum() uint32 {
	sum, seen := s.sumOf(0, len(s.entities)), nameSet{}
	s.eachLink(func(l link) {
		if l.kind == prefabLink && !seen[l.name] {
			seen[l.name], sum = true, sum+prefabSum(s.reader.game.prefabs[l.name])
		}
	})
	return sum
}

func (l *layout) sumOf(from, to int) (sum uint32) {
	var text []byte
	for _, p := range l.entities[from:to] {
		text = p.appendText(append(text[:0], p.worldName()...))
		text = strconv.AppendFloat(strconv.AppendFloat(text, p.scope.offset.X, 'e', -1, 64), p.scope.offset.Y, 'e', -1, 64)
		sum = crc32.Update(sum, crc32.IEEETable, strconv.AppendBool(text, p.ui))
	}
	return sum
}

func prefabSum(p *prefab) uint32 {
	if p == nil || p.template == nil {
		return 0
	}
	var text []byte
	for queue := []*template{p.template}; len(queue) > 0; queue = append(queue[1:], queue[0].children...) {
		text = queue[0].appendText(text)
	}
	return crc32.ChecksumIEEE(text)
}

// appendText appends all that the files say of one entity, its prefabs included.
func (t *template) appendText(text []byte) []byte {
	text = strconv.AppendInt(strconv.AppendBool(append(text, t.name...), t.disabled), int64(len(t.children)), 10)
	for _, v := range t.values {
		for text = append(text, v.typ.Name...); v != nil; v = v.base {
			text = appendTokens(text, v.at)
		}
	}
	return text
}

// appendTokens leaves out spacing and comments, which change nothing.
func appendTokens(text []byte, v jsondoc.Value) []byte {
	text = append(text, v.Raw()...)
	if v.Kind() == jsondoc.Object {
		for key, member := range v.Members() {
			text = appendTokens(append(text, key...), member)
		}
	} else if v.Kind() == jsondoc.List {
		for _, item := range v.Items() {
			text = appendTokens(text, item)
		}
	}
	return append(text, ',')
}
