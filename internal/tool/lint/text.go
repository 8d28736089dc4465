package lint

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/asset/fonts/fontfile"
	"github.com/flintecs/flint/internal/asset/locale"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/internal/data/fieldpath"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/logic"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

var looksFilled = regexp.MustCompile(`\{[a-z][\w.]*\}`)

// checkText finds fonts that may be damaged, and fields of a Text that would not do what they seem to.
func checkText(r *scenes.Review) {
	for at, font := range scenes.Each[view.Font](r) {
		if file, ok := r.Asset(font.File).(*fontfile.Font); ok && file.Doubt != "" {
			at.Warn("file", font.File+": "+file.Doubt)
		}
	}
	for at, text := range scenes.Each[view.Text](r) {
		warner(at)(text.OutlineWidth > 0 && text.Outline == "", "outlineWidth", "the outline has no colour")
		if text.Key == "" && looksFilled.MatchString(text.Text) {
			at.Warn("text", "this is shown as it is, with its braces; to fill them in, put it in a Bind of self.Text.text")
		}
	}
	for at, spawn := range scenes.Each[gameplay.Spawn](r) {
		checkPatch(at, "components", spawn.Components)
	}
	for at, machine := range scenes.Each[logic.States](r) {
		for _, name := range slices.Sorted(maps.Keys(machine.States)) {
			checkPatch(at, "states."+name+".components", machine.States[name].Components)
		}
	}
}

// checkPatch finds braces that nothing fills, in the components of a Spawn or a state.
func checkPatch(at scenes.Site, path string, patch scenes.Patch) {
	for _, layer := range patch.Layers {
		for _, component := range []string{"Text", "Button", "Vars"} {
			written := layer.Site.(*expr.FragmentSite).At.Child(component)
			if !written.Exists() || written.Kind() != jsondoc.Object {
				continue
			}
			for field, value := range written.Members() {
				if value.Kind() == jsondoc.String && looksFilled.MatchString(value.Text()) {
					at.Warn(path+"."+component+"."+field, "this stays as it is, with its braces; pass the value among Vars, and fill it in by a Bind")
				}
			}
		}
	}
}

func placeholders(text string) (all []locale.Placeholder) {
	for s := (locale.Scanner{Rest: text}); s.Rest != ""; {
		if _, p, found := s.Next(); found {
			all = append(all, p)
		}
	}
	return all
}

// checkStrings finds the placeholders of the string tables that can have no value.
func (n names) checkStrings(reviews []*scenes.Review, board map[string]bool) {
	if len(reviews) == 0 {
		return
	}
	known, open := n.variables(reviews)
	maps.Copy(known, board)
	list, first, values := slices.Sorted(maps.Keys(known)), map[string][]locale.Placeholder{}, fewestValues(reviews)
	worded := map[string]bool{}
	reviews[0].EachString(internal.Token{}, func(key, text string, warn func(string)) {
		// Translators' tools export what is left to do as "".
		if text == "" && worded[key] {
			warn("this is empty, so nothing is shown; leave the key out to show another language's string")
		}
		worded[key] = worded[key] || text != ""
		all := placeholders(text)
		if _, ok := first[key]; !ok {
			first[key] = all
		}
		for _, p := range all {
			if count, shown := values[key]; shown && p.Index >= count {
				warn(fmt.Sprintf(`this needs %d of the values under "show", and a Text or control with its key has %d`, p.Index+1, count))
			}
			if p.Index >= 0 || known[p.Name] {
				continue
			}
			entity, field := locale.Source(p.Name)
			_, isClose := suggest.Nearest(p.Name, list)
			_, err := fieldpath.Find(reviews[0].Types(), ecs.KindLasting, field)
			switch {
			case err != nil:
				warn("{" + p.Name + "}: " + err.Error())
			case entity != "" && !n.entities[entity] && !n.hasGo:
				warn("{" + p.Name + "}: no scene has an entity called " + suggest.Quote(entity) + suggest.Hint(entity, slices.Sorted(maps.Keys(n.entities))))
			// A name that only a translation has was most likely translated by mistake.
			case field == "Vars."+p.Name && (!open || isClose || !slices.Contains(first[key], p)):
				warn("{" + p.Name + "} is neither a counter nor among any entity's Vars" + suggest.Hint(p.Name, list))
			}
		}
	})
}

// variables returns the names among all Vars, and whether more can be made while the game runs.
func (n names) variables(reviews []*scenes.Review) (known map[string]bool, open bool) {
	known, open = map[string]bool{}, n.hasGo
	for _, r := range reviews {
		for _, vars := range scenes.Each[logic.Vars](r) {
			for _, v := range *vars {
				known[v.Name] = true
			}
		}
		open = open || hasAny[logic.Repeat](r) || hasAny[logic.States](r) || hasAny[gameplay.Spawn](r)
	}
	return known, open
}

func hasAny[T any](r *scenes.Review) bool {
	for range scenes.Each[T](r) {
		return true
	}
	return false
}

// fewestValues gives, for each key that is shown, the length of the shortest "show" beside it.
func fewestValues(reviews []*scenes.Review) map[string]int {
	fewest := map[string]int{}
	note := func(key string, show []view.Value) {
		if count, ok := fewest[key]; !ok || len(show) < count {
			fewest[key] = len(show)
		}
	}
	for _, r := range reviews {
		for _, c := range scenes.Each[view.Text](r) {
			note(c.Key, c.Show)
		}
		for _, c := range scenes.Each[view.Button](r) {
			note(c.Key, c.Show)
		}
		for _, c := range scenes.Each[view.Slider](r) {
			note(c.Key, c.Show)
		}
		for _, c := range scenes.Each[view.Toggle](r) {
			note(c.Key, c.Show)
		}
		for _, c := range scenes.Each[view.TextField](r) {
			note(c.Key, c.Show)
		}
	}
	return fewest
}
