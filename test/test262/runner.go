package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"quince"
	"quince/parallel"
	"quince/target"
)

// patience is how long a test may run.
const patience = 30 * time.Second

// Why a failed test is not counted: no ahead-of-time compiler could pass it.
const (
	needsCode      = "makes code at run time"
	needsSpecifier = "computes the specifier of import()"
)

type runner struct {
	root     string
	options  quince.Options
	oneMode  bool
	keep     string
	compiler quince.Compiler
	launcher []string
}

// A result has an empty failure if the test passed in every mode.
type result struct{ name, failure, excuse string }

// runAll returns the results of the tests that started before stop was done.
func (r *runner) runAll(stop context.Context, names []string) ([]result, error) {
	system, err := target.Parse(r.options.Target, "")
	if err == nil {
		r.launcher, err = system.Launcher()
	}
	if err != nil {
		return nil, err
	}
	results, err := parallel.Map(names, func(name string) (result, error) {
		if stop.Err() != nil {
			return result{}, nil
		}
		return r.runTest(name)
	})
	return slices.DeleteFunc(results, func(r result) bool { return r.name == "" }), err
}

func (r *runner) runTest(name string) (result, error) {
	outcome := result{name: name}
	t, err := readTest(filepath.Join(r.root, "test", name))
	if err != nil {
		return outcome, err
	}
	for _, prologue := range t.prologues() {
		if err = r.runMode(t, prologue, &outcome); outcome.failure != "" && prologue != "" {
			outcome.failure = "(strict) " + outcome.failure
		}
		if err != nil || outcome.failure != "" || r.oneMode {
			break
		}
	}
	return outcome, err
}

func (r *runner) runMode(t *test, prologue string, outcome *result) error {
	files, err := r.program(t, prologue)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "test262")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			return err
		}
	}
	if err := r.buildAndRun(t, folder, outcome); err != nil || outcome.failure == "" {
		return err
	}
	outcome.failure = summary(strings.ReplaceAll(outcome.failure, folder+"/", ""))
	if r.keep == "" {
		return nil
	}
	kept := filepath.Join(r.keep, strings.TrimSuffix(outcome.name, ".js"))
	return errors.Join(os.RemoveAll(kept), os.CopyFS(kept, os.DirFS(folder)))
}

func (r *runner) buildAndRun(t *test, folder string, outcome *result) error {
	options := r.options
	options.Script = !t.has("module")
	built, err := r.compiler.Build(filepath.Join(folder, entryName), options)
	if t.phase == "parse" || t.phase == "resolution" {
		if diagnostic, ok := errors.AsType[*quince.Diagnostic](err); err == nil {
			outcome.failure = "compiled, but has a " + t.expected
		} else if !ok || !strings.HasPrefix(diagnostic.File.Path, folder) || strings.Contains(diagnostic.Message, "the runtime lacks") {
			outcome.failure = err.Error()
		}
		return nil
	}
	if err != nil {
		outcome.failure = err.Error()
		return nil
	}

	executable := filepath.Join(folder, "program")
	if err := built.WriteFile(executable); err != nil {
		return err
	}
	deadline, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	words := append(slices.Clone(r.launcher), executable)
	command := exec.CommandContext(deadline, words[0], words[1:]...)
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = &stdout, &stderr
	err = command.Run()
	if outcome.failure = judge(t, err, stdout.String(), stderr.String()); outcome.failure != "" {
		outcome.excuse = excuse(t, built, stdout.String()+stderr.String())
	}
	return nil
}

// judge returns what is wrong with a run, or nothing.
func judge(t *test, err error, stdout, stderr string) string {
	exit, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case err != nil && (!failed || exit.ExitCode() != 1):
		return err.Error() + " " + stderr
	case t.phase != "" && (!failed || !strings.Contains(stderr, t.expected)):
		return "did not throw a " + t.expected + " " + stderr
	case t.phase != "":
	case failed:
		return stderr + " (exit status 1)"
	case t.has("async") && (!strings.Contains(stdout, "Test262:AsyncTestComplete") || strings.Contains(stdout, "Test262:AsyncTestFailure")):
		return "did not complete: " + stdout
	}
	return ""
}

func excuse(t *test, built *quince.Result, output string) string {
	warned := slices.ContainsFunc(built.Warnings, func(w *quince.Diagnostic) bool { return strings.Contains(w.Message, "EvalError") })
	switch {
	case warned || strings.Contains(output, "EvalError") && !strings.Contains(t.text, "EvalError"):
		return needsCode
	case strings.Contains(output, "Cannot find module") && strings.Contains(t.text, "import("):
		return needsSpecifier
	}
	return ""
}

// summary shortens a failure to one line.
func summary(text string) string {
	const most = 300
	text = strings.Join(strings.Fields(text), " ")
	return strings.ToValidUTF8(text[:min(len(text), most)], "")
}
