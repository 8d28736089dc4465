package scenes

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
)

// format is the newest version of the file format that this package reads.
const format = 1

// A small file can ask for a great deal by repeating a large prefab or include. These bound what it gets.
const (
	maxBytes        = 256 << 20
	maxComparisons  = 2_000_000 // of a mistyped name with known ones
	tooManyEntities = "this makes more than the limit of 1,000,000 (1000000) entities in a world"
	tooManyBytes    = "the lists and names here, with all their copies, pass the limit of 256 MiB"
)

// reader reads the manifest or one scene. It runs on any goroutine, and never touches the world.
type reader struct {
	ctx    context.Context
	source Source
	types  *registry
	game   *game
	decode codec.Decoder

	problems problems
	warnings problems
	halted   bool
	// filesOnly is set for a prefetch, which wants the files and not their meaning.
	filesOnly bool
	// includeFailed is set when an include could not be read, so that references into it are not blamed too.
	includeFailed bool

	// The names that entity fields give, in the order of their placeholders: first the game's, then this reader's.
	inherited  []reference
	references []reference
	links      []link

	// sites are the expressions so far, and reading is the component that is being read.
	sites     []*expr.Site
	reading   *codec.Type
	fragments int // read so far
	// words are the layers and variables that expressions name, which only a look at the whole game can judge.
	words []word
	// computesScene is set once an expression gives the id of a scene.
	computesScene bool
	// patchedVars are the names that a Spawn or a state adds to some entity's Vars.
	patchedVars nameSet
	// fragment is set for a patch that is read while the game runs, whose links are known.
	fragment  *codec.Fragment
	dataFiles map[string]*dataFile
	// living is set for an edit, whose names are those of living entities.
	living func(name string) ecs.Entity

	spent, comparisons int64
	templates          int
	lastValues         map[*codec.Type]*value
	overridden         map[*value]bool
	files              map[string]*sceneFile
	open               []string // the prefabs or files being read, outermost first
}

// reference is the name of an entity. An optional one is in an expression, where it may be a counter's.
type reference struct {
	at       jsondoc.Value
	name     string
	optional bool
	entity   ecs.Entity // its placeholder
}

// link is a string with a ref tag.
type link struct {
	kind, name string
	at         jsondoc.Value
}

// The kinds of link that are not assets.
const (
	prefabLink   = "prefab"
	sceneLink    = "scene"
	instanceLink = "" // an entity that names its prefab
)

func (l link) isAsset() bool {
	return l.kind != prefabLink && l.kind != sceneLink && l.kind != instanceLink
}

func newReader(ctx context.Context, source Source, types *registry, g *game) *reader {
	r := &reader{
		ctx: ctx, source: source, types: types, game: g, inherited: g.references,
		lastValues: map[*codec.Type]*value{}, overridden: map[*value]bool{}, files: map[string]*sceneFile{},
		patchedVars: nameSet{}, dataFiles: map[string]*dataFile{},
	}
	r.decode = codec.Decoder{Catalog: &types.Catalog, Host: r, Scripts: r}
	return r
}

func (r *reader) Fault(at jsondoc.Value, message string) {
	if !r.halted {
		r.problems.add(problem{at: at, message: message})
	}
}

func (r *reader) Stopped() bool { return r.halted || r.problems.full() }

// halt notes a fault after which nothing more is read.
func (r *reader) halt(at jsondoc.Value, message string) {
	r.Fault(at, message)
	r.halted = true
}

func (r *reader) Spend(at jsondoc.Value, bytes int64) bool {
	if r.spent += bytes; r.spent > maxBytes {
		r.halt(at, tooManyBytes)
	}
	return !r.halted
}

func (r *reader) Reference(at jsondoc.Value) ecs.Entity {
	return r.refer(reference{at: at, name: at.Text()})
}

