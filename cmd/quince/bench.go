package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"quince"
	"quince/measure"
)

func benchCommand() *cobra.Command {
	var o quince.Options
	var runs, top int
	var asJSON bool
	var against, pprof string
	command := programCommand("bench", "Time a program, and count its instructions, allocations and memory", &o, func(command *cobra.Command, p measure.Program) error {
		programs := []measure.Program{p}
		if command.Flags().Changed("against") {
			other, err := withFlags(p, against)
			if err != nil {
				return usageError(command, "in --against: "+err.Error())
			}
			programs = append(programs, other)
		}
		reports, err := measure.Bench(runs, programs...)
		if err != nil {
			return err
		}
		if pprof != "" {
			var out bytes.Buffer
			if err := reports[0].WritePprof(&out); err != nil {
				return err
			}
			if err := (&quince.Result{Output: out.Bytes(), Sources: []string{p.Entry}}).WriteFile(pprof); err != nil {
				return err
			}
		}
		if asJSON {
			return json.NewEncoder(os.Stdout).Encode(reports)
		}
		return printReports(reports, against, top)
	})
	command.Example = "  quince bench main.ts input.txt\n  quince bench --against '--disable inline' main.ts"
	flags := command.Flags()
	flags.IntVar(&runs, "runs", 5, "how many `times` to run it for its time")
	flags.IntVar(&top, "top", 10, "how many `rows` of functions and of lines to show")
	flags.BoolVar(&asJSON, "json", false, "print a list of reports as JSON")
	flags.StringVar(&pprof, "pprof", "", "write the instructions to a `file` for go tool pprof")
	flags.StringVar(&against, "against", "", "compare with a build that has these `flags` as well")
	return command
}

// withFlags returns a program with more build flags, which are separated by spaces.
func withFlags(p measure.Program, words string) (measure.Program, error) {
	command, first := &cobra.Command{}, p.Options
	addBuildFlags(command, &p.Options)
	p.Options, p.Options.Disable, p.Options.Profiles = first, nil, nil
	err := command.Flags().Parse(strings.Fields(words))
	if err == nil && command.Flags().NArg() > 0 {
		err = fmt.Errorf("%s is not a flag", command.Flags().Arg(0))
	}
	p.Options.Disable, p.Options.Profiles = slices.Concat(first.Disable, p.Options.Disable), slices.Concat(first.Profiles, p.Options.Profiles)
	return p, err
}

func printReports(reports []*measure.Report, against string, top int) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	if len(reports) > 1 {
		fmt.Fprintf(table, "\tthis build\t%s\tratio\t\n", against)
	}
	row := func(name, format string, figure func(*measure.Report) float64) {
		fmt.Fprintf(table, "%s\t", name)
		for _, r := range reports {
			fmt.Fprintf(table, format+"\t", figure(r))
		}
		if len(reports) > 1 && figure(reports[0]) != 0 {
			fmt.Fprintf(table, "%.3f\t", figure(reports[1])/figure(reports[0]))
		}
		fmt.Fprintln(table)
	}
	row("best seconds", "%.4f", func(r *measure.Report) float64 { return r.Seconds.Best })
	row("spread", "%.4f", func(r *measure.Report) float64 { return r.Seconds.Worst - r.Seconds.Best })
	row("instructions", "%.0f", func(r *measure.Report) float64 { return float64(r.Instructions) })
	row("allocations", "%.0f", func(r *measure.Report) float64 { return float64(r.Memory.Allocations) })
	row("allocated bytes", "%.0f", func(r *measure.Report) float64 { return float64(r.Memory.Bytes) })
	row("minor collections", "%.0f", func(r *measure.Report) float64 { return float64(r.Memory.Minor) })
	row("major collections", "%.0f", func(r *measure.Report) float64 { return float64(r.Memory.Major) })
	row("peak KiB", "%.0f", func(r *measure.Report) float64 { return float64(r.Memory.Peak >> 10) })
	row("executable bytes", "%.0f", func(r *measure.Report) float64 { return float64(r.Size) })
	for _, shares := range [][]measure.Share{reports[0].Functions, reports[0].Lines} {
		fmt.Fprintln(table)
		for _, s := range shares[:max(0, min(top, len(shares)))] {
			fmt.Fprintf(table, "%d\t%.1f%%\t  %s\n", s.Instructions, 100*float64(s.Instructions)/float64(reports[0].Instructions), s.Name)
		}
	}
	return table.Flush()
}
