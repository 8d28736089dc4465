package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/flintecs/flint/internal/tool/devserver"
	"github.com/flintecs/flint/internal/tool/gamedir"
	"github.com/flintecs/flint/internal/tool/wasmbuild"
	"github.com/flintecs/flint/scenes"
)

func serveCommand(env Env) *cobra.Command {
	var listen func() (net.Listener, error)
	cmd := &cobra.Command{
		Use:   "serve GAME",
		Short: "Play the game on this machine, reloading on save",
		Long: `Serve plays the game from its folder. A saved scene, image or sound shows at
once, and saved Go code is rebuilt. A fault appears over the running game until
it is mended, and so does a note of what a map's import has left out.`,
		Example: `  flint serve my-game
  flint serve my-game --port 3000
  flint serve my-game --host 0.0.0.0    # to try it on a phone on your network`,
		Args: oneArg("GAME"),
		RunE: func(cmd *cobra.Command, args []string) error {
			game, err := env.find(args[0])
			if err != nil {
				return err
			}
			listener, err := listen()
			if err != nil {
				return err
			}
			defer listener.Close()
			return env.serve(cmd, game, listener, "Play", nil)
		},
	}
	listen = listenFlags(cmd)
	return cmd
}

// listenFlags adds --host and --port, and returns what listens there.
func listenFlags(cmd *cobra.Command) func() (net.Listener, error) {
	host := cmd.Flags().String("host", "127.0.0.1", "the address to listen on")
	port := cmd.Flags().Uint16("port", 8080, "the port, or 0 for any; if the default is taken, any")
	return func() (net.Listener, error) {
		listener, err := net.Listen("tcp", net.JoinHostPort(*host, strconv.Itoa(int(*port))))
		if err != nil && !cmd.Flags().Changed("port") {
			listener, err = net.Listen("tcp", net.JoinHostPort(*host, "0"))
		}
		if err != nil {
			return nil, fmt.Errorf("%w; choose another --host or --port", err)
		}
		return listener, nil
	}
}

func (env Env) serve(cmd *cobra.Command, game gamedir.Game, listener net.Listener, verb string, wrap func(http.Handler) http.Handler) (err error) {
	ctx, build := cmd.Context(), builder(cmd)
	var said scenes.Faults
	check := func(ctx context.Context) (scenes.Faults, error) {
		source := game.Source()
		err := env.faults(ctx, build, source, game.Manifest)
		return source.Warnings(), source.Explain(err)
	}
	config := devserver.Config{
		Game: game,
		Wrap: wrap,
		Check: func(ctx context.Context) error {
			warnings, err := check(ctx)
			if !slices.Equal(warnings, said) {
				said = warnings
				printWarnings(cmd, warnings)
			}
			return err
		},
		Warnings: func() string { return said.Error() },
		Title:    func(ctx context.Context) string { return env.title(ctx, game) },
		Log:      cmd.ErrOrStderr(),
	}
	if env.Own || game.HasCode() {
		var scratch string
		if scratch, err = os.MkdirTemp("", "flint-game-"); err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		config.Source = newest{game, programIn(scratch)}
		config.Rebuild = func(ctx context.Context) (wasmbuild.Player, error) {
			// This process knows the components as they were, so checks pass to the new program.
			if err := build.Command(ctx, game.Dir, programIn(scratch)); err != nil {
				return wasmbuild.Player{}, err
			}
			check = func(ctx context.Context) (scenes.Faults, error) { return checkWith(ctx, programIn(scratch), game) }
			return build.Game(ctx, game.Dir)
		}
		if env.Own {
			config.Player, _ = build.Game(ctx, game.Dir) // With no player the server calls Rebuild, and shows its fault.
		}
	} else {
		config.Player, err = build.Stock(ctx)
	}
	if err != nil {
		return err
	}
	return devserver.Serve(ctx, listener, config, func() {
		fmt.Fprintf(cmd.OutOrStdout(), "%s at http://%s/\nPress Ctrl+C to stop.\n", verb, reachable(listener.Addr()))
	})
}

func checkWith(ctx context.Context, program string, game gamedir.Game) (warnings scenes.Faults, err error) {
	printed, err := exec.CommandContext(ctx, program, "check", "--json", filepath.Join(game.Dir, game.Manifest)).Output()
	// The game's own code may have printed before the report.
	printed = bytes.TrimSpace(printed)
	var report struct{ Faults, Warnings scenes.Faults }
	if json.Unmarshal(printed[bytes.LastIndexByte(printed, '\n')+1:], &report) == nil && len(report.Faults) > 0 {
		return report.Warnings, report.Faults
	} else if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, errors.New(string(bytes.TrimSpace(exit.Stderr)))
	}
	return report.Warnings, err
}

// reachable turns "every address" into one that a browser can open.
func reachable(address net.Addr) string {
	if tcp, ok := address.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return net.JoinHostPort("127.0.0.1", strconv.Itoa(tcp.Port))
	}
	return address.String()
}
