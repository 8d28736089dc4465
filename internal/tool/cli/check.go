package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/internal/tool/lint"
	"github.com/flintecs/flint/scenes"
)

func checkCommand(env Env) *cobra.Command {
	var strict, asJSON bool
	cmd := &cobra.Command{
		Use:   "check GAME",
		Short: "Validate every file of a game, and every reference between them",
		Long: `Check reads every scene, prefab and piece of art, and reports all faults at once.
If there are none, it warns of what is probably not meant: a scene that nothing
leads to, an arrival inside a solid, a mistyped counter or layer, or a setting
that can have no effect.`,
		Example: `  flint check my-game
  flint check my-game --strict --json`,
		Args: oneArg("GAME"),
		RunE: func(cmd *cobra.Command, args []string) error {
			game, err := env.find(args[0])
			if err != nil {
				return err
			}
			w := flint.NewWorld(1, env.Setup)
			defer w.Close()
			source, shaders := game.Source(), shadersOf(w)
			report := lint.Check(cmd.Context(), w, source, game.Manifest)
			shaders.compile(cmd.Context(), builder(cmd), report)
			source.Annotate(report)
			if err := printReport(cmd, report, asJSON); err != nil {
				return err
			}
			if len(report.Faults) > 0 || strict && len(report.Warnings) > 0 {
				return exitStatus(statusFault)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&strict, "strict", false, "let warnings fail the check too")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the faults, the warnings and the files used, as JSON")
	return cmd
}

func printReport(cmd *cobra.Command, report *scenes.Report, asJSON bool) error {
	for _, fault := range report.Faults {
		fmt.Fprintln(cmd.ErrOrStderr(), fault)
	}
	printWarnings(cmd, report.Warnings)
	if asJSON {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(map[string]any{
			"faults": append(scenes.Faults{}, report.Faults...), "warnings": append(scenes.Faults{}, report.Warnings...),
			"files": append([]string{}, report.Files...),
		})
	}
	if len(report.Faults) == 0 {
		fmt.Fprintf(cmd.OutOrStdout(), "No faults in %d files.\n", len(report.Files))
	}
	return nil
}
