package cli

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/flintecs/flint/internal/tool/starter"
)

func newCommand() *cobra.Command {
	var withGo bool
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Start a playable game",
		Long: `New writes a game of two scenes into a new or empty folder, with the schemas
that editors complete from.

With --go it is also a Go module, with a component, a system and a test. Flint's
source is copied into it, so it builds with no published module.`,
		Example: `  flint new my-game
  flint new my-game --go`,
		Args: oneArg("DIR"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "" {
				return usagef("DIR is empty")
			}
			if err := starter.Write(args[0], withGo); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Started a game. To play it:\n\n  flint serve %s\n", shellWord(args[0]))
			return nil
		},
	}
	cmd.Flags().BoolVar(&withGo, "go", false, "give the game Go code of its own")
	return cmd
}

// shellWord quotes a word so that it can be pasted into a shell.
func shellWord(word string) string {
	if regexp.MustCompile(`^[\w./-]+$`).MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
