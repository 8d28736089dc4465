package cli

import (
	"context"
	"maps"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/kage"
	"github.com/flintecs/flint/internal/tool/wasmbuild"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

// shaders are a game's shader files, by path. Loading checks their syntax; their types need Ebitengine's compiler.
type shaders map[string]*kage.Shader

// shadersOf returns the files that checks in w will meet.
func shadersOf(w *ecs.World) shaders {
	found := shaders{}
	scenes.AddCheck(w, func(r *scenes.Review) {
		for _, s := range scenes.Each[view.Shader](r) {
			if file, ok := r.Asset(s.File).(*kage.Shader); ok {
				found[s.File] = file
			}
		}
	})
	return found
}

// compile adds their faults to a report.
func (s shaders) compile(ctx context.Context, build wasmbuild.Builder, report *scenes.Report) {
	paths := slices.Sorted(maps.Keys(s))
	if len(paths) == 0 {
		return
	}
	var sources []string
	for _, path := range paths {
		sources = append(sources, s[path].Source)
	}
	said, err := build.CompileShaders(ctx, sources)
	if err != nil {
		report.Warnings = append(report.Warnings, scenes.Fault{File: paths[0], Message: "only the syntax of shaders was checked: " + err.Error()})
		return
	}
	for i, path := range paths {
		for _, p := range s[path].Problems(said[i]) {
			report.Faults = append(report.Faults, scenes.Fault{File: path, Line: p.Line, Column: p.Column, Message: p.Message})
		}
	}
}
