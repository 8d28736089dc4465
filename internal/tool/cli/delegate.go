package cli

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/flintecs/flint/internal/tool/gamedir"
)

// delegate hands a command line to the game's own Go program, which is this
// command with the game's components. It reports whether there was one.
func (env Env) delegate(cmd *cobra.Command, positional, line []string) (handled bool, err error) {
	if env.Own || !strings.Contains(cmd.Use, "GAME") || len(positional) == 0 {
		return false, nil
	}
	game, err := gamedir.Find(positional[0])
	if err != nil || !game.HasCode() {
		return false, nil
	}
	scratch, err := os.MkdirTemp("", "flint-game-")
	if err != nil {
		return true, err
	}
	defer os.RemoveAll(scratch)
	program := programIn(scratch)
	if err := builder(cmd).Command(cmd.Context(), game.Dir, program); err != nil {
		// A server shows the compiler's fault in the page, and builds again on each save.
		return cmd.Name() != "serve" || cmd.Context().Err() != nil, err
	}

	child := exec.CommandContext(cmd.Context(), program, line...)
	child.Stdin, child.Stdout, child.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	env.lendBrotli(child)
	child.Cancel = func() error { return child.Process.Signal(os.Interrupt) }
	child.WaitDelay = 3 * time.Second
	err = child.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return true, exitStatus(max(exit.ExitCode(), statusFault))
	} else if errors.Is(err, context.Canceled) {
		return true, nil
	}
	return true, err
}

// programIn has the suffix that Windows needs, which other systems do not mind.
func programIn(dir string) string { return filepath.Join(dir, "game.exe") }
