// Package measure builds a program with instruments, runs it, and reads what it counted. It imports quince
// and the formats of the counts.
package measure

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"quince"
	"quince/profile"
	"quince/target"
)

// A Program is what to build and how to run it.
type Program struct {
	Compiler *quince.Compiler
	Entry    string
	Options  quince.Options
	Args     []string
	// Launcher, if set, replaces the target's own words before the executable.
	Launcher []string
}

// A workspace has one executable, and the file for its counts.
type workspace struct {
	*quince.Result
	folder, counts string
	command        []string
}

func (p Program) prepare(instrument quince.Instrument) (*workspace, error) {
	system, err := target.Parse(p.Options.Target, p.Options.CPU)
	launcher := p.Launcher
	if err == nil && launcher == nil {
		launcher, err = system.Launcher()
	}
	if err != nil {
		return nil, err
	}
	w, o := &workspace{}, p.Options
	// The program reads its own path, so that has a fixed length.
	w.folder = filepath.Join(os.TempDir(), "quince-"+rand.Text())
	if err = os.Mkdir(w.folder, 0o700); err != nil {
		return nil, err
	}
	executable := filepath.Join(w.folder, "program")
	if instrument != 0 {
		w.counts = filepath.Join(w.folder, "counts")
		o.Instrument, o.CountsFile = instrument, w.counts
		err = os.WriteFile(w.counts, nil, 0o600)
	}
	if err == nil {
		w.Result, err = p.Compiler.Build(p.Entry, o)
	}
	if err == nil {
		err = w.WriteFile(executable)
	}
	if err != nil {
		return nil, errors.Join(err, w.remove())
	}
	w.command = append(append(append([]string{}, launcher...), executable), p.Args...)
	return w, nil
}

func (w *workspace) remove() error { return os.RemoveAll(w.folder) }

// run returns how long the program took, and its exit status. Only a signal is an error.
func (w *workspace) run(stdin io.Reader, stdout, stderr io.Writer) (time.Duration, int, error) {
	command := exec.Command(w.command[0], w.command[1:]...)
	command.Stdin, command.Stdout, command.Stderr = stdin, stdout, stderr
	start := time.Now()
	err := command.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		err = nil
	} else if err != nil {
		err = fmt.Errorf("the program did not run to its end: %w", err)
	}
	return time.Since(start), command.ProcessState.ExitCode(), err
}

// Profile runs a program once, and returns what it did and its exit status.
func Profile(p Program, stdin io.Reader, stdout, stderr io.Writer) (*profile.Profile, int, error) {
	w, err := p.prepare(quince.ForProfile)
	if err != nil {
		return nil, 0, err
	}
	defer w.remove()
	_, status, err := w.run(stdin, stdout, stderr)
	if err != nil {
		return nil, 0, err
	}
	counts, err := os.ReadFile(w.counts)
	if err != nil {
		return nil, 0, err
	}
	recorded, err := w.Profile(counts)
	return recorded, status, err
}
