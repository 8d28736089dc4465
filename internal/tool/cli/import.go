package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/internal/tool/gamedir"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/formats"
	"github.com/flintecs/flint/internal/tool/staging"
	"github.com/flintecs/flint/scenes"
)

func importCommand(env Env) *cobra.Command {
	var dir string
	var force bool
	cmd := &cobra.Command{
		Use:   "import MAP -o DIR",
		Short: "Make a game around a map from Tiled, or a project from LDtk",
		Long: `Import turns a .tmx or .tmj map, or each level of an .ldtk project, into a scene.
It gathers the art, adds a camera that the arrow keys move, and warns of whatever
it does not carry over.

The new game does not need the map. To go on editing in Tiled or LDtk instead,
name the map or the level itself as a scene in game.json.`,
		Example: `  flint import maps/town.tmx -o town
  flint import world.ldtk -o world
  flint serve town`,
		Args: oneArg("MAP"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if dir == "" {
				return usagef("missing -o DIR, the folder to write")
			}
			w := flint.NewWorld(1, env.Setup)
			defer w.Close()
			game, err := importer.Import(cmd.Context(), w, formats.All(), args[0])
			if err != nil {
				return err
			}
			if err := writeGame(dir, game.Files, force); err != nil {
				return err
			}
			printWarnings(cmd, game.Warnings)
			fmt.Fprintf(cmd.OutOrStdout(), "Wrote %d files to %s. To look around: flint serve %[2]s\n", len(game.Files), dir)
			return nil
		},
	}
	cmd.Flags().StringVarP(&dir, "output", "o", "", "the `DIR` to write")
	cmd.Flags().BoolVar(&force, "force", false, "replace files of the same names in DIR")
	return cmd
}

// writeGame adds files to a folder. Unless forced, it writes nothing if that would change a file that is there.
func writeGame(dir string, files map[string][]byte, force bool) error {
	if err := staging.Recover(dir); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if old, err := os.ReadFile(filepath.Join(dir, name)); err == nil && !force && !bytes.Equal(old, files[name]) {
			return fmt.Errorf("%s: this file is there already; name another folder, or add --force to replace it", filepath.Join(dir, name))
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return staging.Write(dir, files, nil)
}

func printWarnings(cmd *cobra.Command, warnings scenes.Faults) {
	for _, warning := range warnings {
		warning.Message = "warning: " + warning.Message
		fmt.Fprintln(cmd.ErrOrStderr(), warning)
	}
}

// convertCommand is for 'flint serve', whose own components are out of date once it has rebuilt a Go game.
func convertCommand(env Env) *cobra.Command {
	return &cobra.Command{
		Use:    "convert GAME MAP",
		Short:  "Print the scene that one of a game's maps becomes",
		Hidden: true,
		Args:   cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			game, err := env.find(args[0])
			if err != nil {
				return err
			}
			scene, err := game.Source().Fetch(cmd.Context(), args[1])
			if err == nil {
				_, err = cmd.OutOrStdout().Write(scene)
			}
			return err
		},
	}
}

// newest reads a Go game's files, and leaves its maps to the program that was last built from it, if there is one.
type newest struct {
	game    gamedir.Game
	program string
}

func (n newest) Fetch(ctx context.Context, name string) ([]byte, error) {
	source := n.game.Source()
	if _, unbuilt := os.Stat(n.program); unbuilt != nil || !source.Converts(ctx, name) {
		return source.Fetch(ctx, name)
	}
	data, err := exec.CommandContext(ctx, n.program, "convert", "--", filepath.Join(n.game.Dir, n.game.Manifest), name).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, errors.New(string(bytes.TrimSpace(exit.Stderr)))
	}
	return data, err
}

// find is gamedir.Find for a game whose maps may set its own components.
func (env Env) find(arg string) (gamedir.Game, error) {
	game, err := gamedir.Find(arg)
	game.Setup = env.Setup
	return game, err
}
