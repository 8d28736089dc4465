package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/internal/data/container"
	"github.com/flintecs/flint/replay"
)

func replayCommand(env Env) *cobra.Command {
	options := flint.Options{Setup: env.Setup}
	var ticks int
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "replay GAME RECORDING",
		Short: "Play a recording with no display, and check it",
		Long: `Replay plays a recording, as a page's downloadRecording() gives one, and compares
each tick with it. If the run differs, it names the first tick that does and any
of the game's files that have changed, and the exit status is 1.`,
		Example: `  flint replay my-game bug.flintrec
  flint replay my-game bug.flintrec --ticks 840 --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return usagef("replay needs a GAME and a RECORDING")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if ticks < 0 {
				return usagef("--ticks needs a number of ticks, 0 or more")
			}
			dir, err := env.find(args[0])
			if err != nil {
				return err
			}
			recording, err := readRecording(args[1])
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("ticks") {
				ticks = recording.Ticks()
			}
			source := dir.Source()
			options.Source, options.Manifest = source, dir.Manifest
			player, err := recording.Start(cmd.Context(), options)
			if err != nil {
				return fmt.Errorf("%s cannot be played in this game:\n%w", args[1], source.Explain(err))
			}
			defer player.Game.Close()
			player.Game.World.OnError(func(fault error) { fmt.Fprintln(cmd.ErrOrStderr(), source.Explain(fault)) })
			if err := player.Run(cmd.Context(), ticks); err != nil {
				return fmt.Errorf("stopped at tick %d: %w", player.Game.World.Now(), err)
			}
			if err := printRun(bufio.NewWriter(cmd.OutOrStdout()), player.Game, nil, asJSON); err != nil {
				return err
			}
			switch verdict := player.Verdict(cmd.Context()); {
			case !verdict.Matches():
				return errors.New(verdict.String())
			case asJSON:
				fmt.Fprintln(cmd.ErrOrStderr(), verdict)
			default:
				fmt.Fprintln(cmd.OutOrStdout(), verdict)
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&ticks, "ticks", 0, "stop after so many of the recording's ticks (default: all)")
	flags.BoolVar(&asJSON, "json", false, "print the last state as JSON")
	flags.BoolVar(&options.Trace, "trace", false, "also print what happened, tick by tick")
	return cmd
}

func readRecording(path string) (*replay.Recording, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, container.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	recording, err := replay.Read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return recording, nil
}
