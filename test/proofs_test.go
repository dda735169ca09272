package test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/measure"
	"quince/ssa/explain"
	"quince/target"
	"quince/test/tools"
)

func kernels(t *testing.T) []string {
	entries, err := filepath.Glob("../bench/kernels/*.ts")
	require.NoError(t, err)
	require.Len(t, entries, 17)
	return entries
}

func executed(t *testing.T, entry string, o quince.Options, args ...string) float64 {
	system, err := target.Parse(o.Target, "")
	require.NoError(t, err)
	tools.Launch(t, system, "")
	report, err := measure.Count(measure.Program{Compiler: &compiler, Entry: entry, Options: o, Args: args})
	require.NoError(t, err)
	return float64(report.Instructions)
}

func TestWhatDoesNotEscapeIsNotAllocated(t *testing.T) {
	for name, body := range map[string]string{
		"instance":      `sum += new Point(i, 2).sum();`,
		"cell":          `const cell = { value: i }; const bump = () => cell.value++; bump(); sum += cell.value;`,
		"destructuring": `const [a, b] = [i, 1], { x } = { ...{ x: a } }; sum += x + b;`,
		"arguments":     `sum += ((...all) => all[0] + all.length)(i, 1) + (function () { return arguments[1]; })(0, i);`,
		"iterator":      `for (const k of new Upto(2)) sum += k;`,
		"callback":      `list.forEach((x) => { sum += x + i; });`,
		"rare escape":   `const p = new Point(i, 1); p.x++; if (i === 7) kept.push(p); else sum += p.sum();`,
		"rare unknown":  `const p = { x: i, y: 1 }; p.x++; if (i === 7) new WeakRef(p); else sum += p.x + p.y;`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			entry := saved(t, "main.js", `
class Point { constructor(x, y) { this.x = x; this.y = y; } sum() { return this.x + this.y; } }
class Upto {
  constructor(n) { this.n = n; this.i = 0; }
  next() { return this.i < this.n ? { value: this.i++, done: false } : { value: 0, done: true }; }
  [Symbol.iterator]() { return this; }
}
const list = [1, 2, 3], kept = [];
function run(n) { let sum = 0; for (let i = 0; i < n; i++) { `+body+` } return sum; }
process.exitCode = run(+process.argv[2]) + kept.length > 0 ? 0 : 1;`)
			allocations := func(rounds string, disable ...string) int {
				n, _ := counts(t, runFor(t, entry, quince.Options{Stats: true, Disable: disable}, target.Host(), rounds))
				return n
			}
			assert.Equal(t, allocations("100"), allocations("900"))
			assert.Greater(t, allocations("900", quince.Optimizations()...), 900)
		})
	}
}

// kept lists the kinds of cost that a function has inside its loops.
func kept(t *testing.T, entry, function string, o quince.Options) (kinds []explain.Kind) {
	for _, e := range explained(t, entry, function, o) {
		if e.InLoop && e.Reason != "" && !slices.Contains(kinds, e.Kind) {
			kinds = append(kinds, e.Kind)
		}
	}
	return kinds
}

func explained(t *testing.T, entry, function string, o quince.Options) (entries []explain.Entry) {
	o.Explain, o.Func, o.Target = true, function, "linux-arm64"
	result, err := compiler.Build(entry, o)
	require.NoError(t, err)
	text, err := json.Marshal(result.Explanation())
	require.NoError(t, err)
	var report explain.Report
	require.NoError(t, json.Unmarshal(text, &report))
	require.NotEmpty(t, report.Functions)
	for _, f := range report.Functions {
		entries = append(entries, f.Entries...)
	}
	return entries
}

// A function that calls itself is not inlined away.
const summing = `function total(points) {
  let sum = 0;
  for (let i = 0; i < points.length; i++)
    sum += points[i].x * points[i].y;
  return sum > 1e9 ? total([]) : sum;
}
const points = [{ x: 1.5, y: 2 }, { x: 3, y: process.argv.length | 0 }];
console.log(total(points), total(points));
`

func TestBarriersDefeatOnlyWhatTheyReach(t *testing.T) {
	for name, other := range map[string]string{
		"nothing":   ``,
		"delete":    `const o = { x: 1, y: 2 }; delete o.x; console.log(o.y);`,
		"Proxy":     `const p = new Proxy({ x: 1 }, { get: () => 2 }); console.log(p.x);`,
		"accessor":  `const o = { get x() { return "s"; }, set y(v) {} }; o.y = o.x;`,
		"with":      `with ({ x: "s" }) console.log(x);`,
		"prototype": `const o = { x: "s" }; Object.setPrototypeOf(o, { y: null }); console.log(o.y);`,
		"catch":     `try { JSON.parse("{"); } catch (e) { e.x = e.y; }`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			entry := saved(t, "main.mjs", fmt.Sprintf("import %q;\n%s", saved(t, "other.cjs", other), summing))
			kinds := kept(t, entry, "total", quince.Options{})
			assert.NotContains(t, kinds, explain.DynamicProperty)
			assert.NotContains(t, kinds, explain.Guess)
		})
	}
}

