package scope_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/front/syntax"
)

// outline prints what a tree means, without its positions, hints or emptied declarations.
func outline(v reflect.Value) string {
	var parts []string
	switch v.Kind() {
	case reflect.Invalid:
		return ""
	case reflect.Pointer, reflect.Interface:
		return outline(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, outline(v.Index(i)))
		}
		return strings.Join(parts, "")
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[syntax.VarDecl]() && v.FieldByName("Decls").Len() == 0 {
			return ""
		}
		for field, value := range v.Fields() {
			switch reflect.Zero(field.Type).Interface().(type) {
			case syntax.ExprBase, syntax.StmtBase, syntax.Pos, syntax.Ref, *syntax.Hint, *syntax.Namespace:
				continue
			}
			if text := outline(value); text != "" && !value.IsZero() && field.Name != "Alias" && field.Name != "Shorthand" {
				parts = append(parts, field.Name+":"+text)
			}
		}
		return v.Type().Name() + "{" + strings.Join(parts, " ") + "}\n"
	}
	return strings.Trim(fmt.Sprint(v), "*")
}

func assertMeans(t *testing.T, options syntax.Options, cases map[string]string) {
	describe := func(text string, options syntax.Options) string {
		program, _, err := analyze("test", text, options)
		require.NoError(t, err)
		return outline(reflect.ValueOf([]any{program.Body, program.Requests, program.Imports, program.Exports}))
	}
	for ts, js := range cases {
		assert.Equal(t, describe(js, syntax.Options{Goal: options.Goal}), describe(ts, options), ts)
	}
}

func TestTypeScriptBecomesPlainJavaScript(t *testing.T) {
	assertMeans(t, typeScript, map[string]string{
		"f<T>(a); a < b > c; a?.b!.c; (a as T) = <U>b":            "f(a); a < b > c; a?.b.c; a = b",
		"a ? (b) : c => d; a ? (b): c => d : e":                   "a ? b : (c => d); a ? (b => d) : e",
		"function f(this: T, a): void; function f(this: T, a) {}": "function f(a) {}",

		"enum E { A, B = 4, C, D = 'd', F = B | E.C }": `var E = {}; (function (E) {
			E.A = 0; E[0] = "A"; E.B = 4; E[4] = "B"; E.C = 5; E[5] = "C"; E.D = "d"; E.F = 5; E[5] = "F" })(E)`,
		"enum E { A = f(B), B }": `var E = {}; (function (E) {
			E.A = f(E.B); if (typeof E.A !== "string") E[E.A] = "A"
			E.B = E.A + 1; if (typeof E.B !== "string") E[E.B] = "B" })(E)`,
		"f(E.A, E['A']); const enum E { A = 'a' }": `f("a", "a"); var E = {}; (function (E) { E.A = "a" })(E)`,
		"{ enum E {} enum E {} }":                  "{ let E = {}; (function (E) {})(E); (function (E) {})(E) }",

		"namespace N { export let a = 1, [b] = c; export function f(b) { a++; return { a, b } } }": `var N = {}; (function (N) {
			N.a = 1; [N.b] = c; function f(b) { N.a++; return { a: N.a, b } } N.f = f })(N)`,
		"class C {} namespace C { f() } namespace C { export declare function f() }": "class C {} (function (C) { C.f() })(C); (function (C) {})(C)",
		"namespace A.B { export const c = 1 }":                                       "var A = {}; (function (A) { let B = A.B || (A.B = {}); (function (B) { B.c = 1 })(B) })(A)",
		"namespace T { export type A = 1 } import A = T.A; import B = A.B":           "",
		"import A = N.A; import B = A.B; B":                                          "const A = N.A; const B = A.B; B",

		"class A extends B { a = 1; declare b; constructor(public c, d) { f(); super(); g() } }": "class A extends B { c; a = 1; constructor(c, d) { f(); super(); this.c = c; g() } }",

		"import { A, b } from 'a'; import C from 'c'; import 'd'; let e: A | C = b": "import { b } from 'a'; import 'd'; let e = b",
		"interface A {} type B = 1; const c = 1; export { A, c }; export default B": "const c = 1; export { c }",
		"import { A } from 'a'; class A {} export type { B } from 'b'":              "class A {}",
	})
	assertMeans(t, syntax.Options{Goal: syntax.CommonJS, TypeScript: true}, map[string]string{
		"import type T from 't'; import a = require('a'); import U = require('u'); export = a": "const a = require('a'); module.exports = a",
	})
	assertMeans(t, syntax.Options{TypeScript: true, AssignFields: true}, map[string]string{
		"class A { a = this.c; b; constructor(public c) { f() } }": "class A { constructor(c) { this.c = c; this.a = this.c; f() } }",
	})
}