func (r *reader) refer(to reference) (none ecs.Entity) {
	if to.name == "" || !r.Spend(to.at, 64) {
		return none
	}
	if r.living != nil {
		to.entity = r.living(to.name)
	} else {
		to.entity = r.types.placeholders.get(len(r.inherited) + len(r.references))
	}
	r.references = append(r.references, to)
	return to.entity
}

// reference returns the name in a file that a placeholder stands for.
func (r *reader) reference(e ecs.Entity) reference {
	n := r.types.placeholders.number(e)
	if n >= len(r.inherited) {
		return r.references[n-len(r.inherited)]
	}
	return r.inherited[n]
}

func (r *reader) Link(kind string, at jsondoc.Value) string {
	if r.fragment != nil {
		return r.fragment.Link(kind, at.Text())
	}
	l := link{kind, strings.Clone(at.Text()), at}
	var known bool
	switch kind {
	case prefabLink:
		known = r.game.prefabs[l.name] != nil || r.unknown(at, kind, l.name, r.game.prefabNames)
	case sceneLink:
		known = r.game.scenes[l.name] != nil || r.unknown(at, kind, l.name, r.game.sceneIDs)
	default:
		l.name, known = r.path(at)
		if t := r.types.dataOfKind(kind); known && t != nil {
			if known = covers(t, l.name); known {
				r.readData(t, l.name, at)
			} else {
				r.Fault(at, l.name+" is no "+t.Name+"; those are at "+t.Path)
			}
		}
	}
	if known && r.Spend(at, 128) {
		r.links = append(r.links, l)
	}
	return l.name
}

func (r *reader) unknown(at jsondoc.Value, what, word string, known []string) bool {
	if r.problems.places[at] {
		r.problems.reported++
		return false
	}
	r.Fault(at, "unknown "+what+" "+quote(word)+r.hint(word, func() []string { return known }))
	return false
}

// path reads a path, which is relative to the file that it stands in.
func (r *reader) path(at jsondoc.Value) (string, bool) {
	if !r.decode.Expect(at, jsondoc.String) {
		return "", false
	}
	resolved, err := resolvePath(at.Doc.Name, at.Text())
	if err != nil {
		r.Fault(at, err.Error())
	}
	return resolved, err == nil
}

// text reads a string that may be absent.
func (r *reader) text(at jsondoc.Value) string {
	if at.Exists() && r.decode.Expect(at, jsondoc.String) {
		return strings.Clone(at.Text())
	}
	return ""
}

// number reads a number that may be absent.
func (r *reader) number(at jsondoc.Value, otherwise float64) float64 {
	if at.Exists() {
		if f, ok := r.decode.Number(at); ok {
			return f
		}
	}
	return otherwise
}

// isList reports whether a list is given.
func (r *reader) isList(at jsondoc.Value) bool {
	return at.Exists() && r.decode.Expect(at, jsondoc.List)
}

// given holds an object's members, in the order of the keys that were asked for.
type given [13]jsondoc.Value

// keys reads an object that has fixed keys.
func (r *reader) keys(at jsondoc.Value, known ...string) (found given, ok bool) {
	if !r.decode.Expect(at, jsondoc.Object) {
		return found, false
	}
	for key, member := range at.Members() {
		i := slices.Index(known, key)
		if i < 0 {
			i = slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, key) })
		}
		switch {
		case r.Stopped():
			return found, false
		case i < 0 && slices.Contains(known, "components") && r.types.Find(codec.Lasting, key) != nil:
			r.Fault(member, "unknown key "+quote(key)+`; a component belongs under "components"`)
		case i < 0:
			r.decode.Unknown(member, "key", key, slices.Clone(known))
		case found[i].Exists():
			r.decode.Repeated(member, key)
		default:
			found[i] = member
		}
	}
	return found, true
}

// require notes a fault if an object lacks a key.
func (r *reader) require(object, member jsondoc.Value, key string) bool {
	if !member.Exists() {
		r.problems.add(problem{at: object, missing: "." + key, message: "is required"})
	}
	return member.Exists()
}

