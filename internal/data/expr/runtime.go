package expr

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/spatial"
)

// Runtime evaluates expressions in one world. Other packages fill in its functions as they are installed.
type Runtime struct {
	*Language
	World *ecs.World
	// Data has the game's data assets, by name.
	Data *Data

	Counter    func(name string) float64
	SetCounter func(name string, value float64)
	// Declared reports whether the config lists a counter.
	Declared func(name string) bool
	Saved    func(slot string) bool
	// Validate reports how a component, or a firing, breaks its rules. Without deep it calls only the Check method.
	Validate func(s *codec.Shape, v reflect.Value, deep bool, report func(field, problem string))
	// Linked reports whether the game has the prefab, scene or loaded file of a name.
	Linked func(kind, name string) bool
	// Words lists, by kind, the names that a function's text may be. It is given a scene's config by type.
	Words map[string]func(config func(reflect.Type) any) []string
	// ReadConfig is called when a new scene's config is in place, before its expressions are evaluated.
	ReadConfig func()
	// Glide writes one field of a Transform, or of an Offset, as motion.
	Glide func(e ecs.Entity, offset bool, axis spatial.Axes, to float64)
	// Moving has the components with which a glide may differ from a plain write.
	Moving [4]*ecs.Type
	// Jump tells that a Transform was written, and not as motion.
	Jump func(e ecs.Entity)
	// Reshaped tells that an entity's Collider may be another, or elsewhere.
	Reshaped func(e ecs.Entity)
	// Building is set while new entities have fields that are yet to be evaluated.
	Building bool

	evaluation
	firing

	transforms, offsets, parents, vars *ecs.Type

	sites  map[string]*Site
	fields map[string]*Field
	parsed map[string]jsondoc.Value
	placed map[siteKey]*Site
	// found has the entities that were looked up by name in the turn foundIn.
	found     map[string]ecs.Entity
	foundIn   uint64
	writes    []write
	key       []byte
	batch     batch
	bindEpoch uint32

	// noteBroken is hearBroken, made once. It keeps in broken the first rule that a write to verifying breaks.
	noteBroken func(field, problem string)
	verifying  *Field
	broken     error
}

// maxCached bounds the caches whose keys a game can make up as it runs.
const maxCached = 10_000

// Install gives a world its Runtime. Calling it again returns the same one.
func Install(w *ecs.World) *Runtime {
	if w.TypeOf(departed{}) != nil {
		return Of(w)
	}
	r := &Runtime{
		Language: &Language{components: map[string]*Component{}, functions: map[string]*Function{}, settings: map[string]*Field{}}, World: w,
		Counter: func(string) float64 { return 0 }, SetCounter: func(string, float64) {},
		Declared: func(string) bool { return false }, Saved: func(string) bool { return false },
		Words: map[string]func(func(reflect.Type) any) []string{}, ReadConfig: func() {},
		parsed: map[string]jsondoc.Value{}, placed: map[siteKey]*Site{},
		sites: map[string]*Site{}, fields: map[string]*Field{}, found: map[string]ecs.Entity{},
	}
	r.noteBroken, r.scratch = r.hearBroken, map[*ecs.Type]reflect.Value{}
	r.departed = ecs.ShareCollection(w, departed{}, ecs.KeepAlways)
	w.OnRestore(r.watchDeaths)
	ecs.RegisterSingleFire(w, ecs.FireRules[codec.Computed]{Quiet: true})
	w.AddSystems(ecs.Basic, ecs.PassiveSystem("expr.Runtime", r))
	spatial.Install(w)
	r.transforms, r.offsets, r.parents = ecs.Of[spatial.Transform](w).Type(), ecs.Of[spatial.Offset](w).Type(), ecs.Of[ecs.Parent](w).Type()
	shape, _ := codec.ShapeOf(r.offsets.GoType()) // It is plain data.
	r.AddComponent(r.offsets, shape)
	r.addStockFunctions()
	return r
}

// Of returns the Runtime that Install made.
func Of(w *ecs.World) *Runtime { return ecs.Passive[*Runtime](w) }

