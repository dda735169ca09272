package main

import (
	"os"

	"quince"
	"quince/measure"
)

// A contender turns a program into the command that runs it. It returns no command if it sits one out.
type contender struct {
	name    string
	prepare func(p program, output string) ([]string, error)
}

var contenders = []contender{
	{"quince", func(p program, output string) ([]string, error) { return []string{output}, build(p, "", output) }},
	{"profiled", func(p program, output string) ([]string, error) {
		if p.group != "packages" && p.group != "tsc" {
			return nil, nil
		}
		if err := train(p, output+".json"); err != nil {
			return nil, err
		}
		return []string{output}, build(p, "", output, output+".json")
	}},
	{"node", func(p program, _ string) ([]string, error) { return []string{node, "--no-warnings", p.source}, nil }},
	{"bun", func(p program, _ string) ([]string, error) {
		return []string{peers + "@oven/bun-linux-x64/bin/bun", p.source}, nil
	}},
	{"scriptc", func(p program, output string) ([]string, error) {
		if !p.suitsScriptc() {
			return nil, nil
		}
		_, err := command("", peers+".bin/scriptc", "build", p.source, "-o", output)
		return []string{output}, err
	}},
	{"c", func(p program, output string) ([]string, error) {
		if p.inC() == "" {
			return nil, nil
		}
		return []string{output}, compileC("gcc", p, output, "-march=x86-64-v3")
	}},
}

var compiler quince.Compiler

// train records a profile of a short run: a driver at a small scale, or tsc on a project that is not timed.
func train(p program, path string) error {
	args := []string{"0.05"}
	if p.project != "" {
		args = []string{"-p", "bench/tsc/errors", "--outDir", path + ".out"}
	}
	recorded, _, err := measure.Profile(measure.Program{Compiler: &compiler, Entry: p.source, Args: args}, nil, nil, nil)
	if err != nil {
		return err
	}
	return os.WriteFile(path, recorded.Encode(), 0o644)
}

func build(p program, target, output string, profiles ...string) error {
	result, err := compiler.Build(p.source, quince.Options{Target: target, Profiles: profiles})
	if err != nil {
		return err
	}
	return result.WriteFile(output)
}

func compileC(compiler string, p program, output string, flags ...string) error {
	_, err := command("", compiler, append(flags, "-O3", "-fno-math-errno", "-ffp-contract=off", p.inC(), "-lm", "-o", output)...)
	return err
}
