package scenes

import (
	"slices"
	"strings"

	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
)

// An expression is parsed as its file is read. Its names are checked later, for each entity that has it.

// written is where and how an expression stands in a file.
type written struct {
	at     jsondoc.Value
	inKey  bool
	source string
	use    codec.Use
	// hearsMessages is set within an OnMessage.
	hearsMessages bool
}

func writtenOf(x *codec.Expr) (*expr.Site, *written) {
	site, _ := x.Site.(*expr.Site)
	if site == nil {
		return nil, nil
	}
	note, _ := site.Note.(*written)
	return site, note
}

func (w *written) problem(err *expr.Error) problem {
	return problem{at: w.at, message: err.Message, inside: err.Offset + 1, inKey: w.inKey}
}

// word is the name of some kind of thing, in an expression.
type word struct {
	kind, text string
	at         jsondoc.Value
}

// EachWord is for the linter. It visits the names of a kind in the scene's expressions, with a function that warns of one.
func (r *Review) EachWord(_ internal.Token, kind string, visit func(text string, warn func(problem string))) {
	reader := r.scene.reader
	for _, w := range reader.words {
		if w.kind == kind && !reader.patchedVars[w.text] && !reader.game.patchedVars[w.text] {
			visit(w.text, func(message string) { reader.warnings.add(problem{at: w.at, message: message}) })
		}
	}
}

// ambiguous reports whether only the target's type can tell a template from an expression.
func (w *written) ambiguous() bool { return w.use.Template && w.use.Want != codec.TextKind }

func (r *reader) expr(w *written) (codec.Expr, *expr.Site) {
	site := r.types.runtime.NewSite()
	w.source, w.hearsMessages = strings.Clone(w.source), r.reading != nil && r.reading.Name == "OnMessage"
	site.Note, site.Place = w, expr.Locator(w.at, w.inKey)
	x := codec.Expr{Source: w.source, Site: site}
	if r.sites = append(r.sites, site); r.Spend(w.at, int64(512+128*len(w.source))) {
		for _, name := range site.Names(w.source, w.use) {
			x.Names = append(x.Names, codec.Named{Name: name, Entity: r.refer(reference{at: w.at, name: name, optional: true})})
		}
	}
	return x, site
}

// compile reports the faults that need no scene.
func (r *reader) compile(site *expr.Site, w *written) *expr.Program {
	if r.Stopped() {
		return nil
	}
	p, err := site.Program(w.source, w.use.Template)
	if err != nil && !w.use.Template {
		// Whoever typed "12px" may not know that text in a number's place is an expression.
		err = &expr.Error{Offset: err.Offset, Message: err.Message + " (in the expression " + quote(w.source) + ")"}
	}
	if err == nil && w.use.Want == 0 {
		_, err = p.Target()
	}
	if err == nil {
		_, err = p.Check(nil, w.use)
	}
	if err != nil {
		r.problems.add(w.problem(err))
		return nil
	}
	return p
}

func (r *reader) Expression(at jsondoc.Value, source string, use codec.Use) codec.Expr {
	w := &written{at: at, source: source, use: use}
	x, site := r.expr(w)
	r.computesScene = r.computesScene || use.Ref == sceneLink
	if !w.ambiguous() {
		r.compile(site, w)
	}
	return x
}

func (r *reader) Target(at jsondoc.Value, source string, use codec.Use) (codec.Expr, *codec.Shape, bool) {
	w := &written{at: at, inKey: true, source: source, use: use}
	x, site := r.expr(w)
	p := r.compile(site, w)
	if p == nil {
		return x, nil, false
	}
	field, _ := p.Target() // compile has seen to its fault
	return x, field, true
}

func (r *reader) Fragment(at jsondoc.Value, decode func()) codec.Fragment {
	references, links, sites := len(r.references), len(r.links), len(r.sites)
	r.fragments++
	decode()
	f := codec.Fragment{JSON: string(at.AppendJSON(nil)), Site: &expr.FragmentSite{At: at, Sites: slices.Clone(r.sites[sites:])}}
	for i := references; i < len(r.references); i++ {
		// A name is listed once, unless it must be an entity's in one place and need not in another.
		ref := r.references[i]
		if !slices.ContainsFunc(r.references[max(references, i-64):i], func(seen reference) bool { return seen.name == ref.name && seen.optional == ref.optional }) {
			f.Names = append(f.Names, codec.Named{Name: ref.name, Entity: ref.entity})
		}
	}
	for _, l := range r.links[links:] {
		if at.Holds(l.at) {
			f.Links = append(f.Links, codec.Link{Kind: l.kind, Written: strings.Clone(l.at.Text()), Name: l.name})
		}
	}
	if vars := at.Child("Vars"); vars.Kind() == jsondoc.Object {
		for name := range vars.Members() {
			r.patchedVars[strings.Clone(name)] = true
		}
	}
	return f
}

// warnOfNewVars finds a name that adds a variable where it probably means to override one.
func (r *reader) warnOfNewVars(inherited []codec.Var, from jsondoc.Value) {
	for name, member := range from.Members() {
		for i := 0; i < len(inherited) && len(name) > 3 && codec.FindVar(inherited, name) == nil; i++ {
			if near, ok := suggest.Nearest(name, []string{inherited[i].Name}); ok && !strings.HasPrefix(name, near) && !from.Child(near).Exists() {
				r.warnings.add(problem{at: member, message: "this adds a variable, and overrides none; did you mean " + quote(near) + "?"})
			}
		}
	}
}
