package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/fonts/fontfile"
)

// Exit statuses.
const (
	statusOK    = 0
	statusFault = 1
	statusUsage = 2
)

// Env is what every command is given. The zero value is the stock command.
type Env struct {
	// Setup adds a Go game's components and systems to a world. It may be nil.
	Setup func(*ecs.World)
	// Own is set in a Go game's own program, which hands no game on to another.
	Own bool
	// Version is what --version prints. By default it is the module's version.
	Version string
	// Brotli lets a WOFF2 font be checked in full. Only the stock command links one.
	Brotli fontfile.Brotli
}

func commands(env Env) []*cobra.Command {
	return []*cobra.Command{
		newCommand(),
		editCommand(env),
		serveCommand(env),
		buildCommand(env),
		bundleCommand(),
		runCommand(env),
		replayCommand(env),
		checkCommand(env),
		schemaCommand(env),
		importCommand(env),
		convertCommand(env),
		answerCommand(env),
	}
}

// Main runs the command that os.Args names, and returns its exit status.
func Main(env Env) int {
	// By default garbage may grow as large as what is live, and a game at its limits would not fit in 4 GB.
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), 2<<30))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A command may be too busy to watch its context. A second interrupt ends it, and so do a few seconds.
	context.AfterFunc(ctx, func() {
		stop()
		time.Sleep(3 * time.Second)
		os.Exit(statusFault)
	})
	return Run(ctx, env, os.Args[1:], os.Stdout, os.Stderr)
}

// Run runs one command line, and returns its exit status.
func Run(ctx context.Context, env Env, args []string, stdout, stderr io.Writer) int {
	if env.Brotli != nil && len(args) == 2 && args[0] == brotliRequest {
		return env.serveBrotli(args[1], stdout, stderr)
	}
	env.Setup = env.withBrotli(ctx)
	root := newRoot(env, stdout, stderr)
	root.SetArgs(append([]string{}, args...))

	// Whatever fails before a command starts is cobra refusing the command line.
	started := false
	for _, cmd := range root.Commands() {
		if run := cmd.RunE; run != nil {
			cmd.RunE = func(cmd *cobra.Command, positional []string) error {
				started = true
				if handled, err := env.delegate(cmd, positional, args); handled {
					return err
				}
				return run(cmd, positional)
			}
		}
	}

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return statusOK
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if _, misused := errors.AsType[usageError](err); misused || !started {
		fmt.Fprintf(stderr, "flint: %v\nRun '%s --help' for usage.\n", err, cmd.CommandPath())
		return statusUsage
	}
	fmt.Fprintln(stderr, err)
	return statusFault
}

func newRoot(env Env, stdout, stderr io.Writer) *cobra.Command {
	root := &cobra.Command{
		Use:   "flint",
		Short: "Make, check, play and ship 2D browser games",
		Long: `Flint makes 2D browser games from a folder of JSON scenes and art.

GAME is a game's folder or its game.json. The exit status is 0, 1 for a fault
in the game, or 2 for wrong usage.`,
		Example: `  flint new my-game
  flint serve my-game
  flint build my-game -o dist`,
		Version:       env.version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			fmt.Fprint(cmd.ErrOrStderr(), cmd.UsageString())
			return exitStatus(statusUsage)
		},
	}
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.AddCommand(commands(env)...)
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Example = `  source <(flint completion bash)
  flint completion fish > ~/.config/fish/completions/flint.fish`
	}
	return root
}

func (env Env) version() string {
	if env.Version != "" {
		return env.Version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// exitStatus ends a command that has already said what went wrong.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

type usageError struct{ error }

// usagef reports a command line that parses but makes no sense.
func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// oneArg accepts exactly one positional argument, and names it when it is missing.
func oneArg(name string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch len(args) {
		case 1:
			return nil
		case 0:
			return usagef("missing %s", name)
		}
		return usagef("unexpected argument %q after %s", args[1], name)
	}
}
