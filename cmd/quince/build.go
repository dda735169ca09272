package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"quince"
	"quince/target"
)

// addBuildFlags declares the flags of every command that builds.
func addBuildFlags(command *cobra.Command, o *quince.Options) {
	var targets []string
	for _, t := range target.All {
		targets = append(targets, t.String())
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&o.Target, "target", "", "the `system` to build for: "+strings.Join(targets, ", ")+" (default: this one)")
	flags.StringVar(&o.CPU, "cpu", "", "use the instructions of the CPU with this `name`, such as neoverse-v1")
	flags.BoolVar(&o.Script, "script", false, "read ENTRY as a classic script")
	flags.BoolVarP(&o.Debug, "debug", "g", false, "add lines and frames for a debugger")
	flags.BoolVar(&o.Strip, "strip", false, "leave out the symbols that profilers show")
	flags.StringSliceVar(&o.Disable, "disable", nil, "turn off `optimizations`: "+strings.Join(quince.Optimizations(), ", "))
	flags.IntVar(&o.GCStress, "gc-stress", 0, "collect and verify the heap at every `N`th allocation")
	flags.BoolVar(&o.Stats, "stats", false, "make the program print the collector's counts as it exits")
	flags.BoolVar(&o.Verify, "verify", false, "check the compiler's own work after every pass")
}

func build(entry string, o quince.Options) (*quince.Result, error) {
	result, err := quince.Build(entry, o)
	if err != nil {
		return nil, err
	}
	for _, warning := range result.Warnings {
		labelled := *warning
		labelled.Message = "warning: " + warning.Message
		fmt.Fprintln(os.Stderr, &labelled)
	}
	return result, nil
}

func buildCommand() *cobra.Command {
	var o quince.Options
	var output, emit string
	command := &cobra.Command{
		Use:     "build ENTRY",
		Short:   "Compile a program into an executable",
		Example: "  quince build main.ts -o app\n  quince build main.ts --target linux-arm64 --emit asm --func mix",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usageError(command, "build takes one file, the program's entry")
			}
			if emit != "exe" {
				o.Emit = quince.Emit(emit)
			}
			result, err := build(args[0], o)
			switch {
			case err != nil:
				return err
			case output != "":
				return result.WriteFile(output)
			case o.Emit == quince.Executable:
				return result.WriteFile(programName(args[0]))
			case o.Emit == quince.Object:
				return result.WriteFile(programName(args[0]) + ".o")
			}
			_, err = os.Stdout.Write(result.Output)
			return err
		},
	}
	flags := command.Flags()
	flags.StringVarP(&output, "output", "o", "", "the `file` to write (default: ENTRY's name without its extension)")
	flags.StringVar(&emit, "emit", "exe", "the `form` of output: exe or obj, or asm, ssa, facts or size on standard output")
	flags.StringVar(&o.Func, "func", "", "with asm or ssa, show only the function with this `name`, and its clones")
	addBuildFlags(command, &o)
	return command
}

func programName(entry string) string {
	name := filepath.Base(entry)
	if stem := strings.TrimSuffix(name, filepath.Ext(name)); stem != "" && stem != name {
		return stem
	}
	return name + ".out"
}
