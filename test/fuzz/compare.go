package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"quince"
	"quince/measure"
	"quince/profile"
	"quince/target"
)

// A mode is a way to build a program.
type mode struct {
	name    string
	options quince.Options
	misled  bool // by a wrong profile
}

var (
	hostModes = []mode{
		{name: "default", options: quince.Options{Verify: true}},
		{name: "unoptimized", options: quince.Options{Disable: quince.Optimizations()}},
		{name: "verify-facts", options: quince.Options{VerifyFacts: true}},
		{name: "gc-stress", options: quince.Options{GCStress: 7}},
		{name: "wrong-profile", options: quince.Options{Verify: true}, misled: true},
	}
	arm64Mode = mode{name: "arm64", options: quince.Options{Target: "linux-arm64"}}
)

var compiler quince.Compiler

// A worker compares one program at a time.
type worker struct {
	*reference
	folder string
}

func newWorker(node string) (*worker, error) {
	folder, err := os.MkdirTemp("", "quince-fuzz-")
	if err != nil {
		return nil, err
	}
	r, err := startReference(node)
	return &worker{r, folder}, err
}

func (w *worker) stop() {
	w.reference.stop()
	_ = os.RemoveAll(w.folder) // it is temporary
}

// difference says how a build of a program departs from what Node did, or returns "".
func (w *worker) difference(p program, want outcome, m mode) string {
	got, stderr, err := w.execute(p, m)
	switch {
	case err != nil:
		return err.Error()
	case got.Code != want.Code:
		return fmt.Sprintf("exit %d, not %d: %.300s", got.Code, want.Code, stderr)
	}
	ours, nodes := strings.Split(got.Output, "\n"), strings.Split(want.Output, "\n")
	for i := range min(len(ours), len(nodes)) {
		if ours[i] != nodes[i] {
			return fmt.Sprintf("line %d is %q, not %q", i+1, ours[i], nodes[i])
		}
	}
	return ""
}

const patience = 5 * time.Second

func (w *worker) execute(p program, m mode) (got outcome, stderr string, err error) {
	entry, executable := filepath.Join(w.folder, "main.cts"), filepath.Join(w.folder, "main")
	if err = os.WriteFile(entry, []byte(p.typeScript()), 0o644); err == nil && m.misled {
		m.options.Profiles = []string{filepath.Join(w.folder, "profile.json")}
		err = writeWrongProfile(entry, m.options.Profiles[0])
	}
	if err != nil {
		return got, "", err
	}
	result, err := compiler.Build(entry, m.options)
	if err != nil {
		return got, "", err
	}
	err = result.WriteFile(executable)
	system, _ := target.Parse(m.options.Target, "") // it has just been built for
	words, launchErr := system.Launcher()
	if err = errors.Join(err, launchErr); err != nil {
		return got, "", err
	}
	limit, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	words = append(words, executable)
	command := exec.CommandContext(limit, words[0], words[1:]...)
	var diagnostics bytes.Buffer
	command.Stderr = &diagnostics
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		err = nil
	}
	return outcome{Output: string(output), Code: command.ProcessState.ExitCode()}, diagnostics.String(), err
}

// writeWrongProfile records a program's profile, and deals out again, among all its sites, what half of them saw.
func writeWrongProfile(entry, path string) error {
	p, _, err := measure.Profile(measure.Program{Compiler: &compiler, Entry: entry}, nil, nil, nil)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(0, 0))
	for _, file := range p.Packages[profile.Own] {
		var seen []profile.Site
		for _, name := range slices.Sorted(maps.Keys(file)) {
			sites := file[name].Sites
			for _, key := range slices.Sorted(maps.Keys(sites)) {
				seen = append(seen, sites[key])
				site := sites[key]
				if random.IntN(2) == 0 {
					site = seen[random.IntN(len(seen))]
				}
				site.Count, site.Taken = 1000*site.Count, 1000*site.Taken // so that it is hot
				sites[key] = site
			}
		}
	}
	return os.WriteFile(path, p.Encode(), 0o644)
}
