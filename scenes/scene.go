package scenes

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
)

// scene is read, validated and ready to be made.
type scene struct {
	layout
	id     string
	reader *reader
	root   jsondoc.Value
	config []*value
	fade   float64
	// counters are those that its expressions may name. isPrefab is set for one instance, laid out to be checked.
	counters nameSet
	isPrefab bool
	// remember keeps its entities while it is left.
	remember bool
	// openedAs says how Go code or the page opens it, if either does: as a "scene" or an "overlay".
	openedAs string
	assets   map[string]*asset
	// refreshed is other art that a reload has read anew.
	refreshed map[string]*asset
	// given is set if the host gave its text.
	given bool
	roots []family // see families
}

// layScene reads a scene and lays its entities out. It returns nil if it does not get that far.
func (r *reader) layScene(request Request) *scene {
	path, namedAt, data := request.Path, jsondoc.Value{}, file{data: request.Data}
	if request.Data == nil {
		listed := r.game.scenes[request.Scene]
		if listed == nil {
			r.unreadable("", namedAt, errors.New("unknown scene "+quote(request.Scene)+suggest.Hint(request.Scene, r.game.sceneIDs)))
		}
		if listed == nil || listed.path == "" {
			return nil
		}
		path, namedAt, data = listed.path, listed.at, r.fetch(listed.path)
	}
	r.open = []string{path}
	f := r.sceneFile(path, namedAt, data)
	if f == nil || r.Stopped() {
		return nil
	}
	s := &scene{id: request.Scene, reader: r, root: f.root, config: r.game.config, fade: r.fade(f.fade, r.game.fade)}
	s.remember, s.openedAs, s.given = f.remember, f.openedAs, request.Data != nil
	for _, config := range f.config {
		s.config = r.config(s.config, config)
	}
	s.counters = declaredCounters(s.config)
	s.layout = layout{make([]planned, 0, f.size.entities), map[string]int32{}}
	if r.layFile(&s.layout, f, &scope{}); r.Stopped() {
		return nil
	}
	r.requireSpawnable(r.links)
	return s
}

// externalNames tells which names, though not in a scene, may belong to an entity when it runs.
type externalNames interface {
	has(name string) bool
	list() []string
}

// resolve makes sure that every reference names an entity, and checks the expressions.
func (s *scene) resolve(others externalNames) {
	r := s.reader
	s.checkScripts(others)
	var known []string
	for i := range s.entities {
		for _, v := range s.entities[i].values {
			for _, e := range v.references {
				at := r.reference(e).at
				if r.reference(e).optional {
					continue
				}
				if _, ok := s.find(int32(i), at.Text()); ok || others.has(at.Text()) || r.includeFailed && strings.Contains(at.Text(), "/") {
					continue
				}
				if r.Stopped() {
					return
				}
				if known == nil {
					known = slices.Concat(s.knownNames(), others.list())
					slices.Sort(known)
					known = slices.Compact(known)
				}
				before := len(r.problems.list)
				r.unknown(at, "entity", at.Text(), s.entities[i].scope.shorten(known, r))
				if len(r.problems.list) > before && s.id != "" && at.Doc != s.entities[i].at.Doc {
					// The place is in a prefab, which does not tell what scene lacks the entity.
					r.problems.list[before].message += " (in scene " + quote(s.id) + ")"
				}
			}
		}
	}
}

// shorten returns full names as an entity in this scope would write them.
func (s *scope) shorten(names []string, r *reader) []string {
	if s.outer == nil || r.comparisons+int64(len(names)) > maxComparisons {
		return names
	}
	short := make([]string, 0, len(names))
	for _, name := range names {
		for in := s; in != nil; in = in.outer {
			if rest, ok := strings.CutPrefix(name, in.prefix); ok {
				short = append(short, rest)
				break
			}
		}
	}
	return short
}

// knownNames returns the names that the scene gives to the world.
func (l *layout) knownNames() []string {
	var names []string
	for i := range l.entities {
		if name := l.entities[i].worldName(); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// nameSet is a fixed set of names.
type nameSet map[string]bool

func (set nameSet) has(name string) bool { return set[name] }

func (set nameSet) list() []string {
	names := make([]string, 0, len(set))
	for name := range set {
		names = append(names, name)
	}
	return names
}

// withShortForms adds each name as it is written from within its includes and parents.
func (set nameSet) withShortForms() nameSet {
	all := nameSet{}
	for name := range set {
		for more := true; more && !all[name]; _, name, more = strings.Cut(name, "/") {
			all[name] = true
		}
	}
	return all
}

func (set nameSet) addPersistent(s *scene) {
	for i := range s.entities {
		if p := &s.entities[i]; p.persists && p.worldName() != "" {
			set[p.worldName()] = true
		}
	}
}

// runtimeNames are the external names of a running game: the entities that will be there, and those that any scene declares
// Persistent, alive or not. The other scenes are read only for a name that is found nowhere else.
type runtimeNames struct {
	nameSet
	reader   *reader
	searched int
	// anywhere and counters have the names of all entities and counters in the scenes that were searched.
	anywhere, counters nameSet
}

func (v *runtimeNames) has(name string) bool {
	r := v.reader
	for ; !v.nameSet[name] && v.searched < len(r.game.sceneIDs); v.searched++ {
		if other := newReader(r.ctx, r.source, r.types, r.game).layScene(Request{Scene: r.game.sceneIDs[v.searched]}); other != nil {
			v.addPersistent(other)
			maps.Copy(v.counters, other.counters)
			maps.Copy(r.patchedVars, other.reader.patchedVars)
			for name := range other.names {
				v.anywhere[name] = true
			}
		}
	}
	return v.nameSet[name]
}

// linkedScenes returns the scenes that this one, its prefabs and the manifest name.
func (s *scene) linkedScenes() []string {
	var ids []string
	s.eachLink(func(l link) {
		if l.kind == sceneLink && !slices.Contains(ids, l.name) {
			ids = append(ids, l.name)
		}
	})
	return ids
}

// eachLink visits the links of the scene, of the game's config, and of every prefab that those lead to.
func (s *scene) eachLink(visit func(link)) {
	g, seen := s.reader.game, map[string]bool{}
	for queue := [][]link{s.reader.links, g.links}; len(queue) > 0; queue = queue[1:] {
		for _, l := range queue[0] {
			if visit(l); (l.kind == prefabLink || l.kind == instanceLink) && !seen[l.name] {
				seen[l.name], queue = true, append(queue, g.prefabs[l.name].links)
			}
		}
	}
}
