package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"quince"
	"quince/measure"
	"quince/target"
)

// programCommand returns a command that builds a program and gives it the rest of the command line.
func programCommand(name, short string, o *quince.Options, do func(*cobra.Command, measure.Program) error) *cobra.Command {
	command := &cobra.Command{
		Use:                   name + " [flags] ENTRY [ARG...]",
		Short:                 short,
		Long:                  short + ". All that follows ENTRY goes to the program.\nA program for another Linux target runs through qemu, which must be on PATH.",
		DisableFlagsInUseLine: true,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usageError(command, name+" takes a file, the program's entry")
			}
			o.Root = "" // here the sources are beside themselves, and the executable is not
			return do(command, measure.Program{Compiler: &compiler, Entry: args[0], Options: *o, Args: args[1:]})
		},
	}
	command.Flags().SetInterspersed(false)
	addBuildFlags(command, o)
	return command
}

func runCommand() *cobra.Command {
	var o quince.Options
	var watching bool
	command := programCommand("run", "Compile a program and run it", &o, func(_ *cobra.Command, p measure.Program) error {
		t, err := target.Parse(o.Target, o.CPU)
		if err != nil {
			return err
		}
		if p.Launcher, err = t.Launcher(); err != nil {
			return err
		}
		if watching {
			return watch(p.Entry, o, func(result *quince.Result) (*exec.Cmd, error) { return commandFor(p, result) })
		}
		return run(p)
	})
	command.Example = "  quince run main.ts input.txt --verbose"
	command.Flags().BoolVar(&watching, "watch", false, "rebuild and restart it whenever a source changes")
	return command
}

// run replaces this process with the program, which so gets its signals and gives its exit status.
func run(p measure.Program) error {
	path, err := executableFor(p.Entry, p.Options)
	if err != nil {
		return err
	}
	words := slices.Concat(p.Launcher, []string{path}, p.Args)
	return fmt.Errorf("cannot run %s: %w", words[0], syscall.Exec(words[0], words, os.Environ()))
}

func commandFor(p measure.Program, result *quince.Result) (*exec.Cmd, error) {
	path, _, err := store(p.Entry, result.Output)
	if err != nil {
		return nil, err
	}
	words := slices.Concat(p.Launcher, []string{path}, p.Args)
	command := exec.Command(words[0], words[1:]...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	return command, nil
}
