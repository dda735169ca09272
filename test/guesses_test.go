package test

import (
	"path/filepath"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
)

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
