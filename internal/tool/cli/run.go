package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/internal/runtime/inspect"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/saves"
)

func runCommand(env Env) *cobra.Command {
	options := flint.Options{Setup: env.Setup}
	var ticks int
	var asJSON bool
	var trigger, entity, storage string
	var presses, clicks []string
	cmd := &cobra.Command{
		Use:   "run GAME --ticks N",
		Short: "Simulate a game with no display",
		Long: `Run simulates a game for some ticks, 60 to the second, and prints where it ended.

A scene is read when it is needed. If a later one is broken, the run goes on in
the old scene, the state is printed, and the exit status is 1.

--press holds an action from one tick to another, both included. Ticks count
from 1 at the start of the run, and loading a save does not set them back.
--click does the same with the mouse, at a place on the logical screen.
Saves and preferences last only for the run, unless --storage names a folder.

To learn why a trigger did not fire, name it and an entity. The run then ends
with what happened between the two, and a verdict. With --entity alone it ends
with what happened to that, and what its states and sequences wait for.`,
		Example: `  flint run my-game --ticks 600 --trace
  flint run my-game --ticks 600 --trigger door --entity hero
  flint run my-game --ticks 90 --press right:1-60 --press jump:30
  flint run my-game --ticks 0 --scene cave --json`,
		Args: oneArg("GAME"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !cmd.Flags().Changed("ticks") || ticks < 0 {
				return usagef("--ticks needs a number of ticks, 0 or more")
			}
			if trigger != "" && entity == "" {
				return usagef("--trigger and --entity name a pair; give both")
			}
			player, err := newPresser(presses, clicks)
			if err != nil {
				return err
			}
			if options.Storage, err = openStorage(storage); err != nil {
				return err
			} else if storage != "" {
				options.Preferences = prefs.Dir(storage)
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
			player.attach(game.World)
			var status error
			game.World.OnError(func(fault error) {
				fmt.Fprintln(cmd.ErrOrStderr(), source.Explain(fault))
				status = exitStatus(statusFault)
			})
			var watch *inspect.Watch
			if entity == "" {
				err = game.Step(cmd.Context(), ticks)
			} else {
				watch = inspect.NewWatch(game.World, trigger, entity)
				err = stepWatched(cmd.Context(), game, ticks, watch, options.Trace)
			}
			if prefs.Of(game.World).Flush(); err != nil {
				return fmt.Errorf("stopped at tick %d: %w", game.World.Now(), err)
			}
			if err := player.unknown(); err != nil {
				return err
			}
			if watch != nil && watch.Unknown() != nil {
				return usagef("%v", watch.Unknown())
			}
			if err := printRun(bufio.NewWriter(cmd.OutOrStdout()), game, watch, asJSON); err != nil {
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
	flags.StringVar(&trigger, "trigger", "", "the `name` of a trigger to explain, with --entity")
	flags.StringVar(&entity, "entity", "", "the `name` of an entity to explain, or that the trigger should sense")
	flags.StringArrayVar(&presses, "press", nil, "hold an `action:from[-to]`, as in right:1-60; may be repeated")
	flags.StringArrayVar(&clicks, "click", nil, "hold the mouse down at `x,y:from[-to]`, as in 320,180:5; may be repeated")
	flags.StringVar(&storage, "storage", "", "keep saves and preferences in this `folder`, from run to run")
	return cmd
}

// openStorage refuses a folder that cannot be listed, which a game would take for an empty one. With no folder it returns nil.
func openStorage(folder string) (saves.Storage, error) {
	if folder == "" {
		return nil, nil
	}
	if _, err := saves.Dir(folder).List(); err != nil {
		return nil, usagef("--storage needs a folder: %v", err)
	}
	return saves.Dir(folder), nil
}

// stepWatched traces the run for a watch, and keeps the events only if they are to be printed.
func stepWatched(ctx context.Context, game *flint.Game, ticks int, watch *inspect.Watch, keepEvents bool) error {
	game.SetTrace(true)
	watch.Look()
	heard := 0
	for range ticks {
		if err := game.Step(ctx, 1); err != nil {
			return err
		}
		events := game.Events()
		for _, event := range events[heard:] {
			watch.Hear(event)
		}
		if keepEvents {
			heard = len(events)
		} else {
			game.TakeEvents()
		}
		watch.Look()
	}
	if !keepEvents {
		game.SetTrace(false)
	}
	return nil
}

func printRun(out *bufio.Writer, game *flint.Game, watch *inspect.Watch, asJSON bool) error {
	if asJSON {
		state := game.State()
		if watch != nil {
			report, err := json.Marshal(watch.Report())
			if err != nil {
				return err
			}
			state = fmt.Appendf(state[:len(state)-1], `,"pair":%s}`, report)
		}
		fmt.Fprintf(out, "%s\n", state)
		return out.Flush()
	}
	for _, event := range game.Events() {
		fmt.Fprintln(out, event)
	}
	w := game.World
	fmt.Fprintf(out, "after %d ticks: scene %s, %d entities, hash %016x\n", w.Now(), game.Scenes.Scene(), w.Len(), w.Hash())
	if watch != nil {
		report := watch.Report()
		fmt.Fprintf(out, "\n%s:\n  %s\nverdict: %s\n", watch.Heading(), strings.Join(report.Story, "\n  "), report.Verdict)
	}
	return out.Flush()
}
