// Command quince compiles TypeScript and JavaScript into one native executable.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"quince"
	"quince/cache"
)

func main() {
	if os.Getenv("GOGC") == "" {
		paceCollector(struct{}{})
	}
	root := &cobra.Command{
		Use:               "quince",
		Short:             "Compile TypeScript and JavaScript into one native executable",
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
	}
	root.SetVersionTemplate("quince {{.Version}}\n")
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error { return usageError(command, err.Error()) })
	root.AddCommand(buildCommand(), runCommand(), profileCommand(), benchCommand(), &cobra.Command{
		Use:   "clean",
		Short: "Empty the cache of compiled runtimes and programs",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return cache.Clean(cache.Folder()) },
	})
	if err := root.Execute(); err != nil {
		printError(err)
		os.Exit(1)
	}
}

func printError(err error) {
	if _, located := errors.AsType[*quince.Diagnostic](err); !located {
		fmt.Fprint(os.Stderr, "quince: ")
	}
	fmt.Fprintln(os.Stderr, err)
}

// release is set by the command that builds releases.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func usageError(command *cobra.Command, problem string) error {
	return fmt.Errorf("%s\nRun '%s --help' for usage", problem, command.CommandPath())
}