func TestExplanationNamesTheCause(t *testing.T) {
	entry := saved(t, "main.js", summing+"new WeakRef(points);\n")
	find := func(o quince.Options, kind explain.Kind) explain.Entry {
		entries := explained(t, entry, "total", o)
		at := slices.IndexFunc(entries, func(e explain.Entry) bool { return e.Kind == kind && e.Place.Line == 4 })
		require.GreaterOrEqual(t, at, 0, "%v", entries)
		return entries[at]
	}
	access := find(quince.Options{Disable: []string{"speculate"}}, explain.DynamicProperty)
	assert.True(t, access.InLoop)
	assert.Contains(t, access.Reason, "reaches code that the analysis does not follow")
	assert.EqualValues(t, 9, access.Cause.Line)
	assert.Regexp(t, `from .*a test of .*twin`, find(quince.Options{}, explain.Guess).Detail)

	entry = saved(t, "main.js", summing)
	assert.Empty(t, find(quince.Options{}, explain.DirectProperty).Reason)
	assert.Empty(t, find(quince.Options{}, explain.CheckRemoved).Reason)
}

func TestStrictNative(t *testing.T) {
	strict := quince.Options{StrictNative: true, Target: "linux-arm64"}
	for source, what := range map[string]string{
		`with (o) x;`:                                   "a with statement",
		`new Proxy(o, {});`:                             "Proxy",
		`new globalThis.Proxy(o, {});`:                  "Proxy",
		`eval(process.argv[2]);`:                        "code made at run time",
		`new Function(process.argv[2]);`:                "code made at run time",
		`Array.prototype.last = 1;`:                     "a change to a built-in",
		`Math[process.argv[2]] = 1;`:                    "a change to a built-in",
		`delete Math.abs;`:                              "a change to a built-in",
		`parseInt = 1;`:                                 "a change to a built-in",
		`Object.defineProperty(Math, "abs", o);`:        "a change to a built-in",
		`Object.setPrototypeOf(o, null);`:               "a change of an object's prototype",
		`o.__proto__ = null;`:                           "a change of an object's prototype",
		`function unused() { with (o) new Proxy(o); }`:  "",
		`Object.create(o).y = Function("return this");`: "",
	} {
		_, err := compiler.Build(saved(t, "main.cjs", "const o = { x: 1 };\n"+source), strict)
		if what == "" {
			assert.NoError(t, err, source)
		} else if assert.Error(t, err, source) {
			assert.Regexp(t, `main.cjs:2:\d+: .*--strict-native rejects `+what, err.Error(), source)
		}
	}
	for _, entry := range kernels(t) {
		_, err := compiler.Build(entry, strict)
		assert.NoError(t, err)
	}
	hidden := runFor(t, saved(t, "main.js", `[][process.argv[2]].push = null; console.log("changed");`), quince.Options{StrictNative: true}, target.Host(), "__proto__")
	assert.Empty(t, hidden.Stdout)
	assert.Contains(t, hidden.Stderr, "--strict-native")
}

func TestAnnotationsNeverCostSpeed(t *testing.T) {
	for _, entry := range kernels(t) {
		t.Run(filepath.Base(entry), func(t *testing.T) {
			t.Parallel()
			plain := api.Transform(read(t, entry), api.TransformOptions{Loader: api.LoaderTS})
			require.Empty(t, plain.Errors)
			stripped := saved(t, "stripped.js", string(plain.Code))
			assert.Less(t, executed(t, entry, quince.Options{}, "0.02"), 1.01*executed(t, stripped, quince.Options{}, "0.02"))
		})
	}
}

func TestFailingGuessesCostLittle(t *testing.T) {
	const prelude = `const hide = (x) => new WeakRef([x]).deref()[0];
const fraction = JSON.parse("0.5"), text = JSON.parse('"7"'), rounds = 20000;`
	for name, source := range map[string]string{
		"fractions for integers": `function f(a: number, b: number) { let s = 0; for (let i = 0; i < rounds; i++) s = (s + (a & b) + (a ^ i)) | 0; return s; }
			console.log(hide(f)(fraction, fraction));`,
		"strings for numbers": `function f(a: number[]) { let s = 0; for (let i = 0; i < rounds; i++) s += a[i & 1] * a[1] - i; return s; }
			console.log(hide(f)([text, text]));`,
		"an object for a typed array": `function f(a: Int32Array) { let s = 0; for (let i = 0; i < rounds; i++) s ^= a[i & 1] + a.length; return s; }
			console.log(hide(f)(JSON.parse('{"0": 1, "1": 2, "length": 2}')));`,
		"other shapes": `class P { x = 1; y = 2; } hide(new P()); function f(all) { let s = 0; for (let i = 0; i < rounds; i++) { const p = all[i % 3]; s += p.x * p.y; } return s; }
			console.log(hide(f)(JSON.parse('[{"y": 1, "x": 2}, {"a": 0, "x": 1, "y": 2}, {"b": 0, "y": 1, "x": 2}]')));`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			entry := saved(t, "main.ts", prelude+source)
			assert.Less(t, executed(t, entry, quince.Options{}), 1.2*executed(t, entry, quince.Options{Disable: []string{"speculate"}}))
		})
	}
}
