package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/tool/gamedir"
	"github.com/flintecs/flint/internal/tool/importer/tiled"
	"github.com/flintecs/flint/internal/tool/schema"
	"github.com/flintecs/flint/internal/tool/staging"
)

func schemaCommand(env Env) *cobra.Command {
	var kind, dir string
	var prefabs []string
	kinds := map[string]func(*ecs.World) []byte{
		"game": schema.Game, "scene": schema.Scene, "prefab": schema.Prefab, "reference": schema.Reference,
		"tiled": func(w *ecs.World) []byte { return tiled.PropertyTypes(codec.CatalogOf(w), prefabs) },
	}
	cmd := &cobra.Command{
		Use:   "schema [GAME]",
		Short: "Write JSON Schema, so that an editor completes and checks scenes",
		Long: `Schema describes a game's files and every component that they can name. With
GAME it includes that game's own Go components.

Name a schema in a file, as "$schema": "../scene.schema.json".`,
		Example: `  flint schema my-game -o my-game
  flint schema --kind game
  flint schema my-game --kind reference > components.md
  flint schema my-game --kind tiled > types.json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case kinds[kind] == nil:
				return usagef("--kind is %q; it must be game, scene, prefab, reference or tiled", kind)
			case dir != "" && cmd.Flags().Changed("kind"):
				return usagef("-o writes all three schemas, so it takes no --kind")
			case len(args) == 1:
				game, err := gamedir.Find(args[0])
				if err != nil {
					return err
				}
				prefabs = game.Source().Prefabs(cmd.Context())
			}
			w := flint.NewWorld(1, env.Setup)
			defer w.Close()
			if dir == "" {
				_, err := cmd.OutOrStdout().Write(kinds[kind](w))
				return err
			}
			files := map[string][]byte{}
			var written []string
			for _, kind := range []string{"game", "scene", "prefab"} {
				files[kind+".schema.json"] = kinds[kind](w)
				written = append(written, filepath.Join(dir, kind+".schema.json"))
			}
			data := schema.Data(w)
			for _, name := range slices.Sorted(maps.Keys(data)) {
				files[name+".data.schema.json"] = data[name]
				written = append(written, filepath.Join(dir, name+".data.schema.json"))
			}
			if err := staging.Write(dir, files, nil); err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), strings.Join(written, "\n"))
			return nil
		},
	}
	cmd.Flags().StringVar(&kind, "kind", "scene", "what to print: game, scene, prefab, reference (Markdown), or tiled (custom types for the Tiled editor)")
	cmd.Flags().StringVarP(&dir, "out", "o", "", "write game.schema.json, scene.schema.json and prefab.schema.json into this folder")
	return cmd
}
