package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"quince"
	"quince/cache"
	"quince/target"
)

// keptPrograms is how many executables the cache holds.
const keptPrograms = 64

func runCommand() *cobra.Command {
	var o quince.Options
	command := &cobra.Command{
		Use:                   "run [flags] ENTRY [ARG...]",
		Short:                 "Compile a program and run it",
		Long:                  "Compile a program and run it. All that follows ENTRY goes to the program.\nA program for another Linux target runs through qemu, which must be on PATH.",
		Example:               "  quince run main.ts input.txt --verbose",
		DisableFlagsInUseLine: true,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usageError(command, "run takes a file, the program's entry")
			}
			return run(args[0], args[1:], o)
		},
	}
	command.Flags().SetInterspersed(false)
	addBuildFlags(command, &o)
	return command
}

// run replaces this process with the program, which so gets its signals and gives its exit status.
func run(entry string, args []string, o quince.Options) error {
	t, err := target.Parse(o.Target, o.CPU)
	if err != nil {
		return err
	}
	command, err := t.Launcher()
	if err != nil {
		return err
	}
	result, err := build(entry, o)
	if err != nil {
		return err
	}
	path, err := keep(programName(entry), result.Output)
	if err != nil {
		return err
	}
	command = append(append(command, path), args...)
	return fmt.Errorf("cannot run %s: %w", command[0], syscall.Exec(command[0], command, os.Environ()))
}

// keep saves an executable in the cache and returns its path. Failing that, it uses a file that has
// no name, and so goes when the program ends.
func keep(name string, executable []byte) (string, error) {
	if folder := cache.Folder(); folder != "" {
		sum := sha256.Sum256(executable)
		path, err := filepath.Abs(filepath.Join(folder, "programs", fmt.Sprintf("%.100s-%x", name, sum[:8])))
		if err == nil && cache.Put(path, executable, 0o755, keptPrograms) == nil {
			return path, nil
		}
	}
	folder, err := os.MkdirTemp("", "quince-")
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, executable, 0o755); err != nil {
		return "", errors.Join(err, os.RemoveAll(folder))
	}
	if runtime.GOOS == "darwin" { // it runs only files that have names, and clears old temporary ones itself
		return path, nil
	}
	defer os.RemoveAll(folder)
	descriptor, err := syscall.Open(path, syscall.O_RDONLY, 0) // it stays open across exec
	return fmt.Sprint("/dev/fd/", descriptor), err
}
