package scope_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/front/scope"
	"quince/front/source"
	"quince/front/syntax"
	"quince/test/tools"
)

func analyze(path, text string, options syntax.Options) (*syntax.Program, *scope.Info, error) {
	program, err := syntax.Parse(&source.File{Path: path, Text: text}, options)
	if err != nil {
		return nil, nil, err
	}
	info, err := scope.Analyze(program)
	return program, info, err
}

var flagsLine = regexp.MustCompile(`flags: *\[.*\]`)

// Parsing and scope analysis together must report exactly the early errors that test262 expects.
func TestEarlyErrorsAgreeWithTest262(t *testing.T) {
	root := filepath.Join(tools.Test262(t), "test")
	checked := 0
	for _, folder := range []string{"language", "annexB"} {
		require.NoError(t, filepath.WalkDir(filepath.Join(root, folder), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".js") || strings.Contains(path, "_FIXTURE") {
				return err
			}
			text, err := os.ReadFile(path)
			checked += checkTest262(t, path, string(text))
			return err
		}))
	}
	assert.Greater(t, checked, 10_000)
	t.Logf("%d parses", checked)
}

func checkTest262(t *testing.T, path, text string) (parses int) {
	invalid := strings.Contains(text, "phase: parse")
	flags := flagsLine.FindString(text)
	options, prologues := syntax.Options{}, []string{"", "'use strict';"}
	switch {
	case strings.Contains(flags, "module"):
		options.Goal, prologues = syntax.Module, prologues[:1]
	case strings.Contains(flags, "noStrict"), strings.Contains(flags, "raw"):
		prologues = prologues[:1]
	case strings.Contains(flags, "onlyStrict"):
		prologues = prologues[1:]
	}
	for _, prologue := range prologues {
		_, _, err := analyze(path, prologue+text, options)
		switch {
		case !invalid:
			assert.NoError(t, err)
		case err == nil && strings.Contains(filepath.ToSlash(path), "literals/regexp/"):
			continue // the error is in the pattern, which the regular expression compiler checks
		case err == nil:
			t.Errorf("accepted %s%s", prologue, path)
		}
		parses++
	}
	return parses
}
