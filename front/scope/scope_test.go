package scope_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/front/scope"
	"quince/front/source"
	"quince/front/syntax"
	"quince/test/tools"
)

// markedUse analyses a program and returns the use of the name or "this" after the mark ‸.
func markedUse(t *testing.T, marked string, options syntax.Options) (scope.Use, *scope.Info) {
	before, after, _ := strings.Cut(marked, "‸")
	program, info, err := analyze("test.js", before+after, options)
	require.NoError(t, err)
	var ref syntax.Ref
	var visit func(reflect.Value)
	visit = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Pointer, reflect.Interface:
			visit(v.Elem())
		case reflect.Slice:
			for i := range v.Len() {
				visit(v.Index(i))
			}
		case reflect.Struct:
			if field := v.FieldByName("Ref"); field.IsValid() && int(v.FieldByName("Start").Int()) == len(before) {
				ref = syntax.Ref(field.Int())
			}
			for _, field := range v.Fields() {
				visit(field)
			}
		}
	}
	visit(reflect.ValueOf(program.Body))
	require.NotZero(t, ref, marked)
	return info.Use(ref), info
}

func TestNamesFindTheirBindings(t *testing.T) {
	for marked, want := range map[string]scope.Kind{
		"function f() { ‸a; { var a } }":                    scope.Var,
		"function f() { ‸a; { function a() {} } }":          scope.Var,
		"let a; function f(b = ‸a) { var a }":               scope.Let,
		"(function f() { ‸f })":                             scope.SelfName,
		"(function f() { ‸f; var f })":                      scope.Var,
		"function f() { () => ‸arguments }":                 scope.Arguments,
		"function f() { var arguments; ‸arguments }":        scope.Arguments,
		"function f(arguments) { ‸arguments }":              scope.Param,
		"try {} catch (e) { var ‸e = 1 }":                   scope.CatchParam,
		"class A { m() { ‸A } }":                            scope.Const,
		"class A {} ‸A":                                     scope.Class,
		"class A { #a; b = () => this.‸#a }":                scope.Private,
		"function f() { let a; { function a() {} } ‸a }":    scope.Let,
		"function f(a) { { function a() {} } ‸a }":          scope.Param,
		"var a; switch (‸a) { case 1: let a }":              scope.Var,
		"function f() { class A { [‸this.key]() {} } }":     scope.This,
		"function f() { () => ‸new.target }":                scope.NewTarget,
		"function f() { var a; function a() {} return ‸a }": scope.FunctionName,
	} {
		if use, _ := markedUse(t, marked, script); assert.NotNil(t, use.Binding, marked) {
			assert.Equal(t, want, use.Binding.Kind, marked)
		}
	}
	for _, global := range []string{"‸a", "‸arguments", "'use strict'; { function a() {} } ‸a", "{ function* a() {} } ‸a", "{ let a; { function a() {} } } ‸a"} {
		use, _ := markedUse(t, global, script)
		assert.Nil(t, use.Binding, global)
	}
}

func TestDeadZones(t *testing.T) {
	for marked, want := range map[string]bool{
		"let a; ‸a": false, "‸a; let a": true, "let a = ‸a": true, "let [a, b = ‸a] = c": false,
		"let a; () => ‸a": false, "() => ‸a; let a": true, "const f = () => ‸f": false,
		"for (let a of ‸a);": true, "for (let a of b) ‸a": false,
		"(a = ‸b, b) => 1": true, "(a, b = ‸a) => 1": false,
		"switch (x) { case 1: let a; ‸a }": false, "switch (x) { case 1: let a; case 2: ‸a }": true,
		"switch (x) { case 1: let a; function f() { ‸a } case 2: f() }": true,
		"{ function f() { ‸a } let a; f() }":                            true, // Annex B lets f out
		"() => { function f() { ‸a } let a; f() }":                      false, "() => { f(); let a; function f() { ‸a } }": true,
		"() => { g(); let a; function f() { ‸a } function g() { f() } }": true,
		"() => { let a; g(); function f() { ‸a } function g() { f() } }": false,
		"(function (f) { arguments[0](); let a; function f() { ‸a } })":  true,
		"let a; function f() { ‸a }":                                     true, // a global function
		"class A extends ‸A {}":                                          true, "class A { [‸A]() {} }": true, "class A { static a = ‸A }": false,
		"class A extends B { constructor() { super(); ‸this } }":        false,
		"class A extends B { constructor() { if (a) super(); ‸this } }": true,
		"class A extends B { constructor() { super(() => ‸this) } }":    true,
	} {
		use, _ := markedUse(t, marked, script)
		assert.Equal(t, want, use.MaybeDead, marked)
		assert.True(t, !want || use.Binding.NeedsDeadZone, marked)
	}
}

func TestExportsNeedDeadZonesOnlyInCycles(t *testing.T) {
	const marked = "let a = 1; export function f() { return ‸a }"
	use, info := markedUse(t, marked, module)
	assert.True(t, use.MaybeDead && use.Binding.NeedsDeadZone)
	info.AssumeRunsFirst()
	assert.False(t, use.Binding.NeedsDeadZone)

	use, info = markedUse(t, "f();"+marked, module)
	info.AssumeRunsFirst()
	assert.True(t, use.Binding.NeedsDeadZone)
}

func TestCapturedAndReassigned(t *testing.T) {
	for marked, want := range map[string][2]bool{
		"let ‸a = 1; a":                        {false, false},
		"let ‸a; () => [a] = b":                {true, true},
		"const ‸a = 1; a++":                    {false, false},
		"var ‸a = 1; var a":                    {false, false},
		"var ‸a = 1; var a = 2":                {false, true},
		"while (b) { var ‸a = 1 }":             {false, true},
		"for (var ‸a in b);":                   {false, true},
		"for (const ‸a of b) () => a":          {true, false},
		"function f(‸a) { arguments[0]; a }":   {false, false},
		"function f(‸a) { arguments[0](); a }": {true, true},
		"function f(‸a) { arguments[0]; a++ }": {true, true},
		"function f(‸a) { g(arguments, a) }":   {true, true},
		"function f(‸a = 1) { arguments }":     {false, false},
		"let ‸a; class A { b = a }":            {true, false},
	} {
		use, _ := markedUse(t, marked, script)
		assert.Equal(t, want, [2]bool{use.Binding.Captured, use.Binding.Reassigned}, marked)
	}
}

func TestWithObjectsAreCapturedOnTheWay(t *testing.T) {
	use, info := markedUse(t, "() => { with (a) { let b; with (c) with (d) () => () => ‸b } }", script)
	objects := use.Withs()
	require.Len(t, objects, 2)
	assert.Greater(t, objects[0].Pos, objects[1].Pos)
	assert.Equal(t, append(objects, use.Binding), info.Functions[2].Free)
}

func BenchmarkParseAndAnalyze(b *testing.B) {
	text, err := os.ReadFile(filepath.Join(tools.Package(b, "typescript"), "lib", "_tsc.js"))
	require.NoError(b, err)
	file := &source.File{Text: string(text)}
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		program, err := syntax.Parse(file, syntax.Options{Goal: syntax.CommonJS})
		require.NoError(b, err)
		_, err = scope.Analyze(program)
		require.NoError(b, err)
	}
}
