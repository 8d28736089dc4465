package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/tool/gamedir"
	"github.com/flintecs/flint/internal/tool/site"
	"github.com/flintecs/flint/internal/tool/wasmbuild"
	"github.com/flintecs/flint/scenes"
)

func buildCommand(env Env) *cobra.Command {
	var output string
	var zipped bool
	cmd := &cobra.Command{
		Use:   "build GAME -o DIR",
		Short: "Write a static site that plays the game",
		Long: `Build checks the game, then writes a site that any file server can host.

DIR must be new, empty, or an earlier build. Only files that the earlier build
wrote are replaced, and a build that fails leaves them whole. An index.html
beside game.json becomes the front page.`,
		Example: `  flint build my-game -o dist
  flint build my-game -o dist --zip     # dist, and dist.zip for itch.io
  flint build my-game -o my-game.zip    # the archive alone`,
		Args: oneArg("GAME"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if output == "" {
				return usagef("missing -o DIR, the folder to write")
			}
			game, err := env.find(args[0])
			if err != nil {
				return err
			}
			dir, archive := output, ""
			if strings.EqualFold(filepath.Ext(output), ".zip") {
				dir, archive = "", output
			} else if zipped {
				if archive, err = filepath.Abs(output); err != nil {
					return err
				}
				archive += ".zip"
			}
			return env.build(cmd, game, dir, archive)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `DIR` to write, or a .zip file")
	cmd.Flags().BoolVar(&zipped, "zip", false, "also write DIR.zip, to upload to itch.io")
	return cmd
}

func (env Env) build(cmd *cobra.Command, game gamedir.Game, dir, archive string) error {
	ctx := cmd.Context()
	if dir != "" {
		if err := site.CanWrite(dir); err != nil {
			return err
		}
	}
	maps := game.Source()
	files, err := site.GatherFrom(ctx, game, maps, func(ctx context.Context, source scenes.Source) error {
		return env.faults(ctx, source, game.Manifest)
	})
	if err != nil {
		return err
	}
	printWarnings(cmd, maps.Warnings())
	var p wasmbuild.Player
	if env.Own {
		p, err = builder(cmd).Game(ctx, game.Dir)
	} else {
		p, err = builder(cmd).Stock(ctx)
	}
	if err == nil {
		p, err = builder(cmd).Compress(ctx, p)
	}
	if err != nil {
		return err
	}
	whole, err := site.New(files, env.title(ctx, game), p)
	if err != nil {
		return err
	}

	printWarnings(cmd, whole.RemovedArt(dir))

	for _, target := range []struct {
		path  string
		write func(string) error
	}{{archive, whole.WriteZip}, {dir, whole.Write}} {
		if target.path == "" {
			continue
		}
		if err := target.write(target.path); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), "Wrote", target.path)
	}
	total := 0
	for _, data := range files {
		total += len(data)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "  player  %.2f MB as sent (%d bytes)\n  game    %.1f kB in %d files\n",
		float64(len(p.Wasm))/1e6, len(p.Wasm), float64(total)/1e3, len(files))
	return nil
}

// bundleCommand is for scripts/release.sh.
func bundleCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "bundle DIR",
		Short:  "Write the stock player where a flint command in DIR finds it",
		Hidden: true,
		Args:   oneArg("DIR"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return builder(cmd).Bundle(cmd.Context(), args[0])
		},
	}
}

func builder(cmd *cobra.Command) wasmbuild.Builder {
	return wasmbuild.Builder{Source: flint.ModuleSource(internal.Token{}), Progress: cmd.ErrOrStderr()}
}
