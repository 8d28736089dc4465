package cli

import (
	"context"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/internal/tool/gamedir"
	"github.com/flintecs/flint/internal/tool/wasmbuild"
	"github.com/flintecs/flint/scenes"
)

// faults is 'flint check' without the warnings.
func (env Env) faults(ctx context.Context, build wasmbuild.Builder, source scenes.Source, manifest string) error {
	w := flint.NewWorld(1, env.Setup)
	defer w.Close()
	shaders := shadersOf(w)
	report := scenes.Check(ctx, w, source, manifest)
	shaders.compile(ctx, build, report)
	return report.Err()
}

// title returns the game's title, or nothing if its manifest is faulty.
func (env Env) title(ctx context.Context, game gamedir.Game) string {
	w := flint.NewWorld(1, env.Setup)
	defer w.Close()
	director, err := scenes.Open(ctx, w, game.Source(), game.Manifest)
	if err != nil {
		return ""
	}
	return director.Title()
}
