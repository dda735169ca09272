package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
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
	flags.StringVar(&o.Root, "root", "", "make the paths of sources under this `folder` relative to the executable's")
	flags.StringArrayVar(&o.Profiles, "profile", nil, "optimise for what this `file`, from quince profile, has seen")
	flags.BoolVar(&o.StrictNative, "strict-native", false, "reject with, Proxy, run-time code, and changes to built-ins and prototypes")
	flags.BoolVarP(&o.Debug, "debug", "g", false, "add lines and frames for a debugger")
	flags.BoolVar(&o.Strip, "strip", false, "leave out the symbols that profilers show")
	flags.StringSliceVar(&o.Disable, "disable", nil, "turn off `optimizations`: "+strings.Join(quince.Optimizations(), ", "))
	flags.IntVar(&o.GCStress, "gc-stress", 0, "collect and verify the heap at every `N`th allocation")
	flags.BoolVar(&o.Stats, "stats", false, "make the program print the collector's counts as it exits")
	flags.BoolVar(&o.VerifyFacts, "verify-facts", false, "make the program test each proven fact, and exit 86 at a false one")
	flags.BoolVar(&o.Verify, "verify", false, "check the compiler's own work after every pass")
}

// compiler keeps the runtime for all the builds of one command.
var compiler quince.Compiler

func build(entry string, o quince.Options) (*quince.Result, error) {
	done := func() {}
	if isTerminal(os.Stderr) {
		o.Progress, done = showProgress(os.Stderr, quietTime)
	}
	result, err := compiler.Build(entry, o)
	if done(); err == nil {
		fmt.Fprint(os.Stderr, warnings(result))
	}
	return result, err
}

func warnings(result *quince.Result) (text string) {
	for _, warning := range result.Warnings {
		labelled := *warning
		labelled.Message = "warning: " + warning.Message
		text += labelled.Error() + "\n"
	}
	return text
}

func buildCommand() *cobra.Command {
	var o quince.Options
	var output, emit, explain string
	var watching bool
	command := &cobra.Command{
		Use:     "build ENTRY",
		Short:   "Compile a program into an executable",
		Example: "  quince build main.ts -o app\n  quince build main.ts --target linux-arm64 --emit asm --func mix",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usageError(command, "build takes one file, the program's entry")
			}
			if o.Explain = explain != ""; o.Explain && explain != "text" && explain != "json" {
				return usageError(command, "--explain-lowering takes text or json")
			}
			if emit != "exe" {
				o.Emit = quince.Emit(emit)
			}
			use := func(result *quince.Result) (*exec.Cmd, error) {
				if err := save(result, args[0], output, o.Emit); err != nil || !o.Explain {
					return nil, err
				}
				return nil, printExplanation(result, explain)
			}
			if watching {
				return watch(args[0], o, use)
			}
			result, err := build(args[0], o)
			if err == nil {
				_, err = use(result)
			}
			return err
		},
	}
	flags := command.Flags()
	flags.StringVarP(&output, "output", "o", "", "the `file` to write (default: ENTRY's name without its extension)")
	flags.StringVar(&emit, "emit", "exe", "the `form` of output: exe or obj, or asm, census, ssa, facts or size on standard output")
	flags.StringVar(&o.Func, "func", "", "in a listing or an explanation, show only the function with this `name`, and its clones")
	flags.StringVar(&explain, "explain-lowering", "", "print what became of each operation and why, as `text` or json")
	flags.Lookup("explain-lowering").NoOptDefVal = "text"
	flags.BoolVar(&watching, "watch", false, "rebuild whenever a source changes")
	addBuildFlags(command, &o)
	return command
}

func save(result *quince.Result, entry, output string, emit quince.Emit) error {
	switch {
	case output != "":
		return result.WriteFile(output)
	case emit == quince.Executable:
		return result.WriteFile(programName(entry))
	case emit == quince.Object:
		return result.WriteFile(programName(entry) + ".o")
	}
	_, err := os.Stdout.Write(result.Output)
	return err
}

func printExplanation(result *quince.Result, form string) error {
	if form == "json" {
		return json.NewEncoder(os.Stdout).Encode(result.Explanation())
	}
	here, _ := os.Getwd() // without it, paths stay whole
	_, err := fmt.Print(strings.ReplaceAll(result.Explanation().String(), " "+here+"/", " "))
	return err
}

func programName(entry string) string {
	name := filepath.Base(entry)
	if stem := strings.TrimSuffix(name, filepath.Ext(name)); stem != "" && stem != name {
		return stem
	}
	return name + ".out"
}
