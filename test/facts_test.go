package test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/target"
	"quince/test/sabotage"
)

// For each lie: a program that it is false of, what that prints, and the fact that the check then names.
var witnesses = map[string]struct{ source, output, fact string }{
	"kind":           {`const a = [1, "x"]; for (let i = 0; i < 2; i++) console.log(a[i]);`, "1\nx\n", "kind"},
	"nullability":    {`const o = { x: 1 }; o.x = null; console.log(o.x);`, "null\n", "nullability"},
	"constant":       {`console.log(n & 6);`, "2\n", "constant"},
	"range":          {`console.log((n & 3) + 2147483646);`, "2147483648\n", "range"},
	"sign":           {`const a = [7, 8]; console.log(a[(n & 7) - 3]);`, "undefined\n", "sign"},
	"integer":        {`console.log((n & 3) * 0.75);`, "1.5\n", "integer"},
	"not NaN":        {`console.log(5 % (n & 1));`, "NaN\n", "not NaN"},
	"finite":         {`console.log(5 / (n & 1));`, "Infinity\n", "finite"},
	"sign of zero":   {`console.log(-(n & 1));`, "-0\n", "sign of zero"},
	"initialization": {`const f = () => x; try { f(); } catch (e) { console.log(e.name); } let x = n & 3;`, "ReferenceError\n", "initialization"},
	"element kind":   {`const a = [1, 2]; a[n & 1] = 1.5; console.log(a[0]);`, "1.5\n", "integer"},
	"density":        {`const a = [1, 2]; a[9] = 2; console.log(a[n & 1]);`, "1\n", "density"},
	"length":         {`const a = [1, 2]; a.length = 0; console.log(a[n & 1] ?? 3);`, "3\n", "nullability"},
	"aliasing":       {`const o = { x: 1 }; (function (p) { p.x = "s"; })(o); console.log(o.x);`, "s\n", "kind"},
	"never detached": {`const a = new Int32Array(2); a.buffer.transfer(); a[n & 1] = 1; console.log("done");`, "done\n", "never detached"},
	"shape":          {`const o = { x: 1, y: n & 3 }; delete o.x; console.log(o.y);`, "2\n", "shape"},
	"frozen":         {`const o = Object.freeze({ fixed: 1 }); o.fixed = 1; console.log(o.fixed);`, "1\n", "frozen"},
	"call target":    {`const fs = [() => 1, () => 2]; console.log(fs[n >> 1 & 1]());`, "2\n", "identity"},
	"capture":        {`function f() { let x = 1; const g = () => { x = 0.5; }; g(); return () => x; } f(); console.log(f()());`, "0.5\n", "integer"},
	"effects":        {`const o = Object.create({ valueOf: () => 4 }); console.log(+o);`, "4\n", "effects"},
	"escape":         {`Reflect.apply(() => console.log("called"), null, []);`, "called\n", "escape"},
	"built-in":       {`Math.abs = () => 9; console.log(Math.abs(n));`, "9\n", "identity"},
}

func TestFalseFactsAreCaught(t *testing.T) {
	require.Len(t, witnesses, len(sabotage.Lies))
	for _, lie := range sabotage.Lies {
		t.Run(lie.Name, func(t *testing.T) {
			t.Parallel()
			w := witnesses[lie.Name]
			entry := saved(t, "main.cjs", "const n = process.argv.length;\n"+w.source)
			eachTarget(t, func(t *testing.T, system target.Target) {
				honest := runFor(t, entry, quince.Options{VerifyFacts: true}, system)
				assert.Equal(t, 0, honest.Code, honest.Stderr)
				assert.Equal(t, w.output, honest.Stdout)

				lying := runFor(t, entry, quince.Options{VerifyFacts: true, Tamper: lie.Hooks()}, system)
				assert.Equal(t, 86, lying.Code)
				assert.Contains(t, lying.Stderr, "false fact ("+w.fact+") ")
			})
		})
	}
}
