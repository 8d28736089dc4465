package logic

import (
	"fmt"

	"github.com/flintecs/flint/internal/asset/kage"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

// checkUniforms requires each uniform of a Shader to be among its entity's Vars.
func checkUniforms(r *scenes.Review) {
	for at, s := range scenes.Each[view.Shader](r) {
		shader, ok := r.Asset(s.File).(*kage.Shader)
		vars := scenes.Sibling[Vars](at)
		if !ok || vars == nil && at.Has("Vars") {
			continue // There is a fault already.
		} else if vars == nil {
			vars = &Vars{}
		}
		for _, u := range shader.Uniforms {
			kinds, wanted := u.Takes()
			v, hint := vars.Get(u.Var), ""
			if v == nil && u.BuiltIn() || v != nil && v.Kind&kinds != 0 && (v.Kind != Text || view.Color(v.Text).Valid()) {
				continue
			} else if v == nil {
				hint = suggest.Hint(u.Var, vars.names())
			}
			at.Fault("file", fmt.Sprintf("the uniform %s, in line %d of %s, needs %q among this entity's Vars to be %s%s", u.Name, u.Line, s.File, u.Var, wanted, hint))
		}
	}
}

func (v Vars) names() (names []string) {
	for i := range v {
		names = append(names, v[i].Name)
	}
	return names
}
