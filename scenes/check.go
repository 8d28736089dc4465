package scenes

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/jsondoc"
)

// Report is what Check found.
type Report struct {
	// Faults stop a scene from loading. Warnings do not.
	Faults, Warnings Faults
	// Files lists every file that the game uses, the manifest too, relative to the game's folder and sorted.
	Files []string
}

// Err returns the faults as an error, or nil if there are none.
func (r *Report) Err() error {
	if len(r.Faults) == 0 {
		return nil
	}
	return r.Faults
}

// Check reads every file of a game and follows every reference between them. It makes no entities. Each survey
// sees all the scenes together, if they have no faults, and may add faults and warnings through their sites.
func Check(ctx context.Context, w *ecs.World, source Source, manifest string, surveys ...func(scenes []*Review)) *Report {
	source, manifest = within(source, manifest)
	seen := &recorder{source: source, files: map[string][]byte{}}
	c := checker{
		game:       readGame(ctx, seen, sealedRegistry(w), manifest),
		persistent: nameSet{}, anywhere: nameSet{}, overlays: nameSet{}, counters: nameSet{}, byID: map[string]*scene{},
	}
	c.readScenes()
	c.checkReferences()
	c.checkPrefabs()
	if !slices.ContainsFunc(c.readers, func(r *reader) bool { return r.problems.any() }) {
		c.warn()
		for _, survey := range surveys {
			survey(c.reviews)
		}
	}
	report := &Report{Files: slices.Sorted(maps.Keys(seen.files))}
	for _, r := range c.readers {
		report.Faults = append(report.Faults, r.problems.faults()...)
		report.Warnings = append(report.Warnings, r.warnings.faults()...)
	}
	if ctx.Err() != nil {
		report.Faults = Faults{{File: manifest, Message: context.Cause(ctx).Error()}}
	}
	report.Faults, report.Warnings = report.Faults.sorted(), report.Warnings.sorted()
	return report
}

type checker struct {
	game    *reader
	readers []*reader
	scenes  []*scene
	byID    map[string]*scene
	reviews []*Review
	// Names of entities: those that some scene declares Persistent, and all.
	persistent, anywhere nameSet
	counters             nameSet // that any scene declares
	overlays             nameSet // ids of the scenes that something opens as an overlay
}

func (c *checker) newReader() *reader {
	r := newReader(c.game.ctx, c.game.source, c.game.types, c.game.game)
	c.readers = append(c.readers, r)
	return r
}

func (c *checker) readScenes() {
	c.readers = []*reader{c.game}
	if c.game.Stopped() {
		return
	}
	if poster := c.game.game.poster; poster.name != "" { // Only the page shows it, so no load fetches it.
		if f := c.game.fetch(poster.name); f.err != nil {
			c.game.unreadable(poster.name, poster.at, f.err)
		}
	}
	loaded := map[string]*asset{}
	for _, id := range c.game.game.sceneIDs {
		r := c.newReader()
		s := r.layScene(Request{Scene: id})
		if s == nil {
			continue
		}
		s.assets = r.assets(loaded)
		maps.Copy(loaded, s.assets)
		maps.DeleteFunc(loaded, func(path string, _ *asset) bool { return c.game.game.assets[path] != nil })
		evict(loaded, s.assets)
		c.scenes, c.byID[id], c.reviews = append(c.scenes, s), s, append(c.reviews, s.review())
		c.persistent.addPersistent(s)
		c.overlays[id] = s.openedAs == "overlay"
		for _, name := range s.knownNames() {
			c.anywhere[name] = true
		}
	}
	evict(loaded, nil)
	c.reviewIdlePrefabs()
}

// reviewIdlePrefabs shows the checks those whole prefabs that no scene uses. Go code may yet spawn them.
func (c *checker) reviewIdlePrefabs() {
	g, used := c.game.game, nameSet{}
	for _, s := range c.scenes {
		s.eachLink(func(l link) { used[l.name] = used[l.name] || l.kind == prefabLink || l.kind == instanceLink })
	}
	for _, l := range c.game.links {
		used[l.name] = used[l.name] || l.kind == instanceLink
	}
	var idle []*prefab
	for _, name := range g.prefabNames {
		if p := g.prefabs[name]; p.template != nil && !used[name] {
			idle = append(idle, p)
		}
	}
	if len(idle) > 0 {
		s := &scene{reader: c.newReader(), root: idle[0].at, config: g.config}
		c.reviews = append(c.reviews, s.review(idle...))
	}
}