// SetVars names the component, a []codec.Var, that holds entities' own values.
func (r *Runtime) SetVars(t *ecs.Type) { r.vars = t }

// SetVar gives e a variable, and Vars if it has none. Call it outside loops.
func (r *Runtime) SetVar(e ecs.Entity, name string, v codec.Value) {
	if r.vars.Pointer(internal.Private, e) == nil {
		r.World.Set(e, reflect.New(r.vars.GoType()).Interface())
	}
	if vars := (*[]codec.Var)(r.vars.Pointer(internal.Private, e)); codec.FindVar(*vars, name) != nil {
		*codec.FindVar(*vars, name) = v
	} else {
		*vars = append(*vars, codec.Var{Name: name, Value: v})
	}
}

// Site is the cache of one expression.
type Site struct {
	language *Language
	// The source is read as an expression, as a template, or as both. One that fails has its error.
	programs [2]*Program
	errors   [2]*Error
	// field is where a formula's result goes.
	field    *Field
	reported bool
	// plan is that of the Bind whose first value this is.
	plan *plan

	// Place tells where in a file a byte of the source is. It is nil for an expression from Go or a save.
	Place func(offset int) string
	// Note is for package scenes.
	Note any
}

// NewSite begins the cache of an expression.
func (l *Language) NewSite() *Site { return &Site{language: l} }

// Program returns the site's source as an expression or as a template.
func (s *Site) Program(source string, template bool) (*Program, *Error) {
	i := 0
	if template {
		i = 1
	}
	if s.programs[i] == nil && s.errors[i] == nil {
		s.programs[i], s.errors[i] = s.language.Compile(source, template)
	}
	return s.programs[i], s.errors[i]
}

func (r *Runtime) site(x *codec.Expr) *Site {
	if s, ok := x.Site.(*Site); ok && s.language == r.Language {
		return s
	}
	s := r.sites[x.Source]
	if s == nil {
		if len(r.sites) == maxCached {
			clear(r.sites)
		}
		s = r.NewSite()
		r.sites[x.Source] = s
	}
	x.Site = s
	return s
}

// Program returns nil for an expression that is at fault, and reports that.
func (r *Runtime) Program(x *codec.Expr, template bool) *Program {
	p, err := r.site(x).Program(x.Source, template)
	if err != nil {
		r.Report(x, ecs.Entity{}, err)
	}
	return p
}

// Report tells of a result that cannot be used, once for each place.
func (r *Runtime) Report(x *codec.Expr, on ecs.Entity, problem error) {
	s := r.site(x)
	if s.reported || r.explaining {
		return
	}
	s.reported = true
	where, offset := "the expression "+suggest.Quote(x.Source), 0
	if at, ok := errors.AsType[*Error](problem); ok {
		offset = at.Offset
	}
	if s.Place != nil {
		where = s.Place(offset)
	}
	if r.World.Alive(on) {
		where += ": on " + r.World.Describe(on)
	}
	r.World.Report(fmt.Errorf("%s: %w", where, problem))
}

// Drop says in the trace why the last evaluation came to nothing.
func (r *Runtime) Drop(e ecs.Entity, component string) {
	if r.World.Tracing() {
		r.World.Trace(ecs.Note{Kind: ecs.NoteDrop, Entity: e, Component: component, Reason: r.Why()})
	}
}

// DropField is Drop for one field of a component.
func (r *Runtime) DropField(e ecs.Entity, component string, f *codec.Formula) {
	if r.World.Tracing() {
		r.World.Trace(ecs.Note{Kind: ecs.NoteDrop, Entity: e, Component: component, Reason: r.Why() + ", so its " + strings.Join(f.Path, ".") + " is left as it was"})
	}
}

// find is World.Find, which reads every name, at most once a turn.
func (r *Runtime) find(name string) ecs.Entity {
	if turn := r.World.Turn(); turn == 0 || turn != r.foundIn {
		clear(r.found)
		r.foundIn = turn
	}
	e, known := r.found[name]
	if !known {
		e = r.World.Find(name)
		r.found[name] = e
	}
	return e
}
