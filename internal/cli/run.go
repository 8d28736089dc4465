package cli

import (
	"bufio"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/flintecs/flint"
)

func runCommand(env Env) *cobra.Command {
	options := flint.Options{Setup: env.Setup}
	var ticks int
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "run GAME --ticks N",
		Short: "Simulate a game with no display",
		Long: `Run simulates a game for some ticks, 60 to the second, and prints where it ended.

A scene is read when it is needed. If a later one is broken, the run goes on in
the old scene, the state is printed, and the exit status is 1.`,
		Example: `  flint run my-game --ticks 600 --trace
  flint run my-game --ticks 0 --scene cave --json`,
		Args: oneArg("GAME"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !cmd.Flags().Changed("ticks") || ticks < 0 {
				return usagef("--ticks needs a number of ticks, 0 or more")
			}
			dir, err := env.find(args[0])
			if err != nil {
				return err
			}
			source := dir.Source()
			defer func() { printWarnings(cmd, source.Warnings()) }()
			options.Source, options.Manifest = source, dir.Manifest
			game, err := flint.New(cmd.Context(), options)
			if err != nil {
				return source.Explain(err)
			}
			defer game.Close()
			var status error
			game.World.OnError(func(fault error) {
				fmt.Fprintln(cmd.ErrOrStderr(), source.Explain(fault))
				status = exitStatus(statusFault)
			})
			if err := game.Step(cmd.Context(), ticks); err != nil {
				return fmt.Errorf("stopped at tick %d: %w", game.World.Now(), err)
			}
			if err := printRun(bufio.NewWriter(cmd.OutOrStdout()), game, asJSON); err != nil {
				return err
			}
			return status
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&ticks, "ticks", 0, "how many ticks to run")
	flags.StringVar(&options.Scene, "scene", "", "the `id` of the first scene (default: the game's start)")
	flags.Uint64Var(&options.Seed, "seed", 1, "the seed of the random source")
	flags.BoolVar(&asJSON, "json", false, "print the whole state as JSON")
	flags.BoolVar(&options.Trace, "trace", false, "also print what happened, tick by tick")
	return cmd
}

func printRun(out *bufio.Writer, game *flint.Game, asJSON bool) error {
	if asJSON {
		fmt.Fprintf(out, "%s\n", game.State())
		return out.Flush()
	}
	for _, event := range game.Events() {
		fmt.Fprintln(out, event)
	}
	w := game.World
	fmt.Fprintf(out, "after %d ticks: scene %s, %d entities, hash %016x\n", w.Now(), game.Scenes.Scene(), w.Len(), w.Hash())
	return out.Flush()
}