func (c *checker) checkReferences() {
	for _, review := range c.reviews {
		review.each(reflect.TypeFor[OpenOverlay](), true, func(_ Site, open any) bool {
			c.overlays[open.(*OpenOverlay).Scene] = true
			return true
		})
	}
	blamed := map[jsondoc.Value]bool{} // a prefab's bad name is told of the first scene only
	for _, s := range c.scenes {
		maps.Copy(c.counters, s.counters)
		maps.Copy(c.game.game.patchedVars, s.reader.patchedVars)
	}
	for _, s := range c.scenes {
		found := &s.reader.problems
		before := len(found.list)
		if c.overlays[s.id] {
			s.counters = c.counters
			s.resolve(c.anywhere) // an overlay sees the level beneath it
		} else {
			s.resolve(c.persistent)
		}
		fresh := slices.DeleteFunc(found.list[before:], func(p problem) bool { return blamed[p.at] })
		found.list = found.list[:before+len(fresh)]
		for _, p := range fresh {
			blamed[p.at] = true
		}
	}
	for _, review := range c.reviews {
		review.each(reflect.TypeFor[LoadScene](), true, func(at Site, load any) bool {
			if target := c.destination(at, load.(*LoadScene)); target != nil {
				if problem := target.arrivalProblem(load.(*LoadScene).At, c.persistent); problem != "" {
					at.Fault("at", problem)
				}
			}
			return true
		})
	}
}

// destination returns the scene that a LoadScene leads to, if that is known and could be read.
func (c *checker) destination(at Site, load *LoadScene) *scene {
	own := at.review.scene
	if load.Scene == "" && at.index != notInScene && !own.entities[at.index].persists && !c.overlays[own.id] {
		return own
	}
	return c.byID[load.Scene]
}

// checkPrefabs finds what loading a scene does not: the faults of prefabs that it does not make.
func (c *checker) checkPrefabs() {
	g, overridden := c.game.game, map[*value]bool{}
	spawned, placed, inAnyScope := nameSet{}, nameSet{}, c.anywhere.withShortForms()
	for _, r := range c.readers {
		maps.Copy(overridden, r.overridden)
		for _, l := range r.links {
			spawned[l.name] = spawned[l.name] || l.kind == prefabLink
			placed[l.name] = placed[l.name] || l.kind == instanceLink
		}
	}
	if len(c.scenes) < len(g.sceneIDs) {
		return // a scene that could not be read may hold the names and the overrides
	}
	laid := 0
	for _, name := range g.prefabNames {
		p := g.prefabs[name]
		if p.template == nil {
			continue
		}
		for _, v := range p.template.values {
			for _, f := range v.violations {
				if f.missing == "" && !overridden[v] {
					c.game.problems.add(f.problem)
				}
			}
		}
		if laid += int(p.template.size.entities); laid > 2*ecs.MaxEntities {
			continue // many heirs of one huge prefab would take minutes
		}
		r := newReader(c.game.ctx, nil, c.game.types, g)
		instance := &scene{reader: r, layout: *r.layPrefab(p), counters: c.counters, isPrefab: true}
		switch {
		case spawned[name]:
			instance.resolve(c.anywhere)
		case !placed[name]: // otherwise each instance and heir answers for the names, where it stands
			instance.resolve(inAnyScope)
		}
		c.addUnlessKnown(r)
	}
}

// addUnlessKnown takes a reader's faults, but for those at places that a scene has blamed in its own words.
func (c *checker) addUnlessKnown(from *reader) {
	for _, p := range from.problems.list {
		if !slices.ContainsFunc(c.readers, func(r *reader) bool { return r.problems.places[p.at] }) {
			c.game.problems.add(p)
		}
	}
}

func (c *checker) warn() {
	g := c.game.game
	g.strings.warnOfGaps(&c.game.warnings)
	reached, queue := nameSet{g.start: true}, []string{g.start}
	for _, s := range c.scenes {
		if s.openedAs != "" {
			reached[s.id], queue = true, append(queue, s.id)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if s := c.byID[queue[0]]; s != nil {
			for _, id := range s.linkedScenes() {
				if !reached[id] {
					reached[id], queue = true, append(queue, id)
				}
			}
		}
	}
	// An expression may lead to any.
	anywhere := slices.ContainsFunc(c.readers, func(r *reader) bool { return r.computesScene }) || c.game.computesScene
	for _, s := range c.scenes {
		if !reached[s.id] && !anywhere {
			c.game.warnings.add(problem{at: g.scenes[s.id].at, message: "nothing leads to this scene from " + quote(g.start) +
				`; if Go code or the page opens it, give it "openedAs": "scene"`})
		}
		if config := s.root.Child("config"); c.overlays[s.id] && config.Exists() {
			s.reader.warnings.add(problem{at: config, message: "config has no effect while a scene is an overlay"})
		}
		for i := range s.entities {
			p := &s.entities[i]
			if p.persists && p.worldName() == "" && (p.parent == noParent || !s.entities[p.parent].persists) {
				s.reader.warnings.add(problem{at: p.at, message: "this Persistent entity has no name, so each return to the scene makes another"})
			}
		}
	}
}
