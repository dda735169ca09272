package scope_test

import (
	"os"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/front/source"
	"quince/front/syntax"
)

var (
	script     = syntax.Options{}
	module     = syntax.Options{Goal: syntax.Module}
	typeScript = syntax.Options{Goal: syntax.Module, TypeScript: true}
	tables     = map[string]syntax.Options{"script": script, "module": module, "typescript": typeScript}
)

// readTable returns the programs of a file in testdata that start with one of signs.
func readTable(t *testing.T, name, signs string) (programs []string) {
	data, err := os.ReadFile("testdata/" + name + ".txt")
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		if sign, text, _ := strings.Cut(strings.TrimSpace(line), " "); strings.ContainsAny(sign, signs) {
			programs = append(programs, strings.ReplaceAll(text, "⏎", "\n"))
		}
	}
	require.NotEmpty(t, programs)
	return programs
}

func TestAcceptsAsEsbuildDoes(t *testing.T) {
	for name, options := range tables {
		loader := api.LoaderJS
		if options.TypeScript {
			loader = api.LoaderTS
		}
		for _, text := range readTable(t, name, "+") {
			assert.Empty(t, api.Transform(text, api.TransformOptions{Loader: loader}).Errors, text)
		}
		for _, text := range readTable(t, name, "+~") {
			for _, saved := range []string{text, "\ufeff#!/bin/sh\r\n" + strings.ReplaceAll(text, "\n", "\r\n")} {
				_, _, err := analyze(name, saved, options)
				assert.NoError(t, err)
			}
		}
	}
}

func TestRefusesAtThePlace(t *testing.T) {
	for name, options := range tables {
		for _, marked := range readTable(t, name, "-") {
			before, after, _ := strings.Cut(marked, "‸")
			_, _, err := analyze(name, before+after, options)
			var diagnostic *source.Error
			if assert.ErrorAs(t, err, &diagnostic, marked) {
				assert.EqualValues(t, len(before), diagnostic.Pos, "%s\n%v", marked, err)
			}
		}
	}
}

func TestTruncatedProgramsNeverCrash(t *testing.T) {
	for name, options := range tables {
		for _, text := range readTable(t, name, "+") {
			for cut := range text {
				assert.NotPanics(t, func() { _, _, _ = analyze(name, text[:cut], options) }, text[:cut])
				assert.NotPanics(t, func() { _, _, _ = analyze(name, text[cut:], options) }, text[cut:])
			}
		}
	}
}

func TestNestingPastTheLimitIsRefused(t *testing.T) {
	for _, opener := range []string{"(", "[", "{", "!", "a=", "a=>", "(a=", "new ", "if(a)", "x={a:", "`${", "a**", "function f(){", "class A extends ", "a<", "namespace A{"} {
		text := strings.Repeat(opener, 2*syntax.MaxDepth)
		_, _, err := analyze("deep.ts", text, typeScript)
		assert.ErrorContains(t, err, "nested too deeply", opener)
	}
	_, _, err := analyze("long.js", strings.Repeat("a+", syntax.MaxChain+1)+"a", script)
	assert.ErrorContains(t, err, "too long")
	_, _, err = analyze("guesses.js", strings.Repeat("(a=", 200)+"1"+strings.Repeat(")", 200), script)
	assert.NoError(t, err)
}