// file is the answer to a fetch.
type file struct {
	data []byte
	err  error
}

// maxParallel bounds the requests in flight, as a browser does.
const maxParallel = 6

// inParallel calls work for 0 to n-1.
func inParallel(n int, work func(i int)) {
	var group sync.WaitGroup
	slots := make(chan struct{}, maxParallel)
	for i := range n {
		slots <- struct{}{}
		group.Go(func() {
			work(i)
			<-slots
		})
	}
	group.Wait()
}

func (r *reader) fetch(path string) file {
	data, err := r.source.Fetch(r.ctx, path)
	if err == nil && len(data) > jsondoc.MaxBytes {
		return file{err: errTooLarge}
	}
	return file{data, err}
}

// unreadable notes a fault of a whole file, at the place that names the file if there is one.
func (r *reader) unreadable(path string, namedAt jsondoc.Value, err error) {
	if faults, ok := err.(Faults); ok { //nolint:errorlint // a Source that converts files has placed its own faults
		r.problems.placed = append(r.problems.placed, faults...)
	} else if namedAt.Exists() {
		r.Fault(namedAt, path+": "+err.Error())
	} else {
		r.problems.placed = append(r.problems.placed, Fault{File: path, Message: err.Error()})
	}
	r.problems.reported++
}

// parseAny returns the top-level value of a file.
func (r *reader) parseAny(path string, namedAt jsondoc.Value, f file) (root jsondoc.Value, ok bool) {
	if f.err != nil {
		r.unreadable(path, namedAt, f.err)
		return root, false
	}
	doc, err := jsondoc.Parse(path, f.data)
	if err != nil {
		r.unreadable(path, namedAt, Faults{{path, err.Line, err.Column, "", err.Message}})
		return root, false
	}
	return doc.Root(), true
}

// parse returns the top-level object of a file, unless its format is unknown.
func (r *reader) parse(path string, namedAt jsondoc.Value, f file) (root jsondoc.Value, ok bool) {
	if root, ok = r.parseAny(path, namedAt, f); !ok || !r.decode.Expect(root, jsondoc.Object) {
		return root, false
	}
	at := root.Child("format")
	switch version := r.number(at, format); {
	case version > format && version == float64(int(version)):
		r.Fault(at, fmt.Sprintf("format %d is newer than this version of Flint, which reads format %d", int(version), format))
		return root, false
	case version != format:
		r.Fault(at, fmt.Sprintf("there is no format %v; the only one is %d", version, format))
	}
	return root, true
}

// enter notes that a prefab or a file is being read, unless that closes a cycle. leave undoes it.
func (r *reader) enter(at jsondoc.Value, what, name string, deepest int) bool {
	if i := slices.Index(r.open, name); i >= 0 {
		r.Fault(at, what+" cycle: "+strings.Join(r.open[i:], " -> ")+" -> "+name)
		return false
	}
	if len(r.open) > deepest {
		r.halt(at, tooDeep(what, deepest))
		return false
	}
	r.open = append(r.open, name)
	return true
}

func (r *reader) leave() { r.open = r.open[:len(r.open)-1] }

func tooDeep(what string, deepest int) string {
	return fmt.Sprintf("%s nesting is deeper than the limit of %d levels", what, deepest)
}

// guard runs a game's own code on a file's data, and turns its panic into an error.
func guard(run func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the code that checks this failed: %v", cause)
		}
	}()
	run()
	return nil
}

// err returns the faults so far.
func (r *reader) err() error {
	if r.ctx.Err() != nil {
		return context.Cause(r.ctx)
	}
	if r.problems.any() {
		return r.problems.faults()
	}
	return nil
}

func quote(word string) string { return suggest.Quote(word) }

// hint suggests a known word, until a file has had more than its share of that work.
func (r *reader) hint(word string, known func() []string) string {
	if r.comparisons > maxComparisons {
		return ""
	}
	words := known()
	r.comparisons += int64(len(words))
	return suggest.Hint(word, words)
}
