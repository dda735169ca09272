package test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"quince"
	"quince/ssa/explain"
	"quince/target"
)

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
