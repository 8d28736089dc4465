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
	var zipped, offline bool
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
			return env.build(cmd, game, dir, archive, offline)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `DIR` to write, or a .zip file")
	cmd.Flags().BoolVar(&zipped, "zip", false, "also write DIR.zip, to upload to itch.io")
	cmd.Flags().BoolVar(&offline, "offline", false, "make the site installable, and playable with no network after one visit")
	return cmd
}

func (env Env) build(cmd *cobra.Command, game gamedir.Game, dir, archive string, offline bool) error {
	ctx := cmd.Context()
	if dir != "" {
		if err := site.CanWrite(dir); err != nil {
			return err
		}
	}
	maps := game.Source()
	files, report, err := site.GatherFrom(ctx, game, maps, func(ctx context.Context, source scenes.Source) error {
		return env.faults(ctx, builder(cmd), source, game.Manifest)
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
	options, id := env.describe(ctx, files)
	options.Offline = offline
	whole, err := site.New(files, options, p)
	if err != nil {
		return err
	}

	printWarnings(cmd, whole.RemovedArt(dir))
	if archive != "" {
		printWarnings(cmd, archiveWarnings(game.Manifest, id, len(whole)))
	}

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
	for _, line := range report.Lines() {
		fmt.Fprintln(cmd.OutOrStdout(), " ", line)
	}
	return nil
}

// describe starts a game from the files that are to be published, to learn what its first scene needs.
func (env Env) describe(ctx context.Context, files site.Files) (options site.Options, id string) {
	first := files.Reads(func(source scenes.Source) {
		// A game that passed its check starts, unless ctx has ended.
		if game, err := flint.New(ctx, flint.Options{Source: source, Setup: env.Setup}); err == nil {
			options.Title, options.Poster, id = game.Scenes.Title(), game.Scenes.Internals(internal.Token{}).Poster(), game.Scenes.ID()
			game.Close()
		}
	})
	options.First = first
	return options, id
}

func archiveWarnings(manifest, id string, files int) (warnings scenes.Faults) {
	if id == "" {
		warnings = append(warnings, scenes.Fault{File: manifest, Message: `it has no "id", so on itch.io, where each upload gets a new address, ` +
			`players lose their saves with every update; add one such as "id": "your-name.your-game"`})
	}
	if files > 1000 {
		warnings = append(warnings, scenes.Fault{File: manifest, Message: fmt.Sprintf("the archive has %d files, and itch.io takes at most 1,000", files)})
	}
	return warnings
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
