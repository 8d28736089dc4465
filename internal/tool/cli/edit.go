package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/spf13/cobra"

	"github.com/flintecs/flint/internal/tool/editor"
	"github.com/flintecs/flint/internal/tool/gamedir"
	"github.com/flintecs/flint/internal/tool/starter"
	"github.com/flintecs/flint/internal/tool/wasmbuild"
)

func editCommand(env Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "edit GAME",
		Short: "Edit the game's scenes in the browser",
		Long: `Edit serves an editor whose only output is the game's own JSON, so a text
editor and git work beside it. A folder that is new or empty gets a game with
one empty scene. Saving is off if --host lets other machines in.`,
		Example: `  flint edit my-game`,
		Args:    oneArg("GAME"),
	}
	listen := listenFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := starter.WriteBlank(args[0]); err != nil {
			return err
		}
		game, err := env.find(args[0])
		if err != nil {
			return err
		}
		listener, err := listen()
		if err != nil {
			return err
		}
		defer listener.Close()
		scratch, err := os.MkdirTemp("", "flint-game-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		answers := &answerer{game: game, own: env.Own, build: builder(cmd), program: programIn(scratch)}
		config := editor.Config{Game: game, Writable: listener.Addr().(*net.TCPAddr).IP.IsLoopback(), Answer: answers.answer}
		return env.serve(cmd, game, listener, "Edit", func(next http.Handler) http.Handler { return editor.Handler(config, next) })
	}
	return cmd
}

// answerer puts the editor's questions to the game's Go code as it now is, which this process may not have.
type answerer struct {
	game    gamedir.Game
	own     bool
	build   wasmbuild.Builder
	program string

	mu   sync.Mutex
	code string // that program was built from
}

func (a *answerer) answer(ctx context.Context, code string, q editor.Question) (reply editor.Reply, err error) {
	if !a.own {
		return editor.Answer(ctx, a.game, q)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if code != a.code {
		if err := a.build.Command(ctx, a.game.Dir, a.program); err != nil {
			return reply, err
		}
		a.code = code
	}
	question, err := json.Marshal(q)
	if err != nil {
		return reply, err
	}
	var stderr bytes.Buffer
	child := exec.CommandContext(ctx, a.program, "answer", filepath.Join(a.game.Dir, a.game.Manifest))
	child.Stdin, child.Stderr = bytes.NewReader(question), &stderr
	printed, err := child.Output()
	if err != nil {
		return reply, fmt.Errorf("%w: %s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	// The game's own code may have printed before the reply.
	printed = bytes.TrimSpace(printed)
	return reply, json.Unmarshal(printed[bytes.LastIndexByte(printed, '\n')+1:], &reply)
}

func answerCommand(env Env) *cobra.Command {
	return &cobra.Command{
		Use:    "answer GAME",
		Short:  "Answer a question of the editor's",
		Hidden: true,
		Args:   oneArg("GAME"),
		RunE: func(cmd *cobra.Command, args []string) error {
			game, err := env.find(args[0])
			if err != nil {
				return err
			}
			var q editor.Question
			if err := json.NewDecoder(cmd.InOrStdin()).Decode(&q); err != nil {
				return err
			}
			reply, err := editor.Answer(cmd.Context(), game, q)
			if err != nil {
				return err
			}
			return json.NewEncoder(cmd.OutOrStdout()).Encode(reply)
		},
	}
}
